package org.rankfit.internal.recipe;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.objective.Response;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Operator;

/**
 * Measurements in the fit's units, with their operator: all of a problem's, or the part that is not held out.
 *
 * @param userIndex gives the user's number for the measurement at a position
 * @param userCount how many measurements the user gave
 */
@SuppressWarnings("ArrayRecordComponent")
public record Evidence(
        Operator operator,
        double[] values,
        double @Nullable [] weights,
        IntUnaryOperator userIndex,
        int userCount,
        boolean semidefinite) {

    /** A start takes outcomes as these probabilities, since the logits of 0 and 1 are infinite. */
    private static final double SUREST_GUESS = 0.9;

    /** The logistic function is near Φ(x/1.7). */
    private static final double LOGITS_PER_PROBIT = 1.7;

    /** Measurements of weight zero are left out, or their residuals of zero would pass for the noise. */
    public static Evidence of(Data data, Operator operator, Units units, LossSpec loss) {
        double[] values = data.values();
        double[] weights = data.weights();
        Evidence all = new Evidence(
                operator,
                loss.kind().isBinary()
                        ? Arrays.stream(values).map(value -> Math.max(value, 0)).toArray()
                        : units.scaled(values),
                weights == null
                        ? null
                        : Arrays.stream(weights)
                                .map(weight -> weight / units.rootWeight() / units.rootWeight())
                                .toArray(),
                data.design()::userIndex,
                data.given(),
                data.semidefinite());
        return weights == null || Arrays.stream(weights).allMatch(weight -> weight > 0)
                ? all
                : all.select(IntStream.range(0, values.length)
                        .filter(i -> weights[i] > 0)
                        .toArray());
    }

    public int size() {
        return values.length;
    }

    /** Returns the same measurements with other values. */
    public Evidence withValues(double[] newValues) {
        return with(newValues, weights);
    }

    public double weight(int position) {
        return weights == null ? 1 : weights[position];
    }

    public Shape shape(int rank) {
        return new Shape(operator.rows(), operator.cols(), rank, semidefinite);
    }

    /** Returns the measurements at some positions, which must rise. */
    public Evidence select(int[] positions) {
        return gathered(operator.select(positions), i -> positions[i]);
    }

    /** Returns the measurements of another operator, each from the position here that a function gives. */
    public Evidence gathered(Operator part, IntUnaryOperator position) {
        int size = part.measurements();
        return new Evidence(
                part,
                IntStream.range(0, size)
                        .map(position)
                        .mapToDouble(i -> values[i])
                        .toArray(),
                weights == null
                        ? null
                        : IntStream.range(0, size)
                                .map(position)
                                .mapToDouble(this::weight)
                                .toArray(),
                position.andThen(userIndex),
                userCount,
                semidefinite);
    }

    /** Returns the same measurements with other values and weights. */
    public Evidence with(double[] newValues, double @Nullable [] newWeights) {
        return new Evidence(operator, newValues, newWeights, userIndex, userCount, semidefinite);
    }

    /** Returns the cells of a completion problem. */
    public Cells cells() {
        return operator.cells().orElseThrow();
    }

    /** A likelihood holds the values and weights itself, and is given the bare entries. */
    Response response(LossSpec loss) {
        return loss.kind().isLikelihood()
                ? Response.of(new double[size()])
                : new Response(
                        values,
                        weights == null
                                ? null
                                : Arrays.stream(weights).map(Math::sqrt).toArray(),
                        loss.logisticLink());
    }

    /** Returns a rough guess at each output of the operator: the value, taken back through the link. */
    double[] guesses(LossSpec loss) {
        return switch (loss.link()) {
            case IDENTITY -> values;
            case LOGISTIC -> Arrays.stream(values).map(Evidence::logit).toArray();
            case PROBIT ->
                Arrays.stream(values)
                        .map(value ->
                                logit(value) / LOGITS_PER_PROBIT * loss.deviation() / Sizes.unitNear(loss.deviation()))
                        .toArray();
            case EXPONENTIAL ->
                Arrays.stream(values).map(count -> StrictMath.log(count + 0.5)).toArray();
        };
    }

    /** Returns the operator's outputs at a point. */
    public double[] outputs(Shape shape, double[] point) {
        double[] outputs = new double[size()];
        operator.measure(shape.left(point), shape.right(point), outputs);
        return outputs;
    }

    private static double logit(double probability) {
        double inside = Math.max(1 - SUREST_GUESS, Math.min(probability, SUREST_GUESS));
        return StrictMath.log(inside / (1 - inside));
    }
}
