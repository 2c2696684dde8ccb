/** How near each loss comes to an oracle that knows the noise. */
@NullMarked
package org.rankfit.bench.accuracy;

import org.jspecify.annotations.NullMarked;
