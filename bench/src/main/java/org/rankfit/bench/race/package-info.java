/** The speed of whole fits: beside other tools, and as the measurements grow. */
@NullMarked
package org.rankfit.bench.race;

import org.jspecify.annotations.NullMarked;
