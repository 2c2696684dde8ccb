/** The scalar and vector backends, how a backend is loaded, and the threads and heap that work runs on. */
@NullMarked
package org.rankfit.internal.kernels;

import org.jspecify.annotations.NullMarked;
