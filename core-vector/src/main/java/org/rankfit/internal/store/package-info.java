/** The model file. */
@NullMarked
package org.rankfit.internal.store;

import org.jspecify.annotations.NullMarked;
