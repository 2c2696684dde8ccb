package org.rankfit.internal.family;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.bayes.BinaryLikelihood;
import org.rankfit.internal.bayes.Likelihood;
import org.rankfit.internal.bayes.NoiseShape;
import org.rankfit.internal.bayes.NoisyLikelihood;
import org.rankfit.internal.bayes.Posterior;
import org.rankfit.internal.bayes.Sites;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Descent;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.Losses;
import org.rankfit.internal.recipe.Starts;
import org.rankfit.internal.solver.Outcome;
import org.rankfit.spi.Kernels;

/** Sweeps the posterior of a table with offsets, and gives its mean as a model. */
public final class Averaging {

    /** Values beyond so many times the typical one are taken at that, so that their fourth powers stay finite. */
    private static final double LARGEST = 1e8;

    /** The bandwidth for one standardised error. It falls as m^(−1/5), as a density estimate's does. */
    private static final double BANDWIDTH = 4;

    private final Context context;
    private final Evidence evidence;
    private final Frame frame;

    /** The typical size of the framed values, which the posterior sees divided by it. */
    private final double unit;

    private final double[] values;
    private final Posterior posterior;
    private final Likelihood likelihood;
    private Tuned loss;
    private double objective;
    private Outcome outcome = Outcome.CONVERGED;

    /** Binary data take no notice of the scaling or the noise's shape. */
    public Averaging(Context context, Evidence evidence, Scaling scaling, NoiseShape noise, int rank) {
        this.context = context;
        this.evidence = evidence;
        boolean binary = context.settings().loss().kind().isBinary();
        Frame plain = Scaling.PLAIN.frame(evidence);
        frame = binary ? new Frame(Scaling.OFFSETS, plain.rows(), plain.cols()) : scaling.frame(evidence);
        double[] framed = frame.apply(evidence).values();
        unit = binary ? 1 : Sizes.typical(framed);
        values = Arrays.stream(framed)
                .map(value -> Sizes.clip(value / unit, LARGEST))
                .toArray();
        double[] start = Starts.spectral(new Descent(context, evidence.with(values, null), rank));
        Shape shape = evidence.shape(rank);
        posterior = new Posterior(
                context.machine(), evidence.operator(), shape.left(start), shape.right(start), context.random());
        likelihood = binary
                ? new BinaryLikelihood(values, evidence::weight)
                : new NoisyLikelihood(evidence.cells(), values, evidence::weight, noise);
        loss = Tuned.of(binary ? LossKind.LOGISTIC : noise.loss(), 1);
    }

    /** Sweeps so many times, and returns whether the fit may go on. */
    public boolean sweep(int times) {
        for (int i = 0; i < times && !outcome.endsFit(); i++) {
            outcome = context.budget().end().orElse(outcome);
            if (!outcome.endsFit()) {
                objective = posterior.sweep(likelihood);
                context.budget().spend(objective);
            }
        }
        return !outcome.endsFit();
    }

    /** Lets later sweeps learn the noise's shape, by the adaptive loss. */
    public void adapt() {
        if (likelihood instanceof NoisyLikelihood noisy) {
            loss = Tuned.of(LossKind.ADAPTIVE, 1).withBandwidth(BANDWIDTH * StrictMath.pow(values.length, -0.2));
            noisy.useKernelLoss(new Losses(context, evidence).term(loss));
        }
    }

    /**
     * Returns the posterior's mean as it stands.
     *
     * @param rank how many of its leading components are kept
     * @param confidence multiplies the whole; below 1 it tempers log odds
     */
    public Fitted mean(int rank, double confidence) {
        Kernels kernels = context.machine().kernels();
        int width = posterior.left().rank() - Posterior.OFFSET_COLUMNS;
        Factor left = posterior.left().withRank(width);
        Factor right = posterior.right().withRank(width);
        // u·v = (u − ū)·(v − v̄) + u·v̄ + ū·(v − v̄), so the components' means belong to the offsets.
        Factor meanRight = centre(right);
        double[] rowOffsets = left.times(meanRight, kernels).values();
        double[] colOffsets = right.times(centre(left), kernels).values();
        double size = unit * confidence;
        Arrays.setAll(
                rowOffsets, row -> size * (rowOffsets[row] + posterior.left().get(row, width)));
        Arrays.setAll(
                colOffsets, col -> size * (colOffsets[col] + posterior.right().get(col, width + 1)));
        Shape shape = evidence.shape(rank);
        double[] point =
                Svd.ofProduct(left.scaleColumns(c -> size), right, kernels).balanced(shape);

        double[] rowNoise = IntStream.range(0, shape.rows())
                .mapToDouble(row -> Math.sqrt(likelihood.rowVariance(row)))
                .toArray();
        double[] colNoise = IntStream.range(0, shape.cols())
                .mapToDouble(col -> Math.sqrt(likelihood.colVariance(col)))
                .toArray();
        double scale = Sizes.median(rowNoise.clone());
        Arrays.setAll(rowNoise, row -> rowNoise[row] / scale);
        Frame whole = new Frame(
                        frame.scaling(),
                        frame.rows().withOffset(rowOffsets),
                        frame.cols().withOffset(colOffsets))
                .withNoise(rowNoise, colNoise);
        Sites sites = posterior.sites();
        return new PosteriorMean(
                context,
                evidence,
                whole,
                shape,
                point,
                loss.times(unit * scale),
                loss.kind().isBinary()
                        ? objective
                        : context.units().toUser(objective * unit * unit, LossKind.SQUARED, 0),
                outcome,
                posterior.rowDoubts(likelihood),
                posterior.colDoubts(likelihood),
                i -> unit * sites.leftOutMean(i) * confidence,
                i -> sites.leftOutVariance(i) / (scale * scale));
    }

    /** Takes each column's mean off it, and returns the means as one column. */
    private static Factor centre(Factor factor) {
        double[] means = factor.columnMeans();
        Arrays.setAll(factor.values(), i -> factor.values()[i] - means[i % means.length]);
        return Factor.of(means, means.length, 1);
    }
}
