package org.rankfit.internal.time;

/**
 * A Markov chain that stands in for a process in the preconditioner. Its precision matrix is tridiagonal.
 *
 * @param lone the precision of a step whose neighbours are known
 * @param far that of a step far from any known one
 */
record Chain(double lone, double far) {
    /** Keeps the matrix of a random walk definite. */
    private static final double STRONGEST_LINK = 0.4999;

    /** Returns the entry beside the diagonal, less its sign. With correlation φ, far/lone = (1 − φ²)/(1 + φ²). */
    double link() {
        double ratio = Math.min(far / lone, 1);
        return lone * Math.min(Math.sqrt(1 - ratio * ratio) / 2, STRONGEST_LINK);
    }

    /** Returns the inverse pivots of the matrix plus a diagonal. An infinite entry holds its step at zero. */
    double[] pivots(double[] diagonal) {
        double link = link();
        double[] pivots = new double[diagonal.length];
        double last = 0;
        for (int t = 0; t < pivots.length; t++) {
            last = 1 / (lone + diagonal[t] - link * link * last);
            pivots[t] = last;
        }
        return pivots;
    }

    /** Returns the solution for a right side. */
    double[] solve(double[] pivots, double[] side) {
        double link = link();
        double[] out = new double[side.length];
        double last = 0;
        for (int t = 0; t < out.length; t++) {
            last = pivots[t] * side[t] + pivots[t] * link * last;
            out[t] = last;
        }
        last = 0;
        for (int t = out.length - 1; t >= 0; t--) {
            last = out[t] + pivots[t] * link * last;
            out[t] = last;
        }
        return out;
    }
}
