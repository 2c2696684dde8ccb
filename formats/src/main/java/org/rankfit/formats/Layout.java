package org.rankfit.formats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a sheet holds a matrix: as a grid, or as a line for each measurement under two ids that repeat. */
enum Layout {
    TABLE,
    TRIPLETS;

    /** Wider sheets are tables unless their header says otherwise. */
    private static final int MAX_WIDTH = 12;
    /** So are two ids with more columns of values than this. */
    private static final int MAX_VALUES = 3;
    /** Triplets seldom repeat a cell, while the first two columns of a table of small counts often do. */
    private static final double DISTINCT_PAIRS = 0.75;
    /** Where chance would repeat five pairs, it repeats none once in 150 times. */
    private static final int TELLING_REPEATS = 5;

    static Layout of(Sheet sheet, Heading heading) {
        ReadOptions options = sheet.options;
        if (options.layout != null) {
            return options.layout;
        }
        if (!options.columns.isEmpty()
                || TripletColumns.byName(heading.names(), 3).isPresent()) {
            return TRIPLETS;
        }
        Predicate<String> isColumn = name -> options.roles.containsKey(name) || options.knownLevels.containsKey(name);
        if (options.labelColumns != null
                || heading.width() > MAX_WIDTH
                || heading.names().stream().anyMatch(isColumn)) {
            return TABLE;
        }
        int first = heading.hasIndex() ? 1 : 0;
        List<Column> columns = IntStream.range(first, heading.width())
                .mapToObj(field -> new Column(heading.body(), field, sheet.numbers))
                .toList();
        if (columns.size() < 3) {
            return TABLE;
        }
        // Two columns of text beside one of numbers may be ids in any order.
        List<Column> texts = columns.stream().filter(Column::isText).toList();
        boolean reordered =
                columns.size() == 3 && texts.size() == 2 && columns.get(2).isText();
        List<Column> ids = reordered ? texts : columns.subList(0, 2);
        if (!ids.stream().allMatch(Column::couldBeIds)) {
            return TABLE;
        }
        Repeats repeats = Repeats.of(ids.get(0).fields(), ids.get(1).fields());
        return reordered || columns.stream().skip(3).anyMatch(column -> !column.isEmpty())
                ? ofMore(sheet, heading, columns, repeats, first)
                : ofThree(sheet, heading, columns, repeats);
    }

    /** Text that repeats is an id. Whole numbers that repeat may as well be counts, which a header makes likely. */
    private static Layout ofThree(Sheet sheet, Heading heading, List<Column> columns, Repeats repeats) {
        Column values = columns.get(2);
        if (columns.stream().anyMatch(Column::isText)) {
            boolean isCategory = sheet.options.categories && heading.hasHeader() && repeats.cols > 0;
            return !values.isText() && (repeats.rows > 0 || (columns.get(1).isText() && !isCategory))
                    ? TRIPLETS
                    : TABLE;
        }
        if (values.hasGap() || heading.hasIndex() || (repeats.rows + repeats.cols == 0 && sheet.sampledWhole)) {
            return TABLE;
        }
        if (sheet.isSeparatedBy(Delimiter.COLONS)) {
            return TRIPLETS;
        }
        if (heading.hasHeader() || !repeats.mostlyDistinct) {
            return repeats.rows == 0 && ColumnRoles.namesTime(heading.name(0)) ? TABLE : refuse(sheet, heading);
        }
        sheet.source.warn("its three columns of numbers were read as row, column and value; give --layout table if"
                + " they are a table, or --layout triplets to confirm");
        return TRIPLETS;
    }

    /** Two measured columns repeat a pair as often as chance has it, and two ids far less. One value may follow them. */
    private static Layout ofMore(Sheet sheet, Heading heading, List<Column> columns, Repeats repeats, int first) {
        Column third = columns.get(2);
        boolean timed = columns.size() > 3 && ColumnRoles.isTimes(columns.get(3)) && !ColumnRoles.isTimes(third);
        boolean likely = columns.get(0).isText()
                || columns.get(1).isText()
                || TripletColumns.namesValue(heading.name(first + 2));
        boolean keyed = (timed
                        && repeats.mostlyDistinct
                        && (heading.hasHeader() ? repeats.byChance : repeats.rows + repeats.cols) > 0)
                || (repeats.byChance > (likely ? 0 : TELLING_REPEATS)
                        && TELLING_REPEATS * repeats.cells < repeats.byChance);
        List<Column> measured = new ArrayList<>(columns.subList(2, columns.size()));
        measured.removeIf(column -> column.isText() || column.isEmpty() || (timed && ColumnRoles.isTimes(column)));
        boolean isPanel = measured.size() > (columns.size() > 2 + MAX_VALUES ? 1 : MAX_VALUES)
                || measured.stream().filter(Column::hasGap).count() > 1
                || Stream.of(first, first + 1).map(heading::name).allMatch(ColumnRoles::namesTime);
        return !keyed || isPanel ? TABLE : measured.equals(List.of(third)) ? TRIPLETS : refuse(sheet, heading);
    }

    /** How many pairs of lines share their row id, their column id and both, and how many would share both by chance. */
    private record Repeats(double rows, double cols, double cells, double byChance, boolean mostlyDistinct) {
        static Repeats of(List<String> rowIds, List<String> colIds) {
            int lines = rowIds.size();
            List<List<String>> cells = IntStream.range(0, lines)
                    .mapToObj(i -> List.of(rowIds.get(i), colIds.get(i)))
                    .toList();
            double rows = equalPairs(rowIds);
            double cols = equalPairs(colIds);
            boolean mostlyDistinct = Set.copyOf(cells).size() >= DISTINCT_PAIRS * lines;
            return new Repeats(rows, cols, equalPairs(cells), 2 * rows * cols / lines / (lines - 1), mostlyDistinct);
        }
    }

    /** Returns how many pairs of the items are equal. */
    private static double equalPairs(List<?> items) {
        Map<Object, Integer> counts = new HashMap<>();
        return items.stream()
                .mapToDouble(item -> counts.merge(item, 1, Integer::sum) - 1)
                .sum();
    }

    private static Layout refuse(Sheet sheet, Heading heading) {
        throw sheet.source.error(
                heading.firstDataLine(),
                "this could be a table, or triplets of row, column and value; give --layout table or --layout triplets"
                        + ", or name the triplets with --columns ROW,COL,VALUE");
    }
}
