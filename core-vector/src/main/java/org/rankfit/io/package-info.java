/** NumPy's .npy and .npz arrays, and files that are written whole or not at all. The model file is built on these. */
@NullMarked
package org.rankfit.io;

import org.jspecify.annotations.NullMarked;
