package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.OptionalInt;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.SolverKind;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.recipe.Footprint;
import org.rankfit.internal.recipe.Units;

/** Refuses, before any work, what a fit cannot serve. */
public final class Refusals {

    private Refusals() {}

    /** Refuses a rank that the measurements cannot have, or that the heap has no room for. */
    public static void checkRank(Data data, Settings settings, int rank) {
        Shape shape = data.shape(rank);
        int highest = Math.min(shape.rows(), shape.cols());
        if (rank > highest) {
            throw new IllegalArgumentException("rank " + rank + " is impossible: the measurements cover "
                    + Figures.count(shape.rows(), "row") + " and " + Figures.count(shape.cols(), "column")
                    + ", so the rank is at most " + highest);
        }
        Footprint.require(
                settings, data.values().length, shape, data.design() instanceof Cells, data.weights() != null);
    }

    /** Gauss-Newton needs a positive curvature for each measurement, which only the library's own losses give. */
    static void checkSolver(Settings settings) {
        if (settings.solver() == SolverKind.GAUSS_NEWTON && settings.loss().kind() == LossKind.CUSTOM) {
            throw new IllegalArgumentException("the gauss-newton solver cannot serve a loss or function of your own; "
                    + SolverKind.FOR_ANY_LOSS + " can");
        }
    }

    /** The combined loss adds squares in the user's units to a loss that has none, so the fit cannot rescale them. */
    static void checkUnits(LossKind loss, Units units) {
        double unit = units.residual();
        if (loss == LossKind.COMBINED && Math.max(unit, 1 / unit) > Units.LARGEST_VALUE) {
            throw new IllegalArgumentException(
                    "the combined loss squares the values in their own units, and values near " + Figures.of(unit)
                            + " are too " + (unit > 1 ? "large" : "small")
                            + " for that; change their units, or use the kernel loss");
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

    /**
     * Returns the position of the first value that keeps the data from being binary. The commoner of 0 and −1 is "no".
     */
    static OptionalInt thirdValue(Data data) {
        double[] values = data.values();
        double no = Arrays.stream(values).filter(value -> value == -1).count()
                        > Arrays.stream(values).filter(value -> value == 0).count()
                ? -1
                : 0;
        return data.first(value -> value != 1 && value != no);
    }
}
