/** The native backend, in C and on OpenBLAS. Start from {@link CKernels}. */
@NullMarked
package org.rankfit.openblas;

import org.jspecify.annotations.NullMarked;
