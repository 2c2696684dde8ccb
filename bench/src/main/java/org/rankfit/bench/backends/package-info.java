/** {@code bench/run backends}: runs the JMH suite and the Python peers, and reports on them as a page and as JSON. */
@NullMarked
package org.rankfit.bench.backends;

import org.jspecify.annotations.NullMarked;
