/** Chooses the rank and the loss of a descent on held-out measurements. Start from {@link MinimumEngine}. */
@NullMarked
package org.rankfit.internal.choose;

import org.jspecify.annotations.NullMarked;
