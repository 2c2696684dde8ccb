/** What the benchmarks draw beyond a fit's report: bars, and SVG files for the manual, which can run no script. */
@NullMarked
package org.rankfit.bench.figure;

import org.jspecify.annotations.NullMarked;
