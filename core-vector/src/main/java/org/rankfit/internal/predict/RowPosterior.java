package org.rankfit.internal.predict;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.CauchyLoss;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.recipe.RowFit;
import org.rankfit.spi.Kernels;

/**
 * One row's place along the axes of a standard normal prior, from its own cells, and the Gaussian around that place.
 * Outliers among the real values do not bend it, and a row may be noisier than the rest.
 */
final class RowPosterior {
    /** Cauchy's width for 95% efficiency under Gaussian noise, in noise scales. */
    static final double CAUCHY_WIDTH = 2.4;

    /** A row's own noise scale counts as much as the usual one once it has so many cells to spare. */
    private static final double PRIOR_CELLS = 3;

    /** With so many cells for each component, outliers cannot capture a fit, and one start is enough. */
    private static final int AMPLE_CELLS = 8;

    /** A cell's own value explains at most this share of the belief in it. */
    private static final double HIGHEST_LEVERAGE = 1 - 1e-9;

    private final Machine machine;
    private final double[] mean;
    private final Blocks covariance;
    private final double[] rarities;
    private double noiseScale = 1;

    /** The residuals are design·x − targets. Takes over both, and rescales the real rows by the noise that they show. */
    RowPosterior(Factor design, double[] targets, boolean[] isReal, RowLoss loss, Kernels kernels) {
        machine = Machine.serial(kernels);
        int rank = design.rank();
        int[] real = IntStream.range(0, targets.length).filter(k -> isReal[k]).toArray();
        double[] start = real.length == 0
                ? new double[rank]
                : robust(
                        design.pickRows(real.length, i -> real[i]),
                        Arrays.stream(real).mapToDouble(k -> targets[k]).toArray());
        design.scaleRows(k -> isReal[k] ? 1 / noiseScale : 1);
        Arrays.setAll(targets, k -> isReal[k] ? targets[k] / noiseScale : targets[k]);
        RowFit fit = standard(design, targets);
        mean = targets.length == 0 ? start : fit.minimize(loss, start);

        double[] residuals = targets.length == 0 ? targets : fit.residuals(mean);
        double[] slopes = new double[targets.length];
        double[] weights = new double[targets.length];
        loss.evaluate(residuals, slopes);
        loss.weights(residuals, weights);
        covariance = new Blocks(
                design.withRank(rank)
                        .scaleRows(k -> weights[k])
                        .transposeTimes(design, kernels)
                        .values(),
                1,
                rank,
                rank);
        for (int c = 0; c < rank; c++) {
            covariance.addToDiagonal(0, c, 1);
        }
        covariance.invert(0);
        double[] doubts = new double[targets.length];
        for (int k = 0; k < doubts.length; k++) {
            double variance = StrictMath.pow(deviationAlong(design.row(k)), 2);
            doubts[k] = variance / (1 - Math.min(weights[k] * variance, HIGHEST_LEVERAGE));
            residuals[k] += doubts[k] * slopes[k];
        }
        rarities = loss.rarities(residuals, doubts);
    }

    double[] mean() {
        return mean;
    }

    /** Returns the size of the row's noise over the usual one. */
    double noiseScale() {
        return noiseScale;
    }

    /** Returns how many standard deviations each value lies from what the others give it. */
    double[] rarities() {
        return rarities;
    }

    /** Returns the standard deviation of the row's product with a vector. */
    double deviationAlong(double[] vector) {
        double size = Math.max(Sizes.max(vector), Double.MIN_NORMAL);
        Factor scaled = Factor.of(vector.clone(), 1, vector.length).scaleRows(only -> 1 / size);
        Factor product = Factor.zeros(1, vector.length);
        covariance.multiply(0, 1, scaled, product);
        return size * Math.sqrt(Math.max(scaled.rowDot(0, product, 0), 0));
    }

    /** Fits real values under the usual noise from several starts, and measures the noise that the row then shows. */
    private double[] robust(Factor design, double[] targets) {
        RowFit fit = standard(design, targets);
        LossTerm cauchy = new CauchyLoss(machine, CAUCHY_WIDTH);
        double[] row = fit.robustFits(CAUCHY_WIDTH, new SplittableRandom(0))
                .limit(targets.length >= AMPLE_CELLS * design.rank() ? 1 : Long.MAX_VALUE)
                .min(Comparator.comparingDouble(candidate -> fit.value(cauchy, candidate)))
                .orElseThrow();
        int spare = targets.length - design.rank();
        if (spare >= 2) {
            double[] sizes =
                    Arrays.stream(fit.residuals(row)).map(Math::abs).sorted().toArray();
            double own = Sizes.DEVIATION_PER_MEDIAN * sizes[design.rank() + (spare - 1) / 2];
            noiseScale = Math.sqrt((PRIOR_CELLS + spare * own * own) / (PRIOR_CELLS + spare));
        }
        return row;
    }

    private RowFit standard(Factor design, double[] targets) {
        double[] ridge = new double[design.rank()];
        Arrays.fill(ridge, 1);
        return new RowFit(machine.kernels(), design, targets, ridge);
    }
}
