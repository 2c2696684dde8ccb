package org.rankfit.internal.likelihood;

import java.io.Serializable;
import org.rankfit.internal.partitions.Both;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.partitions.Totals;

/** The part of the {@linkplain NoiseScales noise} that all cells share. It learns itself, and steers the lines' factors. */
public final class NoiseLevel implements Serializable {
    /** An error counts by (1 + x²/R²)⁻², so one of many times R standard deviations counts for nothing. */
    static final float REACH = 5;

    /** The mean of a Gaussian's squares under those weights. */
    private static final double GAUSSIAN_SQUARE = gaussianSquare();

    private static final int STEPS = 3;

    /**
     * The common level resists change with so many degrees of freedom. Where the errors are nearly all doubt, they say
     * nothing of the noise, and must not drive it to zero.
     */
    private static final double INERTIA = 10;

    /** The common level keeps at least this share of itself in one call, so that the factors keep up. */
    private static final double FASTEST_FALL = 0.01;

    /** No value is further out than the root of this. */
    private static final float LARGEST = 1e12f;

    private float common;
    private float smallest;

    /** The relative variance of one degree of freedom's square: 2 for plain squares of Gaussian errors. */
    private double scatter = 2;

    /** Finds one side's factors in a partition. */
    @FunctionalInterface
    public interface Finder<P> extends Serializable {
        NoiseFactors of(P partition, boolean rows);
    }

    /** Takes the level to start from, and the lowest that it may fall to. */
    public NoiseLevel(double first, double smallest) {
        common = (float) first;
        this.smallest = (float) smallest;
    }

    /** Sets the lowest variance that any cell may have from now on. */
    public void setSmallest(double variance) {
        smallest = (float) variance;
    }

    public double common() {
        return common;
    }

    float smallest() {
        return smallest;
    }

    /** Fits the common level to a sample's surprises, and updates the sample's noise. */
    public void learn(Batch sample) {
        float factor = 1;
        for (int step = 0; step < STEPS; step++) {
            double squares = 0;
            double fourths = 0;
            double freedom = 0;
            for (int k = 0; k < sample.size; k++) {
                float inverse = 1 / (1 + (factor - 1) * sample.share[k]);
                float square = sample.surprise[k] * sample.surprise[k] * inverse;
                float counted = factor * sample.share[k] * inverse * heed(square);
                float excess = counted * (square / (float) GAUSSIAN_SQUARE - 1);
                squares += counted * square;
                fourths += excess * excess;
                freedom += counted;
            }
            if (freedom > 0) {
                factor = (float)
                        Math.max(factor * (squares / GAUSSIAN_SQUARE + INERTIA) / (freedom + INERTIA), FASTEST_FALL);
                scatter = (fourths + 2) / (freedom + 1);
            }
        }
        factor = Math.min(Math.max(factor, smallest / common), LARGEST / common);
        common *= factor;
        for (int k = 0; k < sample.size; k++) {
            sample.noise[k] = Math.max(sample.noise[k] - smallest, 0) * factor + smallest;
        }
    }

    /**
     * Fits the rows' and the columns' factors to the sums that they were {@linkplain NoiseFactors#observe given}. Each
     * side gives up its geometric mean to the common level.
     */
    public <P> void learnLines(Partitions<P> partitions, Finder<P> finder) {
        Both<Totals> totals = partitions.sum(each -> new Both<>(
                finder.of(each, true).totals(), finder.of(each, false).totals()));
        partitions.change(each -> {
            finder.of(each, true).step(totals.rows());
            finder.of(each, false).step(totals.cols());
        });
        double chance = scatter;
        Both<Totals> spreads = partitions.sum(each -> new Both<>(
                finder.of(each, true).spread(chance), finder.of(each, false).spread(chance)));
        double rowPrior = NoiseFactors.priorCells(spreads.rows(), chance);
        double colPrior = NoiseFactors.priorCells(spreads.cols(), chance);
        Totals levels = partitions.sum(each -> new Totals(
                finder.of(each, true).level(rowPrior, totals.rows()),
                finder.of(each, false).level(colPrior, totals.cols())));
        partitions.change(each -> {
            finder.of(each, true).shrink(rowPrior, levels.get(0));
            finder.of(each, false).shrink(colPrior, levels.get(1));
        });
        common = (float) Math.max(common * StrictMath.exp(levels.get(0)) * StrictMath.exp(levels.get(1)), smallest);
    }

    static float heed(float square) {
        float inside = REACH * REACH / (REACH * REACH + square);
        return inside * inside;
    }

    private static double gaussianSquare() {
        double squares = 0;
        double total = 0;
        for (float x = 0.0625f; x < 8; x += 0.125f) {
            double mass = StrictMath.exp(-x * x / 2) * heed(x * x);
            squares += mass * x * x;
            total += mass;
        }
        return squares / total;
    }
}
