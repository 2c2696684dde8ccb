package org.rankfit.internal.time;

import java.util.Arrays;
import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;

/**
 * Splits a panel x into channels: its components f = M x, and then each series' remainder x − Aᵀf, unless the components
 * leave none. Both matrices have a row for each component and a column for each series.
 *
 * @param analysis M
 * @param synthesis A
 */
@SuppressWarnings("ArrayRecordComponent")
public record Loadings(double[][] analysis, double[][] synthesis) {
    /** Every direction is given this variance, on values near 1, so that copies of a series leave the rank whole. */
    private static final double LEAST_VARIANCE = 1e-6;

    private static final int POWER_STEPS = 3;

    /**
     * Moves some directions towards the panel's principal ones. Within their span it finds the components whose values
     * and whose changes are both uncorrelated, which parts slow processes from quick ones (maximum autocorrelation
     * factors).
     */
    static Loadings learn(double[][] panel, double[][] directions, Machine machine) {
        Workers workers = machine.workers();
        int steps = panel[0].length;
        double[][] centred = Panels.map(panel.length, workers, series -> {
            double mean = Sizes.mean(panel[series]);
            double[] line = new double[steps];
            Arrays.setAll(line, t -> panel[series][t] - mean);
            return line;
        });
        double[][] basis = orthonormal(Panels.copy(directions), machine);
        for (int step = 0; step < POWER_STEPS && basis.length < panel.length; step++) {
            double[][] next = Panels.products(Panels.times(basis, centred, workers), centred, machine);
            for (int c = 0; c < next.length; c++) {
                Panels.add(LEAST_VARIANCE, basis[c], next[c]);
            }
            basis = orthonormal(next, machine);
        }
        double[][] scores = Panels.times(basis, centred, workers);
        Eigen levels = Eigen.of(Factor.copyOf(Panels.products(scores, scores, machine)));
        double[][] whitening = rows(levels, -1);
        double[][] changes = Panels.times(whitening, scores, workers);
        for (double[] line : changes) {
            Arrays.setAll(line, t -> t + 1 < steps ? line[t + 1] - line[t] : 0);
        }
        double[][] turn = rows(Eigen.of(Factor.copyOf(Panels.products(changes, changes, machine))), 0);
        return new Loadings(
                Panels.times(Panels.times(turn, whitening, workers), basis, workers),
                Panels.times(Panels.times(turn, rows(levels, 1), workers), basis, workers));
    }

    public int rank() {
        return analysis.length;
    }

    public int series() {
        return analysis[0].length;
    }

    public int channels() {
        return rank() == series() ? rank() : rank() + series();
    }

    /** Returns the share of a series' own noise that stays in its remainder. */
    double kept(int series) {
        double kept = 1;
        for (int c = 0; c < rank(); c++) {
            kept -= analysis[c][series] * synthesis[c][series];
        }
        return Math.max(kept, LEAST_VARIANCE);
    }

    double[][] split(double[][] panel, Workers workers) {
        double[][] channels = Arrays.copyOf(Panels.times(analysis, panel, workers), channels());
        workers.run(
                channels() - rank(),
                series -> channels[rank() + series] = mixed(panel[series].clone(), -1, synthesis, series, channels));
        return channels;
    }

    /** The adjoint of {@link #split}. It uses up the channels. */
    double[][] adjoint(double[][] channels, Workers workers) {
        workers.run(
                rank(),
                c -> Panels.addAll(
                        channel -> -synthesis[c][channel - rank()], channels, rank(), channels(), channels[c]));
        return Panels.map(
                series(), workers, series -> mixed(remainder(channels, series), 1, analysis, series, channels));
    }

    /** The inverse of {@link #split}. It uses up the channels. */
    double[][] join(double[][] channels, Workers workers) {
        return Panels.map(
                series(), workers, series -> mixed(remainder(channels, series), 1, synthesis, series, channels));
    }

    private double[] remainder(double[][] channels, int series) {
        return channels() > rank() ? channels[rank() + series] : new double[channels[0].length];
    }

    private double[] mixed(double[] line, double sign, double[][] matrix, int series, double[][] channels) {
        Panels.addAll(c -> sign * matrix[c][series], channels, 0, rank(), line);
        return line;
    }

    /** Returns the eigenvectors as rows, each times a power of its standard deviation. */
    private static double[][] rows(Eigen eigen, int power) {
        double[][] rows = new double[eigen.values().length][eigen.values().length];
        for (int c = 0; c < rows.length; c++) {
            double scale = StrictMath.pow(Math.max(eigen.values()[c], 0) + LEAST_VARIANCE, power / 2.0);
            for (int i = 0; i < rows.length; i++) {
                rows[c][i] = scale * eigen.vectors().get(i, c);
            }
        }
        return rows;
    }

    /** Gram and Schmidt's method, twice over for the rounding, and in place. */
    private static double[][] orthonormal(double[][] rows, Machine machine) {
        for (int c = 0; c < rows.length; c++) {
            double[] row = rows[c];
            for (int other = 0; other < 2 * c; other++) {
                Panels.add(-machine.dot(row, rows[other % c]), rows[other % c], row);
            }
            double length = machine.norm(row) + Double.MIN_NORMAL;
            Arrays.setAll(row, i -> row[i] / length);
        }
        return rows;
    }
}
