/**
 * The JMH suite. {@link org.rankfit.bench.jmh.Work} lists what can be timed, and each entry is a workload that can also
 * check itself against the formulas as written, so that the code that is timed is the code that is checked.
 */
@NullMarked
package org.rankfit.bench.jmh;

import org.jspecify.annotations.NullMarked;
