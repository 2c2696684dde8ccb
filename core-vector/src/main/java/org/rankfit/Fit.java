package org.rankfit;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.Timeline;
import org.rankfit.internal.predict.Intervals;
import org.rankfit.internal.predict.NewClickRows;
import org.rankfit.internal.predict.NewNonnegativeRows;
import org.rankfit.internal.predict.NewRow;
import org.rankfit.internal.predict.NewRows;
import org.rankfit.internal.predict.OutliersByRow;
import org.rankfit.internal.predict.Predictions;
import org.rankfit.internal.predict.Similarity;
import org.rankfit.internal.predict.TopLists;
import org.rankfit.internal.store.ModelFile;
import org.rankfit.io.WholeFile;
import org.rankfit.spi.Kernels;

/**
 * A recovered matrix, and the account of how it was found. It is immutable and thread-safe.
 *
 * <p>A row without measurements, or with an unknown label, is predicted as the mean of the measured rows' estimates,
 * and likewise a column. {@link #knows} tells such cells from the rest.
 */
public final class Fit {

    private final Result result;
    private final Model model;
    private final Report report;
    private final Axis rows;
    private final Axis cols;
    private final Predictions predictions;
    private @Nullable OutliersByRow outliersByRow;
    private @Nullable Intervals intervals;
    private @Nullable Function<double[], NewRow> newRows;
    private @Nullable Similarities similarRows;
    private @Nullable Similarities similarCols;
    private volatile @Nullable TopLists topLists;

    Fit(Result result) {
        this.result = result;
        model = result.model();
        report = result.report();
        rows = model.rows().axis();
        cols = model.cols().axis();
        predictions = new Predictions(model);
    }

    /**
     * Reads a fit that {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read, is damaged, or comes from a newer version
     */
    public static Fit load(Path path) throws IOException {
        return new Fit(ModelFile.read(path));
    }

    /** Writes the fit as an .npz file, whole or not at all. */
    public void save(Path path) throws IOException {
        WholeFile.write(path, this::save);
    }

    /** Writes the fit as an .npz file to a stream, and closes it. */
    public void save(OutputStream out) throws IOException {
        ModelFile.write(result, out);
    }

    /** Returns the estimate of one cell: a probability for binary data, a rate for counts, and a level's index for a category. */
    public double predict(int row, int col) {
        return predictions.at(Arguments.index("row", row, rows()), Arguments.index("col", col, cols()));
    }

    /**
     * Sets {@code out[i]} to the estimate of the cell at {@code rowIndex[i]} and {@code colIndex[i]}, with the bits of
     * {@link #predict(int, int)}. It allocates nothing, and under the probit loss nothing once the JVM has compiled it.
     */
    public void predict(int[] rowIndex, int[] colIndex, double[] out) {
        Arguments.length("colIndex", colIndex.length, rowIndex.length, "in rowIndex");
        Arguments.length("out", out.length, rowIndex.length, "in rowIndex");
        Arguments.indices("rowIndex", rowIndex, rows());
        Arguments.indices("colIndex", colIndex, cols());
        predictions.at(rowIndex, colIndex, out);
    }

    /** Returns the estimate of one cell, by its labels. */
    public double predict(String rowLabel, String colLabel) {
        return predictions.at(rows.indexOf(rowLabel), cols.indexOf(colLabel));
    }

    /**
     * Returns the estimate of one cell, by the ids that {@link Problem.Builder} was given. Cast ids of type {@code int}
     * to {@code long}, since two ints are taken as indices.
     */
    public double predict(long rowId, long colId) {
        return predict(Long.toString(rowId), Long.toString(colId));
    }

    /** Returns the estimate of one cell, by a name and a number. */
    public double predict(String rowId, long colId) {
        return predict(rowId, Long.toString(colId));
    }

    /** Returns the estimate of one cell, by a number and a name. */
    public double predict(long rowId, String colId) {
        return predict(Long.toString(rowId), colId);
    }

    /** Returns the index of the row with a label, or −1 if there is none. */
    public int rowIndex(String id) {
        return rows.indexOf(id);
    }

    /** Returns the index of the row whose label is a number, or −1 if there is none. */
    public int rowIndex(long id) {
        return rowIndex(Long.toString(id));
    }

