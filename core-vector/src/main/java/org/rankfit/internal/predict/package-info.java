/** What a finished model gives beyond single estimates: intervals, and rows that it never saw. */
@NullMarked
package org.rankfit.internal.predict;

import org.jspecify.annotations.NullMarked;
