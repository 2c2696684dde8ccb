package org.rankfit;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Finite;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.MatrixChecks;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.FunctionProblem;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.TimeSpec;
import org.rankfit.internal.model.Traits;
import org.rankfit.internal.model.Triplets;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.RankOneSensing;
import org.rankfit.internal.operator.Sensing;
import org.rankfit.spi.LinearOperator;
import org.rankfit.spi.Matrix;
import org.rankfit.spi.MatrixFunction;

/**
 * Measurements of an unknown matrix. A problem is immutable, so any number of fits may share it. Indices and values are
 * copied. Sensing matrices, which are large, are not, and must not change while the problem is in use.
 */
public final class Problem {

    private final Data data;

    private Problem(Data data) {
        this.data = data;
    }

    /** Returns a builder of a completion problem, which takes cells one by one under ids of your own. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Returns the problem of filling in a matrix from some of its cells. Indices count from 0. A cell that is listed
     * twice has been measured twice.
     */
    public static Problem completion(int rows, int cols, int[] rowIndex, int[] colIndex, double[] values) {
        return ofCells(rows, cols, rowIndex, colIndex, values.length, cell -> values[cell]);
    }

    /**
     * As {@link #completion(int, int, int[], int[], double[])}, from values in single precision. They are widened as the
     * problem copies them, so you need no array of doubles.
     */
    public static Problem completion(int rows, int cols, int[] rowIndex, int[] colIndex, float[] values) {
        return ofCells(rows, cols, rowIndex, colIndex, values.length, cell -> values[cell]);
    }

    /** Returns the completion problem of {@linkplain #asTable a table} in which NaN marks a gap. Its measurements count row by row. */
    public static Problem table(double[][] table) {
        int cols = table.length == 0 ? 0 : table[0].length;
        long known = Arrays.stream(table)
                .flatMapToDouble(Arrays::stream)
                .filter(value -> !Double.isNaN(value))
                .count();
        double[] values = new double[Heap.arrayLength(known, "the table")];
        int[] rowIndex = new int[values.length];
        int[] colIndex = new int[values.length];
        int cell = 0;
        for (int row = 0; row < table.length; row++) {
            Arguments.length("table[" + row + "]", table[row].length, cols, "columns");
            for (int col = 0; col < cols; col++) {
                double value = table[row][col];
                if (Double.isInfinite(value)) {
                    throw new IllegalArgumentException(
                            "table[" + row + "][" + col + "] is " + value + ", but must be finite, or NaN for a gap");
                }
                if (!Double.isNaN(value)) {
                    rowIndex[cell] = row;
                    colIndex[cell] = col;
                    values[cell++] = value;
                }
            }
        }
        return completion(table.length, cols, rowIndex, colIndex, values).asTable();
    }

    /** Returns the problem whose value i measures ⟨matrices[i], M⟩. Each matrix is given row by row. */
    public static Problem sensing(int rows, int cols, double[][] matrices, double[] values) {
        checkSensing(rows, cols, matrices.length, values);
        for (int i = 0; i < matrices.length; i++) {
            Arguments.length("matrices[" + i + "]", matrices[i].length, rows * cols, "cells");
            Finite.require("matrices[" + i + "]", matrices[i]);
        }
        return new Problem(Data.ofSensing(Sensing.of(rows, cols, matrices.clone()), values));
    }

    /**
     * Returns the sensing problem whose matrices are the rows of a backend's own matrix, which no fit copies. The
     * caller closes it after the last fit.
     *
     * @see org.rankfit.spi.Kernels#newMatrix
     */
    public static Problem sensing(int rows, int cols, Matrix matrices, double[] values) {
        checkSensing(rows, cols, matrices.rows(), values);
        Arguments.length("each sensing matrix", matrices.cols(), rows * cols, "cells");
        return new Problem(Data.ofSensing(Sensing.of(rows, cols, matrices), values));
    }

    /** Returns the problem whose values measure A(M), for an operator of your own. */
    public static Problem sensing(LinearOperator operator, double[] values) {
        checkSensing(operator.rows(), operator.cols(), operator.measurements(), values);
        return new Problem(Data.ofSensing(Sensing.of(operator), values));
    }

    /**
     * Returns the problem whose value i measures left[i]ᵀ · M · right[i]. The vectors are copied, and no matrix is
     * formed.
     */
    public static Problem rankOneSensing(double[][] left, double[][] right, double[] values) {
        Arguments.length("left", left.length, values.length, "values");
        Arguments.length("right", right.length, values.length, "values");
        checkMeasurements(Arguments.rectangle("left", left), Arguments.rectangle("right", right), values);
        return new Problem(Data.ofSensing(new RankOneSensing(left, right), values));
    }