    /** Returns the index of the column with a label, or −1 if there is none. */
    public int colIndex(String id) {
        return cols.indexOf(id);
    }

    /** Returns the index of the column whose label is a number, or −1 if there is none. */
    public int colIndex(long id) {
        return colIndex(Long.toString(id));
    }

    /**
     * Returns what to write into a gap. It is the {@linkplain #predict(int, int) estimate}, except that a matrix of −1
     * and 1 is filled between those and not with probabilities.
     */
    public double fill(int row, int col) {
        return model.asMeasured(colSlot(col), predict(row, col));
    }

    /** Returns the estimate of every cell of a row. */
    public double[] predictRow(int row) {
        Arguments.index("row", row, rows());
        return IntStream.range(0, cols())
                .mapToDouble(col -> predictions.at(row, col))
                .toArray();
    }

    /**
     * Returns the range that a new measurement of a cell falls in, with a probability such as 0.9. It is wider where
     * the row or the column is thin, noisy or unknown.
     *
     * @throws IllegalArgumentException if the data were binary, or not measurements of single cells
     */
    public Interval interval(int row, int col, double level) {
        return intervalAt(Arguments.index("row", row, rows()), Arguments.index("col", col, cols()), level);
    }

    /** Returns the {@linkplain #interval(int, int, double) interval} of a cell, by its labels. */
    public Interval interval(String rowLabel, String colLabel, double level) {
        return intervalAt(rows.indexOf(rowLabel), cols.indexOf(colLabel), level);
    }

    /**
     * Returns the estimate of every cell of a new row, from a value or NaN for each column. Outliers among the values
     * do not bend it, and the fit does not change.
     */
    public double[] transform(double[] values) {
        return estimateRow(values).estimates();
    }

    /** As {@link #transform}, with the new row's fills, intervals, outliers and factor too. */
    public RowEstimate estimateRow(double[] values) {
        return rowEstimate(values, newRow(values));
    }

    /** Returns what the fit has learned of time, if the problem {@linkplain Problem#withTime had any} and it was used. */
    public Optional<TimeFit> time() {
        return Optional.ofNullable(model.timeline()).map(timeline -> new TimeFit(this, timeline));
    }

    RowEstimate rowEstimate(double[] values, NewRow row) {
        return new RowEstimate(model, this::intervals, topLists(), values.clone(), row);
    }

    NewRow newRow(double[] values) {
        Arguments.length("values", values.length, cols(), "columns");
        for (int col = 0; col < values.length; col++) {
            if (Double.isInfinite(values[col])) {
                throw new IllegalArgumentException(
                        "values[" + col + "] is " + values[col] + ", but must be finite, or NaN for a gap");
            }
        }
        double[] bySlot = IntStream.range(0, cols.slots())
                .mapToDouble(slot -> values[cols.indexOfSlot(slot)])
                .toArray();
        return newRows().apply(bySlot);
    }

    /** Returns the columns with a row's highest estimates, best first, up to so many. */
    public int[] bestCols(int row, int count) {
        return bestCols(row, count, col -> true);
    }

    /**
     * Returns the best of the columns that pass a test, such as those that the row has not rated. Empty columns never
     * count.
     */
    public int[] bestCols(int row, int count, IntPredicate allowed) {
        return topLists().of(rowSlot(row), Arguments.atLeast("the number of columns", count, 0), allowed);
    }

    /**
     * Returns the {@linkplain #bestCols(int, int, IntPredicate) best columns} of many rows, at the speed of a matrix
     * product. No thread outlives the call.
     *
     * @param allowed gives each row the test of its columns; it is called from all the threads
     * @param threads how many to use, the caller's included
     */
    public int[][] bestCols(int[] rowIndex, int count, IntFunction<IntPredicate> allowed, int threads) {
        Arguments.indices("rowIndex", rowIndex, rows());
        Arguments.atLeast("the number of columns", count, 0);
        try (Workers workers = workers(threads)) {
            int[] slots = Arrays.stream(rowIndex).map(rows::slotOf).toArray();
            return topLists().of(slots, count, i -> allowed.apply(rowIndex[i]), workers);
        }
    }

