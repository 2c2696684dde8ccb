/** A fit from end to end: its refusals, its outliers and its account. Start from {@link Estimator}. */
@NullMarked
package org.rankfit.internal.estimate;

import org.jspecify.annotations.NullMarked;
