package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.OptionalInt;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.SolverKind;
import org.rankfit.internal.operator.Cells;

/** Refuses, before any work, what a fit cannot serve. */
public final class Refusals {

    /** Arrays of one double for each measurement that a fit holds at its peak. */
    private static final int ARRAYS_PER_MEASUREMENT = 8;

    /** The same for each entry of the factors, most of them the memory of L-BFGS. */
    private static final int ARRAYS_PER_UNKNOWN = 28;

    private Refusals() {}

    public static void checkRank(Data data, int rank) {
        Shape shape = data.shape(rank);
        int highest = Math.min(shape.rows(), shape.cols());
        if (rank > highest) {
            throw new IllegalArgumentException("rank " + rank + " is impossible: the measurements cover "
                    + Figures.count(shape.rows(), "row") + " and " + Figures.count(shape.cols(), "column")
                    + ", so the rank is at most " + highest);
        }
        double perRow = rank * (ARRAYS_PER_UNKNOWN + (data.design() instanceof Cells ? (double) rank : 0));
        Heap.require(
                8 * (ARRAYS_PER_MEASUREMENT * (double) data.values().length + perRow * shape.stackedRows()),
                "fitting " + Figures.count(data.values().length, "measurement") + " at rank " + rank);
    }

    /** Gauss-Newton needs a positive curvature for each measurement, which only the library's own losses give. */
    static void checkSolver(Settings settings) {
        if (settings.solver() == SolverKind.GAUSS_NEWTON && settings.loss().kind() == LossKind.CUSTOM) {
            throw new IllegalArgumentException("the gauss-newton solver cannot serve a loss or function of your own; "
                    + SolverKind.FOR_ANY_LOSS + " can");
        }
    }

    public static void checkValues(Data data, LossKind loss) {
        double[] values = data.values();
        if (loss == LossKind.POISSON) {
            data.first(value -> value < 0).ifPresent(position -> {
                throw new IllegalArgumentException(
                        data.place(position) + " is " + values[position] + ", but a count cannot be negative");
            });
        }
        if (loss.isBinary()) {
            thirdValue(data).ifPresent(position -> {
                throw new IllegalArgumentException(data.place(position) + " is " + values[position] + ", but the "
                        + loss.label() + " loss needs values that are all 0 and 1, or all -1 and 1");
            });
        }
    }

    /** Returns the position of the first value that keeps the data from being binary. The commoner of 0 and −1 is "no". */
    static OptionalInt thirdValue(Data data) {
        double[] values = data.values();
        double no = Arrays.stream(values).filter(value -> value == -1).count()
                        > Arrays.stream(values).filter(value -> value == 0).count()
                ? -1
                : 0;
        return data.first(value -> value != 1 && value != no);
    }
}
