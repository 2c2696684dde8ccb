/**
 * Low-rank matrix recovery: a {@link org.rankfit.Problem} goes into a {@link org.rankfit.Recovery}, and a
 * {@link org.rankfit.Fit} comes out. Bad input throws {@link java.lang.IllegalArgumentException}. The library prints
 * nothing and never changes the caller's arrays.
 */
@NullMarked
package org.rankfit;

import org.jspecify.annotations.NullMarked;
