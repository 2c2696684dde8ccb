/** The losses, each a {@link LossTerm} of the residuals with its first two derivatives. */
@NullMarked
package org.rankfit.internal.loss;

import org.jspecify.annotations.NullMarked;
