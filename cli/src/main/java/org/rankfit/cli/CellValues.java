package org.rankfit.cli;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankfit.ColumnKind;
import org.rankfit.Fit;
import org.rankfit.Interval;
import org.rankfit.formats.OutputColumn;
import org.rankfit.formats.RowWriter;

/** Writes what a fit says of its cells as the user wrote them: a category by its level's name. */
final class CellValues {

    private CellValues() {}

    /** Returns an output's column for values of any of the fit's columns. Levels among them make it one of text. */
    static OutputColumn column(String name, Fit fit) {
        List<String> levels = IntStream.range(0, fit.cols())
                .mapToObj(fit::levels)
                .flatMap(List::stream)
                .toList();
        // A fraction keeps a column whose levels are all whole numbers from being typed as integers.
        return new OutputColumn(
                name,
                levels.isEmpty()
                        ? levels
                        : Stream.concat(levels.stream(), Stream.of("0.5")).toList());
    }

    /** A negative column is one that the fit lacks. */
    static RowWriter write(RowWriter out, Fit fit, int col, double value) {
        return isCategory(fit, col) ? out.label(fit.levels(col).get((int) value)) : out.number(value);
    }

    /** As {@link #write}, for what may be a terminal. */
    static RowWriter print(RowWriter out, Console console, Fit fit, int col, double value) {
        return isCategory(fit, col) ? out.label(console.label(fit.levels(col).get((int) value))) : out.number(value);
    }

    /** Levels have no order, so a category's ends are empty. */
    static RowWriter write(RowWriter out, Fit fit, int col, Interval interval) {
        return isCategory(fit, col)
                ? out.label("").label("")
                : out.number(interval.lower()).number(interval.upper());
    }

    private static boolean isCategory(Fit fit, int col) {
        return col >= 0 && fit.columnKind(col) == ColumnKind.CATEGORY;
    }
}
