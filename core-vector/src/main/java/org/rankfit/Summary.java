package org.rankfit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Result;

/** Lays out a fit's account for people to read. */
final class Summary {

    private static final int OUTLIERS_SHOWN = 10;
    private static final int COLUMNS_SHOWN = 30;

    /** Columns whose errors differ by this factor are listed one by one. */
    private static final double UNLIKE = 3;

    /** A larger score is written like any other figure, since its tenths say nothing. */
    private static final double LARGEST_PLAIN_SCORE = 1e4;

    private Summary() {}

    static String headline(Result result) {
        Report report = result.report();
        return String.format(
                Locale.ROOT,
                "Rank %d fit of a %,d x %,d matrix from %s: %s %s.",
                report.rank(),
                result.model().rows().axis().size(),
                result.model().cols().axis().size(),
                Figures.count(report.measurements(), "measurement"),
                report.converged() ? "converged in" : "did not converge in",
                Figures.count(report.iterations(), "iteration"));
    }

    static String of(Result result) {
        Report report = result.report();
        List<String> lines = new ArrayList<>();
        lines.add(headline(result));
        if (differ(result)) {
            lines.add("");
            lines.addAll(kinds(result));
        } else if (result.clicks() == null) {
            lines.add("Typical error " + Figures.of(report.noiseScale()) + "; training RMSE "
                    + Figures.of(report.trainRmse()) + ", outliers included.");
        }
        lines.add("");
        lines.addAll(columns(
                report.decisions().stream()
                        .map(decision -> List.of(decision.name(), decision.used(), decision.reason()))
                        .toList(),
                3));
        if (result.clicks() == null) {
            lines.add("");
            lines.addAll(outliers(result));
        }
        return String.join("\n", lines);
    }

    /** Returns whether the columns are too unlike for one typical error. */
    private static boolean differ(Result result) {
        Columns columns = result.model().columns();
        double[] errors = result.report().colErrors();
        return errors.length > 0
                && (!columns.all(kind -> kind == columns.get(0).kind() && kind != Kind.CATEGORY)
                        || Sizes.max(errors)
                                > UNLIKE * Arrays.stream(errors).min().orElseThrow());
    }

    private static List<String> kinds(Result result) {
        Columns columns = result.model().columns();
        Axis axis = result.model().cols().axis();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("column", "kind", "limits", "typical error"));
        for (int slot = 0; slot < Math.min(columns.size(), COLUMNS_SHOWN); slot++) {
            Column column = columns.get(slot);
            double error = result.report().colErrors()[slot];
            rows.add(List.of(
                    oneLine(axis.label(axis.indexOfSlot(slot))),
                    column.kind().label(),
                    limits(column),
                    column.kind() == Kind.CATEGORY ? Math.round(100 * error * error) + "% wrong" : Figures.of(error)));
        }
        List<String> lines = new ArrayList<>(columns(rows, 3));
        if (columns.size() > COLUMNS_SHOWN) {
            lines.add("  and " + Figures.count(columns.size() - COLUMNS_SHOWN, "more column"));
        }
        return lines;
    }

    private static String limits(Column column) {
        if (column.kind() == Kind.CATEGORY) {
            return Figures.count(column.entries(), "level");
        }
        String low = Figures.of(column.low());
        String high = Figures.of(column.high());
        if (Double.isInfinite(column.low())) {
            return Double.isInfinite(column.high()) ? "" : "up to " + high;
        }
        return Double.isInfinite(column.high()) ? "from " + low : low + " to " + high;
    }

    /** A category's value is shown by its level's name. */
    private static String shown(Result result, int col, double value) {
        List<String> levels = col < 0
                ? List.of()
                : result.model()
                        .columns()
                        .get(result.model().cols().axis().slotOf(col))
                        .levels();
        return value >= 0 && value < levels.size() ? oneLine(levels.get((int) value)) : Figures.of(value);
    }

    private static List<String> outliers(Result result) {
        Outliers outliers = result.outliers();
        if (outliers.size() == 0) {
            return List.of("No outliers.");
        }
        boolean cells = outliers.row()[0] >= 0;
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(cells ? "row" : "measurement", cells ? "col" : "", "value", "expected", "score"));
        for (int i = 0; i < Math.min(outliers.size(), OUTLIERS_SHOWN); i++) {
            rows.add(List.of(
                    cells
                            ? oneLine(result.model().rows().axis().label(outliers.row()[i]))
                            : Integer.toString(outliers.measurement()[i]),
                    cells ? oneLine(result.model().cols().axis().label(outliers.col()[i])) : "",
                    shown(result, outliers.col()[i], outliers.value()[i]),
                    shown(result, outliers.col()[i], outliers.expected()[i]),
                    outliers.score()[i] < LARGEST_PLAIN_SCORE
                            ? String.format(Locale.ROOT, "%.1f", outliers.score()[i])
                            : Figures.of(outliers.score()[i])));
        }
        List<String> lines = new ArrayList<>();
        lines.add(Figures.count(outliers.size(), "outlier") + ", the most surprising first:");
        lines.addAll(columns(rows, 2));
        return lines;
    }

    /** Aligns the first {@code textColumns} to the left, and the rest, which are numbers, to the right. */
    private static List<String> columns(List<List<String>> rows, int textColumns) {
        StringBuilder format = new StringBuilder();
        for (int column = 0; !rows.isEmpty() && column < rows.get(0).size(); column++) {
            int width = 1;
            for (List<String> row : rows) {
                width = Math.max(width, row.get(column).length());
            }
            format.append(column < textColumns ? "  %-" : "  %").append(width).append('s');
        }
        return rows.stream()
                .map(row -> String.format(Locale.ROOT, format.toString(), row.toArray())
                        .stripTrailing())
                .toList();
    }

    private static String oneLine(String label) {
        return label.replaceAll("\\p{Cc}", " ");
    }
}
