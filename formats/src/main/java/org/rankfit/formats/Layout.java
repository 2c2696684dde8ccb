package org.rankfit.formats;

import java.util.ArrayList;
import java.util.List;

/** How a sheet holds a matrix: as a grid, or as a line for each measurement. */
enum Layout {
    TABLE,
    TRIPLETS;

    /** Wider sheets are tables unless their header says otherwise. */
    private static final int MAX_TRIPLET_WIDTH = 5;
    /** Triplets seldom repeat a cell, while the first two columns of a table of small counts often do. */
    private static final double DISTINCT_PAIRS = 0.75;

    static Layout of(Sheet sheet, Heading heading) {
        ReadOptions options = sheet.options;
        if (options.layout != null) {
            return options.layout;
        }
        if (!options.columns.isEmpty()
                || TripletColumns.byName(heading.names(), 3).isPresent()) {
            return TRIPLETS;
        }
        if (options.labelColumns != null) {
            return TABLE;
        }
        int first = heading.hasIndex() ? 1 : 0;
        List<Column> columns = new ArrayList<>();
        for (int field = first; field < Math.min(heading.width(), first + MAX_TRIPLET_WIDTH + 1); field++) {
            columns.add(new Column(heading.body(), field, sheet.numbers));
        }
        while (columns.size() > 3 && columns.get(columns.size() - 1).isEmpty()) {
            columns.remove(columns.size() - 1);
        }
        boolean possible = columns.size() >= 3
                && columns.size() <= MAX_TRIPLET_WIDTH
                && heading.body().stream().allMatch(row -> row.filledSize() <= first + MAX_TRIPLET_WIDTH)
                && columns.get(0).couldBeIds()
                && columns.get(1).couldBeIds()
                && !columns.get(2).isText();
        return possible ? byContent(sheet, heading, columns, first) : TABLE;
    }

    /** Decides on a narrow sheet whose first columns could be two ids and a value. */
    private static Layout byContent(Sheet sheet, Heading heading, List<Column> columns, int first) {
        Column rows = columns.get(0);
        Column cols = columns.get(1);
        Column values = columns.get(2);
        boolean repeats = rows.hasRepeats() || cols.hasRepeats();
        if (sheet.isSeparatedBy(Delimiter.COLONS) && repeats && !values.hasGap() && columns.size() == 3) {
            return TRIPLETS;
        }
        if (columns.size() > 3) {
            if (repeats && columns.get(3).isTimes() && !values.isTimes()) {
                return TRIPLETS;
            }
            boolean labelled = rows.isText() || cols.isText();
            return labelled && rows.hasRepeats() && cols.hasRepeats() ? refuse(sheet, heading) : TABLE;
        }
        if (cols.isText() || rows.isText()) {
            return cols.isText() || rows.hasRepeats() ? TRIPLETS : TABLE;
        }
        if (values.hasGap() || heading.hasIndex() || (!repeats && sheet.sampledWhole)) {
            return TABLE;
        }
        long pairs = heading.body().stream()
                .map(row -> List.of(row.text(first), row.text(first + 1)))
                .distinct()
                .count();
        if (heading.hasHeader()
                || (double) pairs < DISTINCT_PAIRS * heading.body().size()) {
            return refuse(sheet, heading);
        }
        sheet.source.warn("its three columns of numbers were read as row, column and value; give --layout table if"
                + " they are a table, or --layout triplets to confirm");
        return TRIPLETS;
    }

    private static Layout refuse(Sheet sheet, Heading heading) {
        throw sheet.source.error(
                heading.firstDataLine(),
                "this could be a table, or triplets of row, column and value; give --layout table or --layout triplets");
    }
}
