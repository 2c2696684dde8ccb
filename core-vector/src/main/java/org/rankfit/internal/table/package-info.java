/** From a table to its model: each column's kind and scale, the few choices that a sweep cannot learn, and its result. */
@NullMarked
package org.rankfit.internal.table;

import org.jspecify.annotations.NullMarked;
