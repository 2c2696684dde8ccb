/** The {@link Objective} of factors, operator, loss and penalties, and its preconditioners. */
@NullMarked
package org.rankfit.internal.objective;

import org.jspecify.annotations.NullMarked;
