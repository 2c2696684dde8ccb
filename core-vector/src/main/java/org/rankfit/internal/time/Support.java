package org.rankfit.internal.time;

import java.util.Arrays;
import org.rankfit.internal.kernels.Machine;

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
    private final Machine machine;

    /** Takes the loadings, with a row for each component of variance 1, and the variance that they leave each series. */
    Support(double[][] loadings, double[] noise, Machine machine) {
        this.machine = machine;
        this.loadings = loadings;
        this.noise = noise;
        rank = loadings.length;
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

    /** Returns each series' precision given the known others. With the components' precision L Lᵀ, its doubt is |L⁻¹a|². */
    private double[] precisions(boolean[] known) {
        double[] weights = new double[known.length];
        Arrays.setAll(weights, series -> known[series] ? 1 / noise[series] : 0);
        double[] row = new double[rank];
        double[][] solved = new double[rank][known.length];
        double[] doubts = new double[known.length];
        for (int c = 0; c < rank; c++) {
            // The rows of L⁻¹A so far give this row of L, as their weighted products with this row of A.
            double[] weighted = new double[known.length];
            Panels.addProducts(weights, loadings[c], weighted);
            double pivot = 1 + machine.dot(weighted, loadings[c]);
            for (int other = 0; other < c; other++) {
                row[other] = machine.dot(weighted, solved[other]);
                pivot -= row[other] * row[other];
            }
            // The prior gives it at least 1.
            double inverse = 1 / Math.sqrt(Math.max(pivot, 1));
            Panels.add(inverse, loadings[c], solved[c]);
            Panels.addAll(other -> -inverse * row[other], solved, 0, c, solved[c]);
            Panels.addProducts(solved[c], solved[c], doubts);
        }
        Arrays.setAll(
                doubts,
                series -> known[series]
                        ? (1 - doubts[series] / noise[series]) / noise[series]
                        : 1 / (noise[series] + doubts[series]));
        return doubts;
    }
}
