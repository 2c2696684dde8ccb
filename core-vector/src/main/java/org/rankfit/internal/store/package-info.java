/** The model file, and the .npy and .npz coding that it shares with the readers of users' files. */
@NullMarked
package org.rankfit.internal.store;

import org.jspecify.annotations.NullMarked;
