package org.rankfit.formats;

import java.io.IOException;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The cells that a user asks for, by the ids of their rows and columns, in the order of the file. */
public final class Cells {
    private final Ids rows = new Ids();
    private final Ids cols = new Ids();
    private final int[] rowIndex;
    private final int[] colIndex;

    Cells(Sheet sheet) throws IOException {
        Heading heading = heading(sheet);
        int[] fields = TripletColumns.find(sheet, heading, 2);
        IntStream.Builder rowIndices = IntStream.builder();
        IntStream.Builder colIndices = IntStream.builder();
        RowValues values = new RowValues(sheet, heading);
        // No line counts as a note unless it is a comment, so that every cell gets an answer or an error.
        Rows body = sheet.body(heading.lastLine(), 1, true);
        for (Row row = body.next(); row != null; row = body.next()) {
            if (row.characterCount() > 0) {
                values.checkWidth(row, Math.max(fields[0], fields[1]) + 1);
                TripletReader.checkIds(sheet.source, row, fields);
                rowIndices.add(rows.indexOf(sheet.source, row, fields[0]));
                colIndices.add(cols.indexOf(sheet.source, row, fields[1]));
            }
        }
        rowIndex = rowIndices.build().toArray();
        colIndex = colIndices.build().toArray();
    }

    /** Ids may all be text, so a header is known by its names, or by standing above numbers. */
    static Heading heading(Sheet sheet) {
        if (sheet.schema != null) {
            return sheet.schema.heading(sheet.sample);
        }
        List<Row> sample = sheet.sample;
        int start = 0;
        while (start < sample.size() - 1 && sample.get(start).filledSize() < 2) {
            start++;
        }
        Row first = sample.get(start);
        List<Row> below = sample.subList(start + 1, sample.size());
        boolean isHeader = sheet.options.header != null ? sheet.options.header : isHeader(sheet, first, below);
        List<Row> body = isHeader && !below.isEmpty() ? below : sample.subList(start, sample.size());
        List<String> names = isHeader ? first.texts() : List.of();
        return new Heading(names, isHeader ? first.line() : first.line() - 1, start, first.size(), body);
    }

    private static boolean isHeader(Sheet sheet, Row first, List<Row> below) {
        List<String> names = first.texts();
        if (TripletColumns.byName(names, 2).isPresent() || first.length(0) == 0) {
            return true;
        }
        boolean allText = IntStream.range(0, first.filledSize())
                .allMatch(field -> first.number(field, sheet.numbers) == Numbers.TEXT);
        boolean named = !sheet.options.columns.isEmpty() && names.contains(sheet.options.columns.get(0));
        IntPredicate aboveNumbers = field ->
                !below.isEmpty() && below.stream().allMatch(row -> Double.isFinite(row.number(field, sheet.numbers)));
        return allText && (named || IntStream.range(0, first.size()).anyMatch(aboveNumbers));
    }

    /** Returns the number of cells. */
    public int count() {
        return rowIndex.length;
    }

    /** Returns the row id of a cell, as it was written. */
    public String row(int cell) {
        return rows.labels().get(rowIndex[cell]);
    }

    /** Returns the column id of a cell, as it was written. */
    public String col(int cell) {
        return cols.labels().get(colIndex[cell]);
    }
}
