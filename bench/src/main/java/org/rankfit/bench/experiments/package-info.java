/** The experiments of the two papers that rankfit implements; docs/papers.md has their results. */
@NullMarked
package org.rankfit.bench.experiments;

import org.jspecify.annotations.NullMarked;
