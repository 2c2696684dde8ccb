package org.rankfit.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.RowEstimate;
import org.rankfit.TimeFit;
import org.rankfit.formats.Measurements;

/** Finds the rows of a file that come after a model's last moment, and estimates them together. */
final class LaterRows {
    private LaterRows() {}

    /**
     * Returns their estimates, by row.
     *
     * @param inModel puts a row of the file into the model's columns
     */
    static Map<Integer, RowEstimate> of(
            Fit fit, Measurements data, UnaryOperator<double[]> inModel, Consumer<String> warn) {
        TimeFit time = fit.time().filter(TimeFit::ofRows).orElse(null);
        if (time == null) {
            return Map.of();
        }
        double[] times = new TimeLabels(fit, time).timesOf(data.rowLabels()).orElse(new double[0]);
        int[] later = IntStream.range(0, times.length)
                .filter(row -> times[row] > time.end())
                .toArray();
        if (later.length < data.rows()) {
            warn.accept((data.rows() - later.length) + " of the rows are estimated without time, each on its own, since"
                    + " their labels are not "
                    + (times.length == 0
                            ? "times that are spelt as the model's are."
                            : "after the model's last moment."));
        }
        if (later.length == 0) {
            return Map.of();
        }
        IntFunction<double[]> reader = data.rowsWithGaps();
        double[][] rows = IntStream.range(0, data.rows()).mapToObj(reader).toArray(double[][]::new);
        List<RowEstimate> estimates = time.estimateRows(
                IntStream.of(later).mapToDouble(row -> times[row]).toArray(),
                IntStream.of(later).mapToObj(row -> inModel.apply(rows[row])).toArray(double[][]::new));
        Map<Integer, RowEstimate> byRow = new HashMap<>();
        IntStream.range(0, later.length).forEach(i -> byRow.put(later[i], estimates.get(i)));
        return byRow;
    }
}
