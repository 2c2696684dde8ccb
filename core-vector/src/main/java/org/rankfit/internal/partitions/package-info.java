/** What lets one control loop drive a fit in one heap or on many machines: partitions of rows, and sums that add. */
@NullMarked
package org.rankfit.internal.partitions;

import org.jspecify.annotations.NullMarked;
