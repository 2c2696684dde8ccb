package org.rankfit.formats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
        int first = heading.hasIndex() ? 1 : 0;
        if (options.labelColumns != null
                || heading.names().stream()
                        .anyMatch(name -> options.roles.containsKey(name) || options.knownLevels.containsKey(name))
                || heading.width() < first + 3
                || heading.width() > MAX_WIDTH) {
            return TABLE;
        }
        List<Column> columns = IntStream.range(first, heading.width())
                .mapToObj(field -> new Column(heading.body(), field, sheet.numbers))
                .toList();
        // Two columns of text beside one of numbers may be ids in any order.
        boolean reordered = columns.size() == 3
                && columns.get(2).isText()
                && columns.stream().filter(Column::isText).count() == 2;
        Column rows = columns.get(reordered && !columns.get(0).isText() ? 2 : 0);
        Column cols = columns.get(reordered && !columns.get(1).isText() ? 2 : 1);
        Column values = columns.get(2);
        if (!rows.couldBeIds() || !cols.couldBeIds()) {
            return TABLE;
        }
        List<String> rowIds = rows.fields();
        List<String> colIds = cols.fields();
        List<List<String>> cells = IntStream.range(0, rowIds.size())
                .mapToObj(line -> List.of(rowIds.get(line), colIds.get(line)))
                .toList();
        double sameRow = equalPairs(rowIds);
        double sameCol = equalPairs(colIds);
        boolean distinct = (double) cells.stream().distinct().count() >= DISTINCT_PAIRS * cells.size();
        boolean labelled = rows.isText() || cols.isText();
        if (reordered || columns.stream().skip(3).anyMatch(column -> !column.isEmpty())) {
            // Two measured columns repeat a pair as often as chance has it, and two ids do so far less.
            double byChance = sameRow * sameCol / (cells.size() * (cells.size() - 1) / 2.0);
            boolean timed = !reordered && ColumnRoles.isTimes(columns.get(3)) && !ColumnRoles.isTimes(values);
            boolean keyed = (timed && distinct && (heading.hasHeader() ? byChance : sameRow + sameCol) > 0)
                    || (byChance > (labelled ? 0 : TELLING_REPEATS) && TELLING_REPEATS * equalPairs(cells) < byChance);
            List<Column> measured = new ArrayList<>(columns.subList(2, columns.size()));
            measured.removeIf(column -> column.isText() || column.isEmpty() || (timed && ColumnRoles.isTimes(column)));
            boolean isPanel = measured.size() > (columns.size() > 2 + MAX_VALUES ? 1 : MAX_VALUES)
                    || measured.stream().filter(Column::hasGap).count() > 1
                    || Stream.of(first, first + 1).map(heading::name).allMatch(ColumnRoles::namesTime);
            return !keyed || isPanel ? TABLE : measured.equals(List.of(values)) ? TRIPLETS : refuse(sheet, heading);
        }
        if (values.isText() || labelled) {
            boolean isCategory = options.categories && heading.hasHeader() && sameCol > 0;
            return !values.isText() && (sameRow > 0 || (cols.isText() && !isCategory)) ? TRIPLETS : TABLE;
        }
        if (values.hasGap() || heading.hasIndex() || (sameRow + sameCol == 0 && sheet.sampledWhole)) {
            return TABLE;
        }
        if (sheet.isSeparatedBy(Delimiter.COLONS)) {
            return TRIPLETS;
        }
        if (heading.hasHeader() || !distinct) {
            return sameRow == 0 && ColumnRoles.namesTime(heading.name(0)) ? TABLE : refuse(sheet, heading);
        }
        sheet.source.warn("its three columns of numbers were read as row, column and value; give --layout table if"
                + " they are a table, or --layout triplets to confirm");
        return TRIPLETS;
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
