/** The native backend, on OpenBLAS and a C kernel for pair sums. Start from {@link NativeKernels}. */
@NullMarked
package org.rankfit.openblas;

import org.jspecify.annotations.NullMarked;
