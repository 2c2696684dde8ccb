package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.SolverKind;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.recipe.Footprint;

/** Refuses, before any work, what a fit cannot serve. */
public final class Refusals {

    private Refusals() {}

    static void check(Data data, Settings settings) {
        checkSolver(settings);
        checkRank(data, settings.rank().orElse(1));
        checkValues(data, settings.loss().kind());
        checkColumns(data, settings);
    }

    /** Refuses a rank that the measurements cannot have. */
    public static void checkRank(Data data, int rank) {
        Shape shape = data.shape(rank);
        int highest = Math.min(shape.rows(), shape.cols());
        if (rank > highest) {
            throw new IllegalArgumentException("rank " + rank + " is impossible: the measurements cover "
                    + Figures.count(shape.rows(), "row") + " and " + Figures.count(shape.cols(), "column")
                    + ", so the rank is at most " + highest);
        }
    }

    /** Refuses a descent that the heap has no room for. */
    public static void checkHeap(Data data, Settings settings, int rank) {
        Footprint.require(
                settings,
                data.values().length,
                data.shape(rank),
                data.design() instanceof Cells,
                data.weights() != null);
    }

    /** Refuses kinds that these settings cannot serve, and values that their kinds cannot hold. */
    private static void checkColumns(Data data, Settings settings) {
        OptionalInt special = data.schema().firstSpecial();
        if (special.isEmpty()) {
            return;
        }
        Map<Integer, Column> declared = data.schema().declared();
        if (!Estimator.sweepsTables(settings) || data.semidefinite()) {
            throw new IllegalArgumentException("column " + data.cols().label(special.getAsInt()) + " is of the kind "
                    + Objects.requireNonNull(declared.get(special.getAsInt()))
                            .kind()
                            .label()
                    + ", which cannot go with a plain or semidefinite model, a named solver, a ridge or penalty, a link, or the "
                    + "kernel, combined, covariance, exponential, logistic, probit, poisson or your own loss");
        }
        Cells cells = data.cells();
        Column[] bySlot = new Column[cells.cols()];
        Arrays.setAll(bySlot, slot -> declared.getOrDefault(data.cols().indexOfSlot(slot), Column.NUMBER));
        Map<Integer, BitSet> seen = new HashMap<>();
        for (int cell = 0; cell < cells.measurements(); cell++) {
            Column column = bySlot[cells.col(cell)];
            Optional<String> needs = column.whyNot(data.values()[cell]);
            if (column.kind() == Kind.CATEGORY || column.kind() == Kind.BINARY) {
                // A category's cell stands once, and a binary column has one spelling of "no".
                BitSet marks = seen.computeIfAbsent(cells.col(cell), slot -> new BitSet());
                boolean binary = column.kind() == Kind.BINARY;
                int mark = binary ? (int) Math.signum(data.values()[cell]) + 1 : cells.row(cell);
                if (binary ? mark < 2 && marks.get(1 - mark) : marks.get(mark)) {
                    needs = Optional.of(binary ? "0 and 1, or -1 and 1" : "one value in each row");
                }
                marks.set(mark);
            }
            if (column.kind() == Kind.COUNT && data.values()[cell] != Math.rint(data.values()[cell])) {
                needs = Optional.of("whole numbers");
            }
            if (needs.isPresent()) {
                throw new IllegalArgumentException(data.place(cell) + " is " + data.values()[cell] + ", but a "
                        + column.kind().label() + " column needs " + needs.get());
            }
        }
    }

    /** Gauss-Newton needs a positive curvature for each measurement, which only the library's own losses give. */
    private static void checkSolver(Settings settings) {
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
