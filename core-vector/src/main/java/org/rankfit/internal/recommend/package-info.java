/** Models of clicks, and the rows and columns that only their features describe. */
@NullMarked
package org.rankfit.internal.recommend;

import org.jspecify.annotations.NullMarked;