    /** Returns how alike the columns are. The first call prepares it, at about the cost of a sweep. */
    public synchronized Similarities similarCols() {
        if (similarCols == null) {
            similarCols = new Similarities(
                    new Similarity(result, false, Backend.auto().kernels()), cols());
        }
        return similarCols;
    }

    /** Returns how alike the rows are. */
    public synchronized Similarities similarRows() {
        if (similarRows == null) {
            similarRows =
                    new Similarities(new Similarity(result, true, Backend.auto().kernels()), rows());
        }
        return similarRows;
    }

    /**
     * Returns a row of the sparse part of robust PCA, whose low-rank part is the estimate. It is value less estimate at
     * each of the {@link #outliers}, and zero elsewhere.
     */
    public double[] sparseRow(int row) {
        double[] sparse = new double[cols()];
        outliersByRow().scatter(Arguments.index("row", row, rows()), sparse);
        return sparse;
    }

    /** Returns whether both the row and the column had measurements or features. A moment in {@link #time} needs none. */
    public boolean knows(int row, int col) {
        return Math.min(rowSlot(row), colSlot(col)) >= 0 || model.inTime(row, col) != null;
    }

    /** Returns whether both labels are known and had measurements or features. */
    public boolean knows(String rowLabel, String colLabel) {
        return Math.min(rows.slotOf(rowLabel), cols.slotOf(colLabel)) >= 0
                || model.inTime(rows.indexOf(rowLabel), cols.indexOf(colLabel)) != null;
    }

    /** Returns a copy of U, where the estimate is U Vᵀ before any link or limit. Offsets add two columns beyond the rank, and features may add more behind those. */
    public double[][] leftFactor() {
        return factor(model.rows());
    }

    /** Returns a copy of V, which has as many columns as {@link #leftFactor}. */
    public double[][] rightFactor() {
        return factor(model.cols());
    }

    /** Returns a category's row of V for each of its levels, of which {@link #rightFactor} has only the first. */
    public double[][] levelFactors(int col) {
        return IntStream.range(0, levels(col).size())
                .mapToObj(level -> model.entries().row(model.columns().first(colSlot(col)) + level))
                .toArray(double[][]::new);
    }

    /** Returns the number of rows: the problem's, and after them any that only its features name. */
    public int rows() {
        return rows.size();
    }

    /** Returns the number of columns: the problem's, and after them any that only its features name. */
    public int cols() {
        return cols.size();
    }

    /** Returns the rows' labels, which are their indices unless the problem named them. */
    public List<String> rowLabels() {
        return rows.labels();
    }

    /** Returns the columns' labels, which are their indices unless the problem named them. */
    public List<String> colLabels() {
        return cols.labels();
    }

    /** Returns whether each column has a kind, limits and a typical error of its own. Those of a matrix share theirs. */
    public boolean isTable() {
        return !model.columns().isShared();
    }

    /** Returns the kind that a column was fitted as. The columns of a matrix all have the same. */
    public ColumnKind columnKind(int col) {
        return ColumnKind.valueOf(model.columns().get(colSlot(col)).kind().name());
    }

    /** Returns the names of a category's levels, which its values and estimates are indices into. Others have none. */
    public List<String> levels(int col) {
        return model.columns().get(colSlot(col)).levels();
    }

    /** Returns the range that a column's fills stay in. An end without a limit is infinite. */
    public Interval limits(int col) {
        Column column = model.columns().get(colSlot(col));
        return Interval.of(new double[] {column.low(), column.high()});
    }

    /** Returns the typical error of a new measurement of a column, in its own units. A matrix has {@link #noiseScale}. */
    public double typicalError(int col) {
        int slot = colSlot(col);
        return slot < 0 || report.colErrors().length == 0 ? noiseScale() : report.colErrors()[slot];
    }

    /** Returns the number of measurements that were fitted. */
    public int measurements() {
        return report.measurements();
    }

    /** Returns the rank, without any offsets. */
    public int rank() {
        return report.rank();
    }

    /** Returns how many components are large enough to change a prediction. */
    public int effectiveRank() {
        return report.effectiveRank();
    }

    /** Returns the components' singular values, largest first. */
    public double[] singularValues() {
        return report.singularValues().clone();
    }

    /** Returns the name of the loss that was used. */
    public String loss() {
        return result.criterion().loss().kind().label();
    }

