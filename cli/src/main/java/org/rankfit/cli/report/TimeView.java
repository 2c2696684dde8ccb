package org.rankfit.cli.report;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rankfit.ColumnKind;
import org.rankfit.Fit;
import org.rankfit.Interval;
import org.rankfit.Outlier;
import org.rankfit.TimeFit;
import org.rankfit.cli.page.Chart;
import org.rankfit.cli.page.TimeChart;
import org.rankfit.cli.page.Trace;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.Moments;

/** The series of a fit that uses time. A line is a row or a column, and a moment is a line's place in time. */
public final class TimeView {

    private static final int BAND_PERCENT = 90;

    private final Fit fit;
    private final boolean ofRows;
    private final Measurements cells;
    private final int[] series;
    private final int[] lineAt;
    private final int[] momentOf;
    private final TimeChart.Clock clock;
    private final List<Outlier> outliers;

    public TimeView(Fit fit, TimeFit time, Measurements cells) {
        this.fit = fit;
        this.cells = cells;
        ofRows = time.ofRows();
        series = Arrays.stream(time.series())
                .filter(index -> !ofRows || fit.columnKind(index) != ColumnKind.CATEGORY)
                .toArray();
        outliers = fit.outliers().stream().filter(each -> placeOf(each) >= 0).toList();

        List<String> labels = ofRows ? fit.rowLabels() : fit.colLabels();
        Optional<Moments> moments = Moments.of(labels);
        double[] times = moments.map(Moments::times)
                .orElseGet(
                        () -> IntStream.range(0, labels.size()).asDoubleStream().toArray());
        lineAt = IntStream.range(0, times.length)
                .boxed()
                .sorted(Comparator.comparingDouble(line -> times[line]))
                .mapToInt(line -> line)
                .toArray();
        momentOf = new int[lineAt.length];
        IntStream.range(0, lineAt.length).forEach(moment -> momentOf[lineAt[moment]] = moment);
        clock = new TimeChart.Clock(
                Arrays.stream(lineAt).mapToObj(labels::get).toList(),
                Arrays.stream(lineAt).mapToDouble(line -> times[line]).toArray(),
                time.step(),
                unitOf(moments.map(read -> read.duration(time.step())).orElse("1")));
    }

    /** Opens on the series of the most surprising outlier. */
    public Chart chart() {
        double[][] values = values();
        Map<Integer, List<Outlier>> byPlace = outliers.stream().collect(Collectors.groupingBy(this::placeOf));
        return new TimeChart(
                clock,
                BAND_PERCENT + "%",
                series.length,
                outliers.isEmpty() ? 0 : placeOf(outliers.get(0)),
                place -> trace(series[place], values[place], byPlace.getOrDefault(place, List.of())));
    }

    public String caption() {
        int others = (ofRows ? fit.cols() : fit.rows()) - series.length;
        return "A new measurement falls within a fill's band with a probability of " + BAND_PERCENT
                + "%. A red line ties a flagged value to what was expected. The strip at the foot"
                + " marks every gap, at any zoom."
                + (others == 0 ? "" : " Not listed: " + others + " that are categories, or empty.");
    }

    /** Returns the link to an outlier, unless it lies in none of the series. */
    public Optional<String> addressOf(Outlier outlier) {
        int place = placeOf(outlier);
        return place < 0 ? Optional.empty() : Optional.of(TimeChart.address(place, momentOf(outlier)));
    }

    private double[][] values() {
        double[][] values = new double[series.length][lineAt.length];
        Arrays.stream(values).forEach(each -> Arrays.fill(each, Double.NaN));
        int[] lines = ofRows ? cells.rowIndex() : cells.colIndex();
        int[] owners = ofRows ? cells.colIndex() : cells.rowIndex();
        int[] places = IntStream.range(0, ofRows ? fit.cols() : fit.rows())
                .map(index -> Arrays.binarySearch(series, index))
                .toArray();
        for (int i = 0; i < cells.count(); i++) {
            if (places[owners[i]] >= 0) {
                values[places[owners[i]]][momentOf[lines[i]]] = cells.values()[i];
            }
        }
        return values;
    }

    private Trace trace(int index, double[] values, List<Outlier> itsOutliers) {
        BitSet flagged = new BitSet();
        for (Outlier outlier : itsOutliers) {
            // Of a cell that was measured twice, the flagged value is the one to see.
            values[momentOf(outlier)] = outlier.value();
            flagged.set(momentOf(outlier));
        }
        return new Trace(
                (ofRows ? fit.colLabels() : fit.rowLabels()).get(index),
                values,
                flagged,
                moment -> ofRows ? fill(lineAt[moment], index) : fill(index, lineAt[moment]));
    }

    private Trace.Fill fill(int row, int col) {
        Interval band = fit.interval(row, col, BAND_PERCENT / 100.0);
        return new Trace.Fill(fit.fill(row, col), band.lower(), band.upper());
    }

    private int placeOf(Outlier outlier) {
        return Arrays.binarySearch(series, ofRows ? outlier.col() : outlier.row());
    }

    private int momentOf(Outlier outlier) {
        return momentOf[ofRows ? outlier.row() : outlier.col()];
    }

    /** Takes a step as {@link Moments#duration} spells it. */
    private static TimeChart.Unit unitOf(String step) {
        if (!step.startsWith("P")) {
            return TimeChart.Unit.NUMBER;
        }
        return step.matches("P\\d+[YM].*") ? TimeChart.Unit.MONTH : TimeChart.Unit.SECOND;
    }
}
