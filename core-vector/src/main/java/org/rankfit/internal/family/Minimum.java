package org.rankfit.internal.family;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Descent;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.Footprint;
import org.rankfit.internal.recipe.KernelStage;
import org.rankfit.internal.recipe.Recipe;
import org.rankfit.internal.recipe.Restarts;
import org.rankfit.internal.solver.Outcome;

/** A model whose low-rank part is where a descent of the one objective has ended. */
public record Minimum(Descent descent, Evidence evidence, Frame frame) implements Fitted {

    /** Scales that differ by less than this, as the deviation of their logs, gain too little to be worth a refit. */
    private static final double UNEVEN = 0.25;

    private static final int REWEIGHINGS = 2;

    /** Fewer residuals than this show little of the noise's shape, beyond whether it has tails. */
    private static final int FEW = 300;

    /** So many times as wide, the adaptive loss is almost the squared one on noise without tails. */
    private static final double WIDENING = 3;

    /** Noise whose largest left-out error is within so many MADs has no tails to speak of. */
    private static final double LARGEST_ORDINARY = 4.5;

    /** Takes a descent that has ended, on the measurements as they are. */
    public static Minimum plain(Descent descent) {
        return new Minimum(descent, descent.evidence(), Scaling.PLAIN.frame(descent.evidence()));
    }

    /** Fits a model of known rank. The adaptive loss also learns whether the noise differs by row or by column. */
    public static Minimum fit(
            Context context, Evidence evidence, Scaling scaling, int rank, Function<Descent, double[]> start) {
        requireHeap(context, evidence, rank, evidence.weights() != null);
        Frame frame = scaling == Scaling.PLAIN
                ? scaling.frame(evidence)
                : scaling.frame(evidence).withOffsetsOf(evidence);
        Minimum minimum = new Minimum(Restarts.best(context, frame.apply(evidence), rank, start), evidence, frame);
        Settings settings = context.settings();
        if (settings.loss().kind() != LossKind.ADAPTIVE
                || settings.loss().bandwidth().isPresent()
                || minimum.outcome().endsFit()) {
            return minimum;
        }
        if (evidence.size() < FEW && settings.tolerance().isEmpty()) {
            minimum.widenUnlessTails();
            return minimum;
        }
        for (int pass = 0; pass < REWEIGHINGS && evidence.operator().cells().isPresent(); pass++) {
            NoiseScales scales = minimum.scales(new LeftOut(minimum.descent));
            if (scales.unevenness() < UNEVEN || minimum.outcome().endsFit()) {
                break;
            }
            requireHeap(context, evidence, rank, true);
            Frame weighted = frame.withNoise(scales.rows(), scales.cols());
            double[] reached = minimum.point().clone();
            minimum = new Minimum(new Descent(minimum.context(), weighted.apply(evidence), rank), evidence, weighted);
            new Recipe(minimum.descent).run(reached);
        }
        return minimum;
    }

    @Override
    public Context context() {
        return descent.context();
    }

    @Override
    public Shape shape() {
        return descent.objective().shape();
    }

    @Override
    public double[] point() {
        return descent.objective().point();
    }

    @Override
    public Tuned loss() {
        return descent.loss();
    }

    @Override
    public double[] ridge() {
        return descent.objective().ridge();
    }

    @Override
    public double objective() {
        return context().units().toUser(descent.objective().value(), loss().kind(), 0);
    }

    @Override
    public Outcome outcome() {
        return descent.outcome();
    }

    @Override
    public Noise noise() {
        LeftOut leftOut = new LeftOut(descent);
        LossKind kind = loss().kind();
        NoiseScales scales = kind.isLikelihood() ? NoiseScales.even(evidence.operator()) : scales(leftOut);
        Reliability rows = new Reliability(frame.rows().withNoise(scales.rows()).noiseScales(), leftOut.rowDoubts());
        Reliability cols = new Reliability(frame.cols().withNoise(scales.cols()).noiseScales(), leftOut.colDoubts());
        IntToDoubleFunction unit =
                perCell(frame.rows().noiseScales(), frame.cols().noiseScales());
        IntToDoubleFunction scale = perCell(rows.scale(), cols.scale());
        // A likelihood's residuals are the bare entries.
        IntToDoubleFunction error = kind.isLikelihood()
                ? i -> kind.error(evidence.values()[i], context().mean(leftOut.residual(i)))
                : i -> -leftOut.residual(i) * unit.applyAsDouble(i);
        return new Noise(
                rows,
                cols,
                error,
                i -> error.applyAsDouble(i) / (scale.applyAsDouble(i) * leftOut.inflation(i)),
                misses());
    }

    /** A search's higher ranks, and weights that the fit learns, need more than was known at the start. */
    private static void requireHeap(Context context, Evidence evidence, int rank, boolean weighted) {
        Footprint.require(
                context.settings(),
                evidence.size(),
                evidence.shape(rank),
                evidence.operator().cells().isPresent(),
                weighted);
    }

    /** The usual fit has them already, as its residuals. */
    private IntToDoubleFunction misses() {
        if (frame.scaling() == Scaling.PLAIN
                && descent.objective().response().isPlain()
                && !loss().kind().isLikelihood()) {
            double[] residuals = descent.objective().residuals();
            return i -> -residuals[i];
        }
        double[] expected = predict(evidence);
        return i -> evidence.values()[i] - expected[i];
    }

    /** Measures the noise's scales afresh, relative to the frame's spreads. */
    private NoiseScales scales(LeftOut leftOut) {
        IntToDoubleFunction weighed = perCell(frame.rows().noise(), frame.cols().noise());
        return NoiseScales.of(evidence.operator(), i -> leftOut.studentised(i) * weighed.applyAsDouble(i));
    }

    private void widenUnlessTails() {
        double[] errors = Sizes.sample(evidence.size(), new LeftOut(descent)::studentised);
        double scale = Sizes.mad(errors);
        if (scale > KernelStage.EXACT && Sizes.max(errors) < LARGEST_ORDINARY * scale) {
            new Recipe(descent).finish(loss().times(WIDENING));
        }
    }

    /** Returns the product of a row's number and a column's at each measurement, or 1 where those are not of cells. */
    private IntToDoubleFunction perCell(double[] ofRow, double[] ofCol) {
        if (evidence.operator().cells().isEmpty()
                || DoubleStream.concat(Arrays.stream(ofRow), Arrays.stream(ofCol))
                        .allMatch(value -> value == 1)) {
            return i -> 1;
        }
        Cells cells = evidence.cells();
        return i -> ofRow[cells.row(i)] * ofCol[cells.col(i)];
    }
}
