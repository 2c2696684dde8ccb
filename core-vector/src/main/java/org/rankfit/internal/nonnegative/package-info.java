/** Factors that are never negative, for parts that people can read. */
@NullMarked
package org.rankfit.internal.nonnegative;

import org.jspecify.annotations.NullMarked;
