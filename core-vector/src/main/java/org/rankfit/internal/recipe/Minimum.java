package org.rankfit.internal.recipe;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.solver.Outcome;

/** A model whose low-rank part is where a descent of the one objective has ended. */
public record Minimum(Descent descent, Evidence evidence, Frame frame) {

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
        return new Minimum(
                descent,
                descent.evidence(),
                Frame.plain(
                        descent.evidence().operator().rows(),
                        descent.evidence().operator().cols()));
    }

    /** Fits a model of known rank. The adaptive loss also learns whether the noise differs by row or by column. */
    public static Minimum fit(
            Context context, Evidence evidence, Frame frame, int rank, Function<Descent, double[]> start) {
        requireHeap(context, evidence, rank, evidence.weights() != null);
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
            LineNoise scales = minimum.scales(new LeftOut(minimum.descent));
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

    public Context context() {
        return descent.context();
    }

    public Shape shape() {
        return descent.objective().shape();
    }

    public double[] point() {
        return descent.objective().point();
    }

    public Tuned loss() {
        return descent.loss();
    }

    public double[] ridge() {
        return descent.objective().ridge();
    }

    public double objective() {
        return context().units().toUser(descent.objective().value(), loss().kind(), 0);
    }

    public Outcome outcome() {
        return descent.outcome();
    }

    /** Returns the left factor of the whole model. */
    public Factor left() {
        return frame.foldLeft(shape().left(point()));
    }

    public Factor right() {
        return frame.foldRight(shape().right(point()));
    }

    /** Returns the error on each of some measurements, as {@link Noise} defines it. */
    public double[] errors(Evidence others) {
        LossKind kind = loss().kind();
        double[] errors = predict(others);
        Arrays.setAll(errors, i -> Math.sqrt(others.weight(i)) * kind.error(others.values()[i], errors[i]));
        return errors;
    }

    public Noise noise() {
        LeftOut leftOut = new LeftOut(descent);
        LossKind kind = loss().kind();
        LineNoise scales = kind.isLikelihood() ? LineNoise.even(evidence.operator()) : scales(leftOut);
        Reliability rows = new Reliability(frame.rows().timesSpread(scales.rows()), leftOut.rowDoubts());
        Reliability cols = new Reliability(frame.cols().timesSpread(scales.cols()), leftOut.colDoubts());
        IntToDoubleFunction unit = perCell(
                frame.rows().timesSpread(frame.rows().noise()),
                frame.cols().timesSpread(frame.cols().noise()));
        IntToDoubleFunction scale = perCell(rows.scale(), cols.scale());
        // A likelihood's residuals are the bare entries.
        IntToDoubleFunction error = kind.isLikelihood()
                ? i -> kind.error(evidence.values()[i], context().mean(leftOut.residual(i)))
                : i -> -leftOut.residual(i) * unit.applyAsDouble(i);
        return new Noise(
                rows,
                cols,
                error,
                kind.isLikelihood()
                        ? i -> context().mean(leftOut.residual(i))
                        : i -> evidence.values()[i] - error.applyAsDouble(i) / Math.sqrt(evidence.weight(i)),
                i -> error.applyAsDouble(i) / (scale.applyAsDouble(i) * leftOut.inflation(i)),
                misses());
    }

    private double[] predict(Evidence others) {
        double[] outputs = new double[others.size()];
        others.operator().measure(left(), right(), outputs);
        Arrays.setAll(outputs, i -> context().mean(outputs[i]));
        return outputs;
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
        if (frame.isPlain()
                && descent.objective().response().isPlain()
                && !loss().kind().isLikelihood()) {
            double[] residuals = descent.objective().residuals();
            return i -> -residuals[i];
        }
        double[] expected = predict(evidence);
        return i -> evidence.values()[i] - expected[i];
    }

    /** Measures the noise's scales afresh, relative to the frame's spreads. */
    private LineNoise scales(LeftOut leftOut) {
        IntToDoubleFunction weighed = perCell(frame.rows().noise(), frame.cols().noise());
        return LineNoise.of(evidence.operator(), i -> leftOut.studentised(i) * weighed.applyAsDouble(i));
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
