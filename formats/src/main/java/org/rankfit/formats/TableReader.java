package org.rankfit.formats;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a sheet that holds the matrix as a grid, perhaps with a header, and with columns of labels and categories. */
final class TableReader {
    /** A String, its array and the reference to it, beside the characters. */
    private static final int BYTES_PER_TEXT = 48;
    /** The first texts to occur are stored once, which serves the columns of few levels. */
    private static final int SHARED_TEXTS = 4096;

    private final Sheet sheet;
    private final Source source;
    private final Heading heading;
    private final ColumnRoles roles;
    private final int[] numericFields;
    private final RowValues values;
    private final CellList cells;
    /** The other columns, by their place from 0. */
    private final Map<Integer, List<String>> texts = new TreeMap<>();

    private final Map<String, String> sharedTexts = new HashMap<>();
    private long textBytes;
    private int rows;

    private TableReader(Sheet sheet, Heading heading) {
        this.sheet = sheet;
        this.heading = heading;
        source = sheet.source;
        values = new RowValues(sheet, heading);
        cells = new CellList(source);
        roles = new ColumnRoles(sheet, heading);
        numericFields = roles.fields(ColumnRole.NUMERIC);
        IntStream.range(0, heading.width())
                .filter(field -> roles.of(field) != ColumnRole.NUMERIC)
                .forEach(field -> texts.put(field, new ArrayList<>()));
    }

    static Measurements read(Sheet sheet, Heading heading) throws IOException {
        TableReader reader = new TableReader(sheet, heading);
        if (!sheet.options.categories) {
            reader.requireColumns(heading.width() - reader.roles.fields(ColumnRole.LABEL).length);
        }
        reader.readRows();
        return reader.measurements();
    }

    private void requireColumns(int count) {
        if (count == 0) {
            Row first = heading.body().get(0);
            throw source.error(
                    first.line(),
                    "no column of numbers was found (the last field is "
                            + Source.quote(first.text(heading.width() - 1))
                            + "); write plain numbers, or check --delimiter and --label-columns"
                            + (heading.width() > 1
                                    ? ". If each line is a click, a row id and a column id, give --implicit"
                                    : ""));
        }
    }

    private void readRows() throws IOException {
        Body body = sheet.body(heading.lastLine(), heading.width(), true);
        int emptyRows = 0;
        for (Row row = body.next(); row != null; row = body.next()) {
            Limits.checkRows(source, rows + emptyRows + 1L, textBytes);
            if (row.characterCount() > 0 || sheet.schema != null) {
                rows += emptyRows;
                emptyRows = 0;
                add(row);
            } else if (texts.isEmpty() && row.size() >= heading.width()) {
                // Without labels a row is known by its place, so a row of bare delimiters keeps that place.
                emptyRows++;
            }
        }
        if (rows == 0) {
            throw source.error("it holds no rows of numbers: every cell is a gap");
        }
        if (emptyRows > 0) {
            source.warn(
                    "rows of bare delimiters at its end were left out; write NA in them if they belong to the table");
        }
        body.warnOfNotes();
    }

    private void add(Row row) {
        values.checkWidth(row, heading.width());
        int before = cells.size();
        for (int col = 0; col < numericFields.length; col++) {
            double value = values.value(row, numericFields[col]);
            if (!Double.isNaN(value)) {
                cells.add(rows, col, value);
            }
        }
        // Among labelled rows, one with neither a label nor a value is only a rule across the table.
        if (cells.size() == before
                && roles.of(0) == ColumnRole.LABEL
                && texts.keySet().stream().allMatch(field -> row.length(field) == 0)) {
            return;
        }
        for (Map.Entry<Integer, List<String>> column : texts.entrySet()) {
            int field = column.getKey();
            boolean isRemark = isAmongNumbers(field) && roles.of(field) == ColumnRole.LABEL;
            column.getValue()
                    .add(shared(isRemark ? Labels.unescape(row.text(field)) : Labels.read(source, row, field)));
        }
        rows++;
    }

    private boolean isAmongNumbers(int field) {
        return numericFields.length > 0 && field > numericFields[0];
    }

    private String shared(String text) {
        String same = sharedTexts.size() < SHARED_TEXTS ? sharedTexts.putIfAbsent(text, text) : sharedTexts.get(text);
        textBytes += same == null ? BYTES_PER_TEXT + text.length() : Integer.BYTES;
        return same == null ? text : same;
    }

