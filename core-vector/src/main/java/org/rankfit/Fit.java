package org.rankfit;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.store.ModelFile;
import org.rankfit.internal.store.WholeFile;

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
    private @Nullable Map<Integer, List<Integer>> outliersByRow;

    Fit(Result result) {
        this.result = result;
        model = result.model();
        report = result.report();
        rows = model.rows().axis();
        cols = model.cols().axis();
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

    /** Returns the estimate of one cell: a probability for binary data, and a rate for counts. */
    public double predict(int row, int col) {
        return model.predict(rowSlot(row), colSlot(col));
    }

    /** Returns the estimate of one cell, by its labels. */
    public double predict(String rowLabel, String colLabel) {
        return model.predict(rows.slotOf(rowLabel), cols.slotOf(colLabel));
    }

    /** Returns the estimate of every cell of a row. */
    public double[] predictRow(int row) {
        int slot = rowSlot(row);
        return IntStream.range(0, cols())
                .mapToDouble(col -> model.predict(slot, cols.slotOf(col)))
                .toArray();
    }

    /**
     * Returns a row of the sparse part of robust PCA, whose low-rank part is the estimate. It is value less estimate at
     * each of the {@link #outliers}, and zero elsewhere.
     */
    public double[] sparseRow(int row) {
        double[] sparse = new double[cols()];
        Outliers outliers = result.outliers();
        for (int i : outliersByRow().getOrDefault(Arguments.index("row", row, rows()), List.of())) {
            sparse[outliers.col()[i]] = outliers.value()[i] - outliers.expected()[i];
        }
        return sparse;
    }

    /** Returns whether both the row and the column had measurements. */
    public boolean knows(int row, int col) {
        return Math.min(rowSlot(row), colSlot(col)) >= 0;
    }

    /** Returns whether both labels are known and had measurements. */
    public boolean knows(String rowLabel, String colLabel) {
        return Math.min(rows.slotOf(rowLabel), cols.slotOf(colLabel)) >= 0;
    }

    /** Returns a copy of U, where the estimate is U Vᵀ before any link. */
    public double[][] leftFactor() {
        return factor(model.rows());
    }

    /** Returns a copy of V, where the estimate is U Vᵀ before any link. */
    public double[][] rightFactor() {
        return factor(model.cols());
    }

    /** Returns the number of rows. */
    public int rows() {
        return rows.size();
    }

    /** Returns the number of columns. */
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

    /** Returns the number of measurements that were fitted. */
    public int measurements() {
        return report.measurements();
    }

    /** Returns the rank. */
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

    /** Returns the name of the backend that was used. */
    public String backend() {
        return report.backend();
    }

    /** Returns whether the stopping rule was met. If not, {@link #warnings} says why. */
    public boolean converged() {
        return report.converged();
    }

    /** Returns the solver's steps over all stages. */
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
        return IntStream.range(0, result.outliers().size())
                .mapToObj(i -> new Outlier(result.outliers(), i))
                .toList();
    }

    /** Returns each setting as asked for and as used. */
    public List<Choice> choices() {
        return report.decisions().stream().map(Choice::new).toList();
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

    private synchronized Map<Integer, List<Integer>> outliersByRow() {
        if (outliersByRow == null) {
            Outliers outliers = result.outliers();
            outliersByRow =
                    IntStream.range(0, outliers.size()).boxed().collect(Collectors.groupingBy(i -> outliers.row()[i]));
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
