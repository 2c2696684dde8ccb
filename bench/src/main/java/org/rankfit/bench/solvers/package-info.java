/** The solvers on easy problems, and on the hardest that are known to be solvable. */
@NullMarked
package org.rankfit.bench.solvers;

import org.jspecify.annotations.NullMarked;
