package org.rankfit.formats;

import java.io.IOException;
import java.util.Arrays;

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
        Row row;
        while ((row = sheet.next(heading.lastLine(), heading.width())) != null) {
            if (row.characterCount() == 0) {
                continue;
            }
            sheet.checkWidth(row, needed, heading.width(), heading);
            checkIds(source, row, fields);
            double value = sheet.value(row, fields[2], heading);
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
        cells.renumber(rows.sort(), cols.sort());
        Entries entries = cells.entries();
        repeats.warn(source, entries, rows.labels(), cols.labels());
        Labels.warnOfLookalikes(source, rows.labels());
        Labels.warnOfLookalikes(source, cols.labels());
        String form = "triplets (" + sheet.finish() + ", " + heading.description() + "): rows from column "
                + heading.nameOf(fields[0]) + ", columns from " + heading.nameOf(fields[1]) + ", values from "
                + heading.nameOf(fields[2]) + (gaps == 0 ? "" : "; lines without a value: " + gaps);
        return new Measurements(entries, rows.labels(), cols.labels(), null, form, source.warnings());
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
