/** Test problems whose truth is known, for the {@code simulate} command, the tests and the benchmarks. */
@NullMarked
package org.rankfit.cli.simulate;

import org.jspecify.annotations.NullMarked;
