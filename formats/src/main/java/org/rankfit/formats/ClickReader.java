package org.rankfit.formats;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads a log of clicks: a row id and a column id on each line, perhaps with a count. Repeats of a cell add up. */
final class ClickReader {
    /** Two ids, a count and a time. A wider sheet is a log only if its header or its repeated ids say so. */
    private static final int USUAL_WIDTH = 4;

    /** Fewer lines show nothing of whether ids repeat. */
    private static final int TELLING_LINES = 20;

    private ClickReader() {}

    static Measurements read(Sheet sheet) throws IOException {
        Heading heading = sheet.options.layout == Layout.TABLE ? Heading.find(sheet) : Cells.heading(sheet);
        if (isTable(sheet, heading)) {
            return TableReader.read(sheet, Heading.find(sheet));
        }
        int[] fields = fields(sheet, heading);
        Source source = sheet.source;
        Ids rows = new Ids();
        Ids cols = new Ids();
        CellList cells = new CellList(source);
        RowValues values = new RowValues(sheet, heading);
        int needed = Arrays.stream(fields).max().orElseThrow() + 1;
        Set<Double> codes = fields.length == 2 ? Set.of() : MissingCodes.named(sheet.options);
        long gaps = 0;
        Rows body = sheet.body(heading.lastLine(), 1, true);
        for (Row row = body.next(); row != null; row = body.next()) {
            if (row.characterCount() == 0) {
                continue;
            }
            values.checkWidth(row, needed);
            TripletReader.checkIds(source, row, fields);
            double count = fields.length == 2 ? 1 : values.value(row, fields[2]);
            if (Double.isNaN(count) || codes.contains(count)) {
                gaps++;
            } else if (count < 0) {
                throw source.error(
                        row.line(),
                        "in column " + heading.nameOf(fields[2]) + ", " + Source.quote(row.text(fields[2]))
                                + " is negative, but under --implicit a value is a count of clicks");
            } else {
                cells.add(rows.indexOf(source, row, fields[0]), cols.indexOf(source, row, fields[1]), count);
            }
        }
        if (cells.size() == 0) {
            throw source.error("it holds no clicks");
        }
        cells.renumber(rows.sort(source::warn), cols.sort(source::warn));
        Labels.warnOfLookalikes(source, rows.labels());
        Labels.warnOfLookalikes(source, cols.labels());
        String form = "clicks (" + sheet.description() + ", " + heading.description() + "): rows from column "
                + heading.nameOf(fields[0]) + ", columns from " + heading.nameOf(fields[1])
                + (fields.length == 2 ? ", one for each line" : ", counts from " + heading.nameOf(fields[2]))
                + (gaps == 0 ? "" : "; lines without a value: " + gaps);
        Entries entries = summed(cells.entries()
                .inReadingOrder(rows.labels().size(), cols.labels().size()));
        return new Measurements(entries, rows.labels(), cols.labels(), Map.of(), null, form, source.warnings());
    }

    /** Returns whether a sheet that is about to be read as a table is two columns of ids, which repeat but seldom together. */
    static boolean isPairs(Sheet sheet, Heading heading) {
        if (heading.width() != 2 || sheet.options.layout != null) {
            return false;
        }
        if (TripletColumns.byName(heading.names(), 2).isPresent()) {
            return true;
        }
        List<Row> body = heading.body();
        return body.size() >= TELLING_LINES
                && 2 * body.stream().map(Row::texts).distinct().count() > body.size()
                && IntStream.range(0, 2)
                        .mapToObj(field -> new Column(body, field, sheet.numbers))
                        .allMatch(ids ->
                                ids.couldBeIds() && Set.copyOf(ids.fields()).size() < body.size());
    }

    private static boolean isTable(Sheet sheet, Heading heading) throws IOException {
        if (sheet.options.layout != null) {
            return sheet.options.layout == Layout.TABLE;
        }
        return sheet.options.columns.isEmpty()
                && TripletColumns.byName(heading.names(), 2).isEmpty()
                && (sheet.options.labelColumns != null || heading.width() > USUAL_WIDTH + (heading.hasIndex() ? 1 : 0))
                && Layout.of(sheet, Heading.find(sheet)) == Layout.TABLE;
    }

    /** The count is the field that is named as one, or else the only other one of numbers that are no times or codes. */
    private static int[] fields(Sheet sheet, Heading heading) {
        int given = sheet.options.columns.size();
        if (given > 0) {
            return TripletColumns.find(sheet, heading, given);
        }
        int[] ids = TripletColumns.find(sheet, heading, 2);
        int[] others = IntStream.range(heading.hasIndex() ? 1 : 0, heading.width())
                .filter(field -> field != ids[0] && field != ids[1] && couldCount(sheet, heading, field))
                .toArray();
        int[] named = Arrays.stream(others)
                .filter(field -> TripletColumns.namesValue(heading.name(field)))
                .toArray();
        int[] counts = named.length > 0 ? named : others;
        if (counts.length > 1) {
            throw sheet.source.error(
                    heading.firstDataLine(),
                    "the counts could be in column " + heading.nameOf(counts[0]) + " or " + heading.nameOf(counts[1])
                            + "; give --columns ROW,COL,COUNT, or ROW,COL for one click on each line, or --layout table");
        }
        return IntStream.concat(IntStream.of(ids), IntStream.of(counts)).toArray();
    }

    private static boolean couldCount(Sheet sheet, Heading heading, int field) {
        Column column = new Column(heading.body(), field, sheet.numbers);
        String name = heading.name(field);
        return !column.isText()
                && column.values.length > 0
                && !Arrays.stream(column.values).allMatch(value -> value >= ColumnRoles.FIRST_TIMESTAMP)
                && !ColumnRoles.namesTime(name)
                && !ColumnRoles.namesCode(name)
                && !ColumnRoles.namesRemarks(name);
    }

    private static Entries summed(Entries sorted) {
        int size = 0;
        for (int i = 0; i < sorted.values.length; i++) {
            if (size > 0
                    && sorted.rowIndex[i] == sorted.rowIndex[size - 1]
                    && sorted.colIndex[i] == sorted.colIndex[size - 1]) {
                sorted.values[size - 1] += sorted.values[i];
            } else {
                sorted.rowIndex[size] = sorted.rowIndex[i];
                sorted.colIndex[size] = sorted.colIndex[i];
                sorted.values[size++] = sorted.values[i];
            }
        }
        return new Entries(
                Arrays.copyOf(sorted.rowIndex, size),
                Arrays.copyOf(sorted.colIndex, size),
                Arrays.copyOf(sorted.values, size));
    }
}
