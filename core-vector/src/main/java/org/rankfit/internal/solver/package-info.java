/** The solvers that move the factors, each a {@link Minimizer}, and the rules that stop them. */
@NullMarked
package org.rankfit.internal.solver;

import org.jspecify.annotations.NullMarked;