    /** Returns whether the cells were {@linkplain Problem#asImplicit clicks}. Estimates are then scores to rank by. */
    public boolean isImplicit() {
        return result.clicks() != null;
    }

    /** Returns whether both factors were {@linkplain Problem#asNonnegative kept at 0 or above}. */
    public boolean isNonnegative() {
        return result.nonnegative();
    }

    /** Returns the name of the backend that was used. */
    public String backend() {
        return report.backend();
    }

    /** Returns whether the stopping rule was met. If not, {@link #warnings} says why. */
    public boolean converged() {
        return report.converged();
    }

    /** Returns the solver's steps over all stages of the last fit, without those of any search. */
    public int iterations() {
        return report.iterations();
    }

    /** Returns the final value of the loss, summed over the measurements, plus the ridge's term. */
    public double objective() {
        return report.objective();
    }

    /** Returns the root mean square of the residuals, outliers included. */
    public double trainRmse() {
        return report.trainRmse();
    }

    /** Returns the typical error of a new measurement, from the median, so that outliers do not count. */
    public double noiseScale() {
        return report.noiseScale();
    }

    /** Returns the measurements that the noise does not explain, the most surprising first. */
    public List<Outlier> outliers() {
        return Outlier.listOf(result.outliers());
    }

    /** Returns each setting as asked for and as used. */
    public List<Choice> choices() {
        return report.decisions().stream().map(Choice::new).toList();
    }

    /** Returns the models that were tried before this one was chosen, in order. */
    public List<Trial> trials() {
        return report.trials().stream().map(Trial::new).toList();
    }

    /**
     * Returns the noise as the fit learned it: up to 4,000 evenly spaced quantiles of its errors on measurements that
     * it had not seen, as they would be in a typical row and column.
     */
    public double[] noiseQuantiles() {
        return result.uncertainty().surprises().clone();
    }

    /** Returns sentences on what the fit could not do, or the data cannot determine. */
    public List<String> warnings() {
        return report.warnings();
    }

    /** Returns a few lines for people: how the fit ended, each choice, and the first outliers. */
    public String summary() {
        return Summary.of(result);
    }

    @Override
    public String toString() {
        return Summary.headline(result);
    }

    Result result() {
        return result;
    }

    private Interval intervalAt(int row, int col, double level) {
        Arguments.level(level);
        Timeline timeline = model.timeline();
        return Interval.of(
                timeline != null && timeline.covers(row, col)
                        ? Intervals.inTime(timeline, timeline.at(row, col), level)
                        : intervals().at(rows.slotOf(row), cols.slotOf(col), level));
    }

    private synchronized Intervals intervals() {
        if (intervals == null) {
            intervals = new Intervals(result, Backend.scalar().kernels());
        }
        return intervals;
    }

    private synchronized Function<double[], NewRow> newRows() {
        if (newRows == null) {
            Kernels kernels = Backend.auto().kernels();
            newRows = isImplicit()
                    ? new NewClickRows(result, kernels)::estimate
                    : isNonnegative()
                            ? new NewNonnegativeRows(result, kernels)::estimate
                            : new NewRows(result, kernels)::estimate;
        }
        return newRows;
    }

    /** Threads that serve lists must not wait on a lock, and it does no harm if two of them each make one. */
    private TopLists topLists() {
        TopLists lists = topLists;
        if (lists == null) {
            lists = new TopLists(model, Backend.auto().kernels());
            topLists = lists;
        }
        return lists;
    }

    static Workers workers(int threads) {
        return Workers.interruptible(Arguments.atLeast("the number of threads", threads, 1));
    }

    private synchronized OutliersByRow outliersByRow() {
        if (outliersByRow == null) {
            outliersByRow = new OutliersByRow(result.outliers());
        }
        return outliersByRow;
    }

    private int rowSlot(int row) {
        return rows.slotOf(Arguments.index("row", row, rows()));
    }

    private int colSlot(int col) {
        return cols.slotOf(Arguments.index("col", col, cols()));
    }

    private static double[][] factor(Side side) {
        Axis axis = side.axis();
        return IntStream.range(0, axis.size())
                .mapToObj(index -> side.row(axis.slotOf(index)))
                .toArray(double[][]::new);
    }
}
