package org.rankfit.internal.solver.matrix;

import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.solver.Outcome;

/** Where a matrix-space solver ended, and why. */
public record Solution(Svd matrix, Outcome outcome) {}
