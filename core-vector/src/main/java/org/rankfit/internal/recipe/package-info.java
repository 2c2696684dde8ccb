/** Takes a model of known rank from its start to its minimum, tuning the loss and the ridge. See {@link Recipe}. */
@NullMarked
package org.rankfit.internal.recipe;

import org.jspecify.annotations.NullMarked;
