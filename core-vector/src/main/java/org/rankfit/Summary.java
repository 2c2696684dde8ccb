package org.rankfit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Result;

/** Lays out a fit's account for people to read. */
final class Summary {

    private static final int OUTLIERS_SHOWN = 10;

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
        lines.add("Typical error " + Figures.of(report.noiseScale()) + "; training RMSE "
                + Figures.of(report.trainRmse()) + ", outliers included.");
        lines.add("");
        lines.addAll(columns(
                report.decisions().stream()
                        .map(decision -> List.of(decision.name(), decision.used(), decision.reason()))
                        .toList(),
                3));
        lines.add("");
        lines.addAll(outliers(result));
        return String.join("\n", lines);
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
                    Figures.of(outliers.value()[i]),
                    Figures.of(outliers.expected()[i]),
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