    /**
     * Returns the problem of minimising a smooth function over matrices of low rank. Its fit takes no loss, has no
     * ridge unless one is set, and reports no residuals. The function is first called here, at zero.
     */
    public static Problem minimizing(int rows, int cols, MatrixFunction function) {
        MatrixChecks.shape(rows, cols);
        int cells = Heap.arrayLength((long) rows * cols, "a function of a " + rows + " x " + cols + " matrix");
        FunctionProblem posed = new FunctionProblem(function, cells);
        int[] rowIndex = IntStream.range(0, cells).map(cell -> cell / cols).toArray();
        int[] colIndex = IntStream.range(0, cells).map(cell -> cell % cols).toArray();
        return new Problem(
                Data.ofCells(rows, cols, rowIndex, colIndex, posed.guess()).withFunction(posed));
    }

    /**
     * Returns this problem with a weight w for each measurement. A loss of residuals sees √w·r, and a likelihood counts
     * the measurement w times. Zero leaves it out.
     */
    public Problem withWeights(double[] weights) {
        if (data.function() != null || data.weights() != null) {
            throw new IllegalArgumentException("this problem has its weights already");
        }
        Arguments.length("weights", weights.length, measurements(), "measurements");
        for (int i = 0; i < weights.length; i++) {
            if (!(weights[i] >= 0 && Double.isFinite(weights[i]))) {
                Arguments.notNegative("weights[" + i + "]", weights[i]);
            }
        }
        if (Sizes.max(weights) == 0) {
            throw new IllegalArgumentException("every weight is zero");
        }
        return new Problem(data.withWeights(weights));
    }

    /** Returns this problem with a positive semidefinite unknown, M = X Xᵀ. Row i and column i are the same thing. */
    public Problem asPositiveSemidefinite() {
        if (rows() != cols()) {
            throw new IllegalArgumentException(
                    "a positive semidefinite matrix must be square, but this one is " + rows() + " x " + cols());
        }
        return new Problem(data.asSemidefinite());
    }

    /**
     * Returns this problem with each column as a thing of its own, whose {@linkplain ColumnKind kind} and limits are found
     * from its values. Otherwise all the cells are of one kind.
     */
    public Problem asTable() {
        return new Problem(data.withSchema(data.schema().asTable()));
    }

    /** Returns this problem as a table in which one column's kind is given. A category needs {@link #withCategory}. */
    public Problem withColumn(int col, ColumnKind kind) {
        if (kind == ColumnKind.CATEGORY) {
            throw new IllegalArgumentException("a category needs the names of its levels; use withCategory");
        }
        return declaring(col, Column.of(Kind.valueOf(kind.name())));
    }

    /** Returns this problem as a table in which one column is a category. Its values are indices into the levels. */
    public Problem withCategory(int col, List<String> levels) {
        if (levels.isEmpty()
                || Set.copyOf(levels).size() < levels.size()
                || levels.stream().anyMatch(level -> level.endsWith("\0"))) {
            throw new IllegalArgumentException("the levels of column " + col
                    + " must be one or more distinct names, of which none ends in a NUL character");
        }
        return declaring(col, Column.category(levels));
    }

    /**
     * Returns this problem with its rows or its columns as moments in time. Gaps are then filled from the moments around
     * them too, and the fit can {@linkplain Fit#time forecast}.
     */
    public Problem withTime(Time time) {
        if (!(data.design() instanceof Cells) || data.function() != null) {
            throw new IllegalArgumentException("only measured cells can have a time");
        }
        TimeSpec spec = time.spec();
        double[] times = spec.times();
        if (times != null) {
            Arguments.length(
                    "times", times.length, spec.ofRows() ? rows() : cols(), spec.ofRows() ? "rows" : "columns");
        }
        return new Problem(data.withSchema(data.schema().with(spec)));
    }

    /** Returns this problem with a distinct name for each row and each column, in place of its index. */
    public Problem withLabels(List<String> rowLabels, List<String> colLabels) {
        Arguments.length("rowLabels", rowLabels.size(), rows(), "rows");
        Arguments.length("colLabels", colLabels.size(), cols(), "columns");
        return new Problem(data.withLabels(rowLabels, colLabels));
    }

