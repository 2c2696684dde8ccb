package org.rankfit.cli.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.rankfit.ColumnKind;
import org.rankfit.Fit;
import org.rankfit.Outlier;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.Chart;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Series;
import org.rankfit.cli.page.Table;
import org.rankfit.cli.page.Text;
import org.rankfit.formats.Measurements;

/** The outliers of a fit that has some: as a table, and among the measurements around them. */
public final class OutlierViews {

    /** So many neighbours on either side show a row's shape, and still leave room between the points. */
    private static final int NEIGHBOURS = 40;

    private static final int MOST_POINTS = 1500;
    private static final int DIGITS = 4;
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,9}");

    private final Fit fit;
    private final List<Outlier> outliers;
    private final Function<Outlier, Optional<String>> addresses;

    /** Takes what gives an outlier the address of a closer look, if it has one. */
    public OutlierViews(Fit fit, List<Outlier> outliers, Function<Outlier, Optional<String>> addresses) {
        this.addresses = addresses;
        this.fit = fit;
        this.outliers = outliers;
    }

    /** Lists the outliers of these places in the order of surprise, as far as there are any. */
    public Table table(int from, int to) {
        boolean cells = outliers.get(0).row() >= 0;
        List<String> header = new ArrayList<>(cells ? List.of("Row", "Column") : List.of("Measurement"));
        header.addAll(List.of("Value", "Expected", "Score"));
        Table table = new Table(header);
        outliers.stream().limit(to).skip(from).forEach(outlier -> {
            List<Object> row = new ArrayList<>(
                    cells
                            ? List.of(
                                    fit.rowLabels().get(outlier.row()),
                                    fit.colLabels().get(outlier.col()))
                            : List.of(outlier.measurement()));
            addresses.apply(outlier).ifPresent(address -> row.replaceAll(label -> Table.link(label, address)));
            row.addAll(List.of(
                    shown(outlier.col(), outlier.value()), shown(outlier.col(), outlier.expected()), outlier.score()));
            table.row(row);
        });
        return table;
    }

    /** Draws the values against their estimates, in the column of the most surprising outlier that is a number. */
    public Optional<Chart> worstColumn(Measurements cells) {
        return outliers.stream()
                .map(Outlier::col)
                .filter(col -> fit.levels(col).isEmpty())
                .findFirst()
                .map(col -> {
                    boolean logs = fit.columnKind(col) == ColumnKind.LOG;
                    Function<String, Axis> axis = logs ? Axis::log : Axis::linear;
                    return addPoints(
                            new LineChart(
                                    "Column " + fit.colLabels().get(col), axis.apply("estimate"), axis.apply("value")),
                            cells.values(),
                            i -> cells.colIndex()[i] == col,
                            i -> fit.predict(cells.rowIndex()[i], col));
                });
    }

    private Object shown(int col, double value) {
        return col < 0 || fit.levels(col).isEmpty()
                ? Text.number(value, DIGITS)
                : fit.levels(col).get((int) value);
    }

    /** Draws the row of the most surprising outlier, in the columns around it. */
    public Chart worstRow(Measurements cells) {
        int row = outliers.get(0).row();
        int first = Math.max(0, outliers.get(0).col() - NEIGHBOURS);
        int[] window =
                IntStream.range(first, fit.cols()).limit(2 * NEIGHBOURS + 1).toArray();
        IntPredicate shown = i -> cells.rowIndex()[i] == row && Arrays.binarySearch(window, cells.colIndex()[i]) >= 0;
        boolean numbered = isNumbered(window);
        IntToDoubleFunction x =
                col -> numbered ? Integer.parseInt(fit.colLabels().get(col)) : col + 1;
        LineChart chart = new LineChart(
                        "Row " + fit.rowLabels().get(row),
                        Axis.whole(numbered ? "column" : "place of the column"),
                        Axis.linear("value"))
                .add(Series.of("estimate", window, x, col -> fit.predict(row, col))
                        .color(2)
                        .unmarked());
        return addPoints(chart, cells.values(), shown, i -> x.applyAsDouble(cells.colIndex()[i]));
    }

    /** Draws the measurements of a sensing problem in their order, or a sample of them. */
    public Chart measurements(double[] values) {
        return addPoints(
                new LineChart("Measurements", Axis.whole("measurement"), Axis.linear("value")),
                values,
                i -> true,
                i -> i);
    }

    private Chart addPoints(LineChart chart, double[] values, IntPredicate shown, IntToDoubleFunction x) {
        BitSet flagged = new BitSet();
        outliers.forEach(outlier -> flagged.set(outlier.measurement()));
        int[] all = IntStream.range(0, values.length).filter(shown).toArray();
        int[] sample = Blocks.spread(all.length, MOST_POINTS).map(i -> all[i]).toArray();
        int[] ordinary = Arrays.stream(sample).filter(i -> !flagged.get(i)).toArray();
        int[] odd = Arrays.stream(all).filter(flagged::get).toArray();
        int[] oddSample =
                Blocks.spread(odd.length, MOST_POINTS).map(i -> odd[i]).toArray();
        return chart.add(Series.of("measured", ordinary, x, i -> values[i])
                        .scattered()
                        .color(0))
                .add(Series.of("outlier", oddSample, x, i -> values[i])
                        .scattered()
                        .color(1));
    }

    /** Whether the columns' labels are rising whole numbers, such as years, and so can be the axis. */
    private boolean isNumbered(int[] window) {
        int[] numbers = Arrays.stream(window)
                .mapToObj(fit.colLabels()::get)
                .filter(WHOLE_NUMBER.asMatchPredicate())
                .mapToInt(Integer::parseInt)
                .toArray();
        return numbers.length == window.length
                && IntStream.range(1, numbers.length).allMatch(i -> numbers[i - 1] < numbers[i]);
    }
}
