package org.rankfit.internal.bayes;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.operator.Cells;

/**
 * Real values, each trusted by how well the other measurements predict it. Judged by its own residual instead, an
 * outlier in a short row would bend the row and hide.
 */
public final class NoisyLikelihood implements Likelihood {

    /** Trust moves this share of the way at each sweep, or two cells that contradict each other would take turns. */
    private static final double PACE = 0.5;

    private final double[] measured;
    private final IntToDoubleFunction weight;
    private final NoiseShape shape;
    private final double gaussianShare;
    private final NoiseVariances noise;
    private final @Nullable GrossErrors gross;

    /** Each left-out error, in its own standard deviations. */
    private final double[] surprise;

    private final double[] soundness;
    private final double[] trust;
    private final double[] squares;
    private final double[] freedom;
    private @Nullable LossTerm kernelLoss;

    /** Takes values that are centred and near 1. */
    public NoisyLikelihood(Cells cells, double[] measured, IntToDoubleFunction weight, NoiseShape shape) {
        this.measured = measured;
        this.weight = weight;
        this.shape = shape;
        gaussianShare = shape.gaussianShare();
        noise = new NoiseVariances(cells);
        gross = shape.freedom() == 0 ? null : new GrossErrors(measured, shape.freedom());
        surprise = new double[measured.length];
        soundness = new double[measured.length];
        trust = new double[measured.length];
        squares = new double[measured.length];
        freedom = new double[measured.length];
    }

    /** From now on each measurement pulls as this loss of the standardised left-out errors says. */
    public void useKernelLoss(LossTerm loss) {
        kernelLoss = loss;
    }

    @Override
    public double rowVariance(int row) {
        return noise.ofRow(row);
    }

    @Override
    public double colVariance(int col) {
        return noise.ofCol(col);
    }

    @Override
    public double approximate(Sites sites) {
        judge(sites);
        noise.learn(squares, freedom);
        double[] values = kernelLoss == null ? measured : reshaped(sites, kernelLoss);
        double loss = 0;
        for (int i = 0; i < measured.length; i++) {
            // A doubtful cell is held more loosely still, so that a run of them cannot agree among themselves.
            double doubt = 1 - soundness[i];
            double variance = noise.at(i) / weight.applyAsDouble(i);
            double precision = trust[i] / (variance + doubt * doubt * doubt * sites.leftOutVariance(i));
            sites.precisions()[i] = precision;
            sites.pulls()[i] = precision * values[i];
            loss += squares[i] / 2;
        }
        return loss;
    }

    private void judge(Sites sites) {
        for (int i = 0; i < measured.length; i++) {
            double deviation = deviation(sites, i);
            surprise[i] = (sites.leftOutMean(i) - measured[i]) / deviation;
            soundness[i] = gross == null ? 1 : gross.chanceSound(i, surprise[i], deviation);
            double kept = shape.trust(surprise[i]);
            double wanted = soundness[i] * kept;
            trust[i] = sites.precisions()[i] == 0 ? wanted : trust[i] + PACE * (wanted - trust[i]);
            double residual = surprise[i] * deviation * sites.spare(i);
            squares[i] = wanted * kept * residual * residual * weight.applyAsDouble(i) / gaussianShare;
            freedom[i] = wanted * kept * sites.spare(i);
        }
        if (gross != null) {
            gross.learn();
        }
    }

    /** Returns the values that pull as the kernel loss's slopes do, scaled to the pulls of the measured ones. */
    private double[] reshaped(Sites sites, LossTerm loss) {
        double[] slopes = new double[measured.length];
        loss.evaluate(surprise, slopes);
        double products = 0;
        double size = Double.MIN_NORMAL;
        for (int i = 0; i < slopes.length; i++) {
            products += trust[i] * surprise[i] * slopes[i];
            size += soundness[i] * slopes[i] * slopes[i];
        }
        double scale = products / size;
        Arrays.setAll(
                slopes, i -> sites.leftOutMean(i) - deviation(sites, i) * scale * slopes[i] / shape.trust(surprise[i]));
        return slopes;
    }

    private double deviation(Sites sites, int cell) {
        return Math.sqrt(noise.at(cell) / weight.applyAsDouble(cell) + sites.leftOutVariance(cell));
    }
}