    /**
     * Returns this problem with its cells as clicks, plays or purchases, and every absent cell as a weak negative. A
     * value is a count, which raises the confidence in its cell. Repeats of a cell add up, and 0 is as good as absent.
     */
    public Problem asImplicit() {
        return changing(Traits::asImplicit);
    }

    /** Returns this problem with an unknown U Vᵀ in which no entry of U or V is negative. It has no offsets. */
    public Problem asNonnegative() {
        return changing(Traits::asNonnegative);
    }

    /** Returns this problem with features of its rows. An id that has features and no cells is predicted from them. */
    public Problem withRowFeatures(Features features) {
        return changing(traits -> traits.withRowFeatures(features.table()));
    }

    /** As {@link #withRowFeatures}, for the columns, which are then all of one kind. */
    public Problem withColFeatures(Features features) {
        return changing(traits -> traits.withColFeatures(features.table()));
    }

    /** Returns the number of rows of the unknown matrix. */
    public int rows() {
        return data.rows().size();
    }

    /** Returns the number of columns of the unknown matrix. */
    public int cols() {
        return data.cols().size();
    }

    /** Returns the number of measurements. */
    public int measurements() {
        return data.given();
    }

    Data data() {
        return data;
    }

    private Problem changing(UnaryOperator<Traits> change) {
        if (!(data.design() instanceof Cells) || data.function() != null) {
            throw new IllegalArgumentException(
                    "clicks, features and nonnegative factors need a problem of measured cells");
        }
        return new Problem(
                data.withSchema(data.schema().with(change.apply(data.schema().traits()))));
    }

    private Problem declaring(int col, Column column) {
        if (!(data.design() instanceof Cells) || data.function() != null) {
            throw new IllegalArgumentException("only the columns of measured cells have kinds");
        }
        return new Problem(data.withSchema(data.schema().with(Arguments.index("col", col, cols()), column)));
    }

    private static Problem ofCells(
            int rows, int cols, int[] rowIndex, int[] colIndex, int count, IntToDoubleFunction value) {
        MatrixChecks.shape(rows, cols);
        Arguments.measurements(count, value);
        Arguments.length("rowIndex", rowIndex.length, count, "values");
        Arguments.length("colIndex", colIndex.length, count, "values");
        Arguments.indices("rowIndex", rowIndex, rows);
        Arguments.indices("colIndex", colIndex, cols);
        return new Problem(Data.ofCells(rows, cols, count, rowIndex, colIndex, value));
    }

    private static void checkMeasurements(int rows, int cols, double[] values) {
        MatrixChecks.shape(rows, cols);
        Arguments.measurements(values.length, i -> values[i]);
    }

    private static void checkSensing(int rows, int cols, int measurements, double[] values) {
        checkMeasurements(rows, cols, values);
        Heap.arrayLength((long) rows * cols, "sensing a " + rows + " x " + cols + " matrix");
        Arguments.length("values", values.length, measurements, "measurements in the operator");
    }

    /**
     * Gathers the cells of a completion problem, on one thread at a time. Ids become the problem's labels, and a number
     * is the same id as its decimal text. Rows and columns are numbered from 0 as their ids first appear, so an id is no
     * index: ask the fit {@linkplain Fit#predict(long, long) by ids}.
     */
    public static final class Builder {
        private final Triplets cells = new Triplets();

        private Builder() {}

        /** Adds a measurement. A cell that is added twice has been measured twice. Leave gaps out. */
        public Builder add(String rowId, String colId, double value) {
            Objects.requireNonNull(rowId, "rowId");
            Objects.requireNonNull(colId, "colId");
            if (!Double.isFinite(value)) {
                throw new IllegalArgumentException("the value at row " + rowId + ", column " + colId + " is " + value
                        + ", but must be finite; leave a gap out");
            }
            cells.add(rowId, colId, value);
            return this;
        }

        /** Adds a measurement under two numbers. */
        public Builder add(long rowId, long colId, double value) {
            return add(Long.toString(rowId), Long.toString(colId), value);
        }

        /** Adds a measurement under a name and a number. */
        public Builder add(String rowId, long colId, double value) {
            return add(rowId, Long.toString(colId), value);
        }

        /** Adds a measurement under a number and a name. */
        public Builder add(long rowId, String colId, double value) {
            return add(Long.toString(rowId), colId, value);
        }

        /** Returns the problem of the cells so far. Later cells do not change it. */
        public Problem build() {
            Arguments.someMeasurements(cells.count());
            return new Problem(cells.data());
        }
    }
}
