/** The benchmark commands, which {@code bench/run} starts. */
@NullMarked
package org.rankfit.bench;

import org.jspecify.annotations.NullMarked;
