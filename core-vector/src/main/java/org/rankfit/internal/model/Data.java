package org.rankfit.internal.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Design;
import org.rankfit.spi.LossFunction;

/**
 * A checked problem. The design works on the axes' slots, and the values and weights are in the design's order.
 *
 * @param given how many measurements the user gave, counting any cells of weight zero, which are dropped
 * @param function the loss, where the problem is a function of the user's and the values only a first guess
 */
@SuppressWarnings("ArrayRecordComponent")
public record Data(
        Axis rows,
        Axis cols,
        Design design,
        double[] values,
        double @Nullable [] weights,
        int given,
        boolean semidefinite,
        @Nullable LossFunction function,
        Schema schema) {

    /** Takes cells whose indices are in range. */
    public static Data ofCells(int rows, int cols, int[] rowIndex, int[] colIndex, double[] values) {
        return ofCells(rows, cols, values.length, rowIndex, colIndex, cell -> values[cell]);
    }

    /** Takes the first so many cells of the arrays. Each value is asked for once, and goes straight to its place. */
    public static Data ofCells(
            int rows, int cols, int count, int[] rowIndex, int[] colIndex, IntToDoubleFunction value) {
        Axis rowAxis = occupiedBy(rows, Arrays.stream(rowIndex, 0, count));
        Axis colAxis = occupiedBy(cols, Arrays.stream(colIndex, 0, count));
        Cells cells = new Cells(
                rowAxis.slots(),
                colAxis.slots(),
                count,
                cell -> rowAxis.slotOf(rowIndex[cell]),
                cell -> colAxis.slotOf(colIndex[cell]),
                cell -> cell);
        double[] values = new double[count];
        Arrays.setAll(values, position -> value.applyAsDouble(cells.userIndex(position)));
        return new Data(rowAxis, colAxis, cells, values, null, count, false, null, Schema.MATRIX);
    }

    public static Data ofSensing(Design design, double[] values) {
        return new Data(
                Axis.full(design.rows()),
                Axis.full(design.cols()),
                design,
                values.clone(),
                null,
                values.length,
                false,
                null,
                Schema.MATRIX);
    }

    public Data withLabels(List<String> rowLabels, List<String> colLabels) {
        return new Data(
                rows.withLabels(rowLabels),
                cols.withLabels(colLabels),
                design,
                values,
                weights,
                given,
                semidefinite,
                function,
                schema);
    }

    /** Takes values in the user's order, those of weight zero included. */
    public Data withValues(double[] userValues) {
        return new Data(
                rows, cols, design, design.inOwnOrder(userValues), weights, given, semidefinite, function, schema);
    }

    public Data withFunction(LossFunction newFunction) {
        return new Data(rows, cols, design, values, weights, given, semidefinite, newFunction, schema);
    }

    public Data withSchema(Schema newSchema) {
        return new Data(rows, cols, design, values, weights, given, semidefinite, function, newSchema);
    }

    /** Returns the cells at the positions that pass a test. */
    public Data keeping(IntPredicate test) {
        return regrouped(semidefinite, test);
    }

    /** Returns the cells of a completion problem. */
    public Cells cells() {
        return (Cells) design;
    }

    /** Takes weights in the user's order. A row whose every cell has weight zero is as empty as one with no cells. */
    public Data withWeights(double[] userWeights) {
        Data weighted = new Data(
                rows, cols, design, values, design.inOwnOrder(userWeights), given, semidefinite, function, schema);
        return Arrays.stream(userWeights).allMatch(weight -> weight > 0)
                ? weighted
                : weighted.keeping(weighted::counts);
    }

    /** Returns the same measurements of a positive semidefinite matrix, which must be square. */
    public Data asSemidefinite() {
        return regrouped(true, this::counts);
    }

    public Shape shape(int rank) {
        return new Shape(design.rows(), design.cols(), rank, semidefinite);
    }

    public boolean isConstant() {
        return Arrays.stream(values).allMatch(value -> value == values[0]);
    }

    /** Returns the position of the first value, in the user's order, that counts and passes a test. */
    public OptionalInt first(DoublePredicate test) {
        return IntStream.range(0, values.length)
                .filter(i -> test.test(values[i]) && counts(i))
                .reduce((a, b) -> design.userIndex(a) < design.userIndex(b) ? a : b);
    }

    /** Names a measurement for people. */
    public String place(int position) {
        return design instanceof Cells cells
                ? "the value at row " + rows.label(rows.indexOfSlot(cells.row(position))) + ", column "
                        + cols.label(cols.indexOfSlot(cells.col(position)))
                : "measurement " + position;
    }

    private boolean counts(int position) {
        return weights == null || weights[position] > 0;
    }

    /** Sorts the cells that count into slots anew. A semidefinite matrix has the same slots on both axes. */
    private Data regrouped(boolean asSemidefinite, IntPredicate test) {
        if (!(design instanceof Cells cells)) {
            return new Data(rows, cols, design, values, weights, given, asSemidefinite, function, schema);
        }
        int[] kept = IntStream.range(0, values.length).filter(test).toArray();
        int[] rowIndex =
                Arrays.stream(kept).map(i -> rows.indexOfSlot(cells.row(i))).toArray();
        int[] colIndex =
                Arrays.stream(kept).map(i -> cols.indexOfSlot(cells.col(i))).toArray();
        Axis rowAxis = rows.withSlotsOf(occupiedBy(
                rows.size(),
                IntStream.concat(IntStream.of(rowIndex), asSemidefinite ? IntStream.of(colIndex) : IntStream.empty())));
        Axis colAxis = cols.withSlotsOf(asSemidefinite ? rowAxis : occupiedBy(cols.size(), IntStream.of(colIndex)));
        Cells sorted = new Cells(
                rowAxis.slots(),
                colAxis.slots(),
                kept.length,
                i -> rowAxis.slotOf(rowIndex[i]),
                i -> colAxis.slotOf(colIndex[i]),
                i -> cells.userIndex(kept[i]));
        return new Data(
                rowAxis,
                colAxis,
                sorted,
                sorted.inOwnOrder(inUserOrder(values)),
                weights == null ? null : sorted.inOwnOrder(inUserOrder(weights)),
                given,
                asSemidefinite,
                function,
                schema);
    }

    private double[] inUserOrder(double[] own) {
        double[] users = new double[given];
        for (int position = 0; position < own.length; position++) {
            users[design.userIndex(position)] = own[position];
        }
        return users;
    }

    private static Axis occupiedBy(int size, IntStream indices) {
        BitSet seen = new BitSet();
        indices.forEach(seen::set);
        return new Axis(size, seen.stream().toArray(), null, 0);
    }
}