    private Measurements measurements() {
        // A model has the categories that it was fitted with, and no others.
        boolean findsCategories = sheet.options.categories && sheet.options.knownLevels.isEmpty();
        Set<Integer> categories = texts.keySet().stream()
                .filter(field -> roles.of(field) == ColumnRole.CATEGORY
                        || (findsCategories
                                && roles.isText(field)
                                && Levels.areCategory(heading.name(field), column(field), sheet)))
                .collect(Collectors.toSet());
        boolean given = sheet.options.labelColumns != null;
        RowIds ids = new RowIds(texts, rows);
        List<Integer> idFields = ids.choose(
                roles,
                heading,
                given,
                field -> roles.isText(field)
                        ? !categories.contains(field)
                        : given || (field == 0 && heading.hasIndex()));
        idFields.forEach(categories::remove);
        int[] fitted = IntStream.range(0, heading.width())
                .filter(field -> !texts.containsKey(field) || categories.contains(field))
                .toArray();
        requireColumns(fitted.length);
        List<String> rowLabels =
                idFields.isEmpty() ? Labels.counting(1, rows) : Labels.unique(source, "rows", ids.joined(idFields));
        List<String> colLabels = heading.hasHeader()
                ? Labels.unique(
                        source,
                        "columns",
                        Arrays.stream(fitted).mapToObj(heading::name).toList())
                : Labels.counting(1, fitted.length);
        Map<String, List<String>> levels = addCategories(fitted, colLabels);
        Entries entries = levels.isEmpty() ? cells.entries() : cells.entries().inReadingOrder(rows, fitted.length);
        warnOfStrays(rowLabels, colLabels, idFields);
        String form = "a table (" + sheet.description() + ", " + heading.description() + "): " + describe(idFields);
        return new Measurements(
                entries, rowLabels, colLabels, levels, new Frame(heading.names(), texts), form, source.warnings());
    }

    private List<String> column(int field) {
        return Objects.requireNonNull(texts.get(field));
    }

    /** Turns the fitted columns of text into cells, each column in its place among the numbers. */
    private Map<String, List<String>> addCategories(int[] fitted, List<String> colLabels) {
        Map<String, List<String>> all = new HashMap<>();
        if (fitted.length > numericFields.length) {
            cells.renumber(
                    IntStream.range(0, rows).toArray(),
                    Arrays.stream(numericFields)
                            .map(field -> Arrays.binarySearch(fitted, field))
                            .toArray());
        }
        for (int col = 0; col < fitted.length; col++) {
            List<String> fields = texts.remove(fitted[col]);
            if (fields != null) {
                List<String> known =
                        Objects.requireNonNullElse(sheet.options.knownLevels(heading, fitted[col], col), List.of());
                Levels levels = known.isEmpty() ? Levels.of(fields, sheet) : new Levels(known, sheet.numbers);
                if (levels.names.isEmpty()) {
                    throw source.error(
                            "column " + heading.nameOf(fitted[col]) + " has only gaps, so it is no category");
                }
                for (int row = 0; row < rows; row++) {
                    cells.addUnlessGap(row, col, levels.indexOf(fields.get(row)), 1);
                }
                levels.warnOfUnseen(source, colLabels.get(col));
                Labels.warnOfLookalikes(source, levels.names);
                all.put(colLabels.get(col), levels.names);
            }
        }
        return all;
    }

    /** Warns of what was fitted, but may not be measurements, and of the reverse. */
    private void warnOfStrays(List<String> rowLabels, List<String> colLabels, List<Integer> idFields) {
        Labels.warnOfTotal(source, rowLabels);
        Labels.warnOfTotal(source, colLabels);
        List<Integer> among = texts.keySet().stream()
                .filter(field -> roles.isText(field) && isAmongNumbers(field) && !idFields.contains(field))
                .toList();
        if (!among.isEmpty()) {
            source.warn("column " + heading.nameOf(among.get(0))
                    + (among.size() == 1
                            ? " holds text and is"
                            : " and " + (among.size() - 1) + " more hold text and are")
                    + " not fitted");
        }
    }

    private String describe(List<Integer> idFields) {
        String others = texts.keySet().stream()
                .filter(field -> !idFields.contains(field))
                .limit(Variables.NAMES_SHOWN)
                .map(heading::nameOf)
                .collect(Collectors.joining(", "));
        return (idFields.isEmpty()
                        ? "rows count from 1"
                        : "row labels from column "
                                + idFields.stream().map(heading::nameOf).collect(Collectors.joining(" and ")))
                + (heading.hasHeader() ? "" : ", columns count from 1")
                + (others.isEmpty() ? "" : "; kept as labels: column " + others);
    }
}
