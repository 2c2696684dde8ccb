/** Chooses the rank, the scaling, the loss and the family on held-out measurements. Start from {@link Chooser}. */
@NullMarked
package org.rankfit.internal.choose;

import org.jspecify.annotations.NullMarked;
