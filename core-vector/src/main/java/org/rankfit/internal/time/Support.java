package org.rankfit.internal.time;

import java.util.Arrays;

/**
 * How much the series that are known at a step say of each series, from 0 if none is known to 1 if all the others are.
 * It is the share of the precision that they can give a lone gap, so two sensors that fail together cannot vouch for
 * each other.
 */
final class Support {
    private final double[][] loadings;
    private final double[] noise;
    private final double[] least;
    private final double[] most;
    private final int rank;

    /** Takes each series' loadings on components of variance 1, and the variance that they leave it. */
    Support(double[][] loadings, double[] noise) {
        this.loadings = loadings;
        this.noise = noise;
        rank = loadings[0].length;
        boolean[] known = new boolean[noise.length];
        least = precisions(known);
        Arrays.fill(known, true);
        most = precisions(known);
    }

    double[] shares(boolean[] known) {
        double[] shares = precisions(known);
        for (int series = 0; series < shares.length; series++) {
            double range = most[series] - least[series];
            shares[series] = range > 0 ? Math.max(0, Math.min((shares[series] - least[series]) / range, 1)) : 0;
        }
        return shares;
    }

    /** Returns each series' precision given the known others, from the components' precision L Lᵀ. */
    private double[] precisions(boolean[] known) {
        double[][] lower = new double[rank][];
        Arrays.setAll(lower, c -> new double[c + 1]);
        for (int series = 0; series < known.length; series++) {
            for (int c = 0; known[series] && c < rank; c++) {
                Panels.add(loadings[series][c] / noise[series], loadings[series], lower[c]);
            }
        }
        for (int c = 0; c < rank; c++) {
            double[] row = lower[c];
            double squares = forward(lower, row, c);
            // The pivot is kept as its inverse. The prior gives it at least 1.
            row[c] = 1 / Math.sqrt(Math.max(row[c] + 1 - squares, 1));
        }
        double[] precisions = new double[known.length];
        double[] work = new double[rank];
        for (int series = 0; series < known.length; series++) {
            System.arraycopy(loadings[series], 0, work, 0, rank);
            double doubt = forward(lower, work, rank);
            precisions[series] =
                    known[series] ? (1 - doubt / noise[series]) / noise[series] : 1 / (noise[series] + doubt);
        }
        return precisions;
    }

    /** Solves by so many rows of L in place, and returns the solution's sum of squares. */
    private static double forward(double[][] lower, double[] side, int rows) {
        double squares = 0;
        for (int c = 0; c < rows; c++) {
            double sum = side[c];
            for (int other = 0; other < c; other++) {
                sum -= lower[c][other] * side[other];
            }
            side[c] = sum * lower[c][c];
            squares += side[c] * side[c];
        }
        return squares;
    }
}
