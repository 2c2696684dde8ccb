package org.rankfit.formats;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Reads a sheet with a line for each measurement. */
final class TripletReader {
    private TripletReader() {}

    static Measurements read(Sheet sheet, Heading heading) throws IOException {
        Source source = sheet.source;
        int[] fields = TripletColumns.find(sheet, heading, 3);
        int needed = Arrays.stream(fields).max().orElseThrow() + 1;
        boolean guessed = sheet.options.layout == null && sheet.options.columns.isEmpty() && !heading.hasHeader();
        Ids rows = new Ids();
        Ids cols = new Ids();
        CellList cells = new CellList(source);
        RepeatedCells repeats = new RepeatedCells();
        long gaps = 0;
        Map<String, Levels> categories = new TreeMap<>();
        sheet.options.knownLevels.forEach((col, names) -> categories.put(col, new Levels(names, sheet.numbers)));
        categories.values().removeIf(levels -> levels.names.isEmpty());
        RowValues values = new RowValues(sheet, heading);
        Body body = sheet.body(heading.lastLine(), heading.width(), true);
        for (Row row = body.next(); row != null; row = body.next()) {
            if (row.characterCount() == 0) {
                continue;
            }
            values.checkWidth(row, needed);
            checkIds(source, row, fields);
            Levels levels = categories.isEmpty() ? null : categories.get(Labels.read(source, row, fields[1]));
            double value =
                    levels == null ? values.value(row, fields[2]) : levels.indexOf(Labels.read(source, row, fields[2]));
            int rowIndex = rows.indexOf(source, row, fields[0]);
            int colIndex = cols.indexOf(source, row, fields[1]);
            if (!Double.isNaN(value)) {
                repeats.entryAt(cells.size(), row.line());
                cells.add(rowIndex, colIndex, value);
            } else if (guessed
                    && heading.width() == 3
                    && row.wholeNumber(fields[0]) >= 0
                    && row.wholeNumber(fields[1]) >= 0) {
                throw source.error(
                        row.line(),
                        "the lines above look like triplets, but this gap suggests a table; give --layout table or"
                                + " --layout triplets");
            } else {
                gaps++;
            }
        }
        body.warnOfNotes();
        categories.forEach((col, levels) -> levels.warnOfUnseen(source, col));
        Labels.warnOfTotal(source, rows.labels());
        Labels.warnOfTotal(source, cols.labels());
        cells.renumber(rows.sort(source::warn), cols.sort(source::warn));
        Entries entries = cells.entries();
        repeats.warn(source, entries, rows.labels(), cols.labels());
        Labels.warnOfLookalikes(source, rows.labels());
        Labels.warnOfLookalikes(source, cols.labels());
        String form = "triplets (" + sheet.description() + ", " + heading.description() + "): rows from column "
                + heading.nameOf(fields[0]) + ", columns from " + heading.nameOf(fields[1]) + ", values from "
                + heading.nameOf(fields[2]) + (gaps == 0 ? "" : "; lines without a value: " + gaps);
        return new Measurements(
                entries, rows.labels(), cols.labels(), sheet.options.knownLevels, null, form, source.warnings());
    }

    static void checkIds(Source source, Row row, int[] fields) {
        if (row.length(fields[0]) == 0 || row.length(fields[1]) == 0) {
            throw source.error(
                    row.line(),
                    "the " + (row.length(fields[0]) == 0 ? "row" : "column") + " id is empty; fill it in or remove the"
                            + " line, or give --layout table if the file is a table");
        }
    }
}
