/** Factors, and the small dense algebra on them: decompositions, blocks and robust measures of size. */
@NullMarked
package org.rankfit.internal.algebra;

import org.jspecify.annotations.NullMarked;
