/** The solvers that move the matrix itself, as its singular triplets: svp, svt and nuclear. */
@NullMarked
package org.rankfit.internal.solver.matrix;

import org.jspecify.annotations.NullMarked;
