package org.rankfit.formats;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a sheet that holds the matrix as a grid, perhaps with a header and columns of labels. */
final class TableReader {
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum|mean|average)\\W*");
    private static final Pattern ID = Pattern.compile("(?i:(.*[ _.])?id|index|year|time|date)|.*[a-z]I[dD]");
    /** A shorter count may well be data. */
    private static final int TELLING_COUNT = 8;

    private final Sheet sheet;
    private final Source source;
    private final Heading heading;
    private final int width;
    private final Map<Integer, List<String>> textColumns = new TreeMap<>();
    private final int[] valueFields;
    private int rows;

    private TableReader(Sheet sheet, Heading heading) {
        this.sheet = sheet;
        this.heading = heading;
        source = sheet.source;
        // A delimiter at the end of every line makes a last column with no name and no values.
        int named = heading.width();
        while (named > 1
                && heading.hasHeader()
                && heading.names().get(named - 1).isEmpty()
                && column(named - 1).isEmpty()) {
            named--;
        }
        width = named;
        IntStream.range(0, width).filter(this::holdsText).forEach(field -> textColumns.put(field, new ArrayList<>()));
        valueFields = IntStream.range(0, width)
                .filter(field -> !textColumns.containsKey(field))
                .toArray();
        if (valueFields.length == 0) {
            Row first = heading.body().get(0);
            throw source.error(
                    first.line(),
                    "no column of numbers was found (the last field is " + Source.quote(first.text(width - 1))
                            + "); write plain numbers, or check --delimiter and --label-columns");
        }
    }

    static Measurements read(Sheet sheet, Heading heading) throws IOException {
        return new TableReader(sheet, heading).read();
    }

    private Column column(int field) {
        return new Column(heading.body(), field, sheet.numbers);
    }

    private boolean holdsText(int field) {
        Integer given = sheet.options.labelColumns;
        if (given != null ? field < given : field == 0 && heading.hasIndex()) {
            return true;
        }
        if (given != null && given == 0) {
            return false;
        }
        Column column = column(field);
        return column.isText() && !(column.isDressedNumbers() && (field > 0 || width == 1));
    }

    private Measurements read() throws IOException {
        CellList cells = new CellList(source);
        int emptyRows = 0;
        Row row;
        while ((row = sheet.next(heading.lastLine(), heading.width())) != null) {
            if (row.characterCount() == 0) {
                // Without labels a row is known by its place, so a row of bare delimiters keeps that place.
                emptyRows += textColumns.isEmpty() && (width == 1 || row.size() >= width) ? 1 : 0;
                continue;
            }
            rows += emptyRows;
            emptyRows = 0;
            add(row, cells);
        }
        if (rows == 0) {
            throw source.error("it holds no rows of numbers: every cell is a gap");
        }
        if (emptyRows > 0) {
            source.warn(
                    "rows of bare delimiters at its end were left out; write NA in them if they belong to the table");
        }
        Entries entries = cells.entries();
        List<Integer> labelFields = labelFields();
        List<String> rowLabels =
                labelFields.isEmpty() ? Labels.counting(1, rows) : Labels.unique(source, "rows", joined(labelFields));
        List<String> colLabels = heading.hasHeader()
                ? Labels.unique(
                        source,
                        "columns",
                        Arrays.stream(valueFields)
                                .mapToObj(heading.names()::get)
                                .toList())
                : Labels.counting(1, valueFields.length);
        warnOfStrays(rowLabels, colLabels);
        String form = "a table (" + sheet.finish() + ", " + heading.description() + "): " + describe(labelFields);
        Frame frame = new Frame(heading.hasHeader() ? heading.names().subList(0, width) : List.of(), textColumns);
        return new Measurements(entries, rowLabels, colLabels, frame, form, source.warnings());
    }

    private void add(Row row, CellList cells) {
        sheet.checkWidth(row, width, width, heading);
        Limits.checkShape(source, rows + 1L, width);
        int before = cells.size();
        for (int col = 0; col < valueFields.length; col++) {
            double value = sheet.value(row, valueFields[col], heading);
            if (!Double.isNaN(value)) {
                cells.add(rows, col, value);
            }
        }
        // Among labelled rows, one with neither a label nor a value is only a rule across the table.
        if (cells.size() == before
                && valueFields[0] > 0
                && textColumns.keySet().stream().allMatch(field -> row.length(field) == 0)) {
            return;
        }
        textColumns.forEach((field, texts) ->
                texts.add(field < valueFields[0] ? Labels.read(source, row, field) : Labels.unescape(row.text(field))));
        rows++;
    }

    /** Returns the first label column that tells the rows apart, or else all of them together. */
    private List<Integer> labelFields() {
        List<Integer> fields = new ArrayList<>(textColumns.keySet());
        if (valueFields[0] > 0) {
            fields.removeIf(field -> field > valueFields[0]);
        }
        // Names say more than the row numbers that R and pandas put before them.
        boolean counted = fields.size() > 1
                && sheet.options.labelColumns == null
                && column(0).isCounter();
        for (int field : fields.subList(counted ? 1 : 0, fields.size())) {
            List<String> texts = joined(List.of(field));
            if (new HashSet<>(texts).size() == rows
                    && texts.stream().allMatch(text -> text.length() <= Limits.LABEL_LENGTH)) {
                return List.of(field);
            }
        }
        return valueFields[0] > 0 ? fields : List.of();
    }

    private List<String> joined(List<Integer> fields) {
        List<List<String>> columns = fields.stream().map(textColumns::get).toList();
        return IntStream.range(0, rows)
                .mapToObj(row -> columns.stream().map(texts -> texts.get(row)).collect(Collectors.joining(" / ")))
                .toList();
    }

    /** Warns of what was fitted, but may not be measurements, and of the reverse. */
    private void warnOfStrays(List<String> rowLabels, List<String> colLabels) {
        Column first = column(0);
        boolean likeIds = heading.hasHeader()
                && (ID.matcher(heading.names().get(0)).matches() || (rows >= TELLING_COUNT && first.isCounter()));
        if (valueFields[0] == 0 && width > 1 && sheet.options.labelColumns == null && likeIds) {
            source.warn("column " + heading.nameOf(0) + " was read as data; if it holds labels, give --row-labels");
        }
        for (List<String> labels : List.of(rowLabels, colLabels)) {
            String last = labels.get(labels.size() - 1);
            if (labels.size() > 1 && TOTAL.matcher(last).matches()) {
                source.warn(Source.quote(last) + " was read as data; remove it if it only sums up the rest");
            }
        }
        List<Integer> among = textColumns.keySet().stream()
                .filter(field -> field > valueFields[0])
                .toList();
        if (!among.isEmpty()) {
            source.warn("column " + heading.nameOf(among.get(0))
                    + (among.size() == 1
                            ? " holds text and is"
                            : " and " + (among.size() - 1) + " more hold text and are")
                    + " not fitted");
        }
    }

    private String describe(List<Integer> labelFields) {
        String labels = labelFields.isEmpty()
                ? "rows count from 1"
                : "row labels from column "
                        + labelFields.stream().map(heading::nameOf).collect(Collectors.joining(" and "));
        return labels + (heading.hasHeader() ? "" : ", columns count from 1");
    }
}
