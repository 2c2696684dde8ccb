package org.rankfit.formats;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/** A table of features as it was read: ids from its first column, and every other column as numbers or as text. */
public final class FeatureColumns {
    private final List<String> ids = new ArrayList<>();
    private final List<double[]> numbers = new ArrayList<>();
    private final List<List<String>> categories = new ArrayList<>();
    private final List<String> warnings;

    FeatureColumns(Sheet sheet, List<String> knownIds) throws IOException {
        Heading heading = heading(sheet, Set.copyOf(knownIds));
        // The row numbers that R and pandas write are no ids if a column of ids follows them.
        boolean skipsIndex = heading.hasIndex()
                && (ColumnRoles.namesCode(heading.name(1)) || heading.name(1).equalsIgnoreCase("id"));
        int idField = skipsIndex ? 1 : 0;
        Source source = sheet.source;
        if (heading.width() < idField + 2) {
            throw source.error(
                    "each line needs an id and at least one feature; if the fields were not told apart, give --delimiter");
        }
        Map<Integer, DoubleStream.Builder> numeric = new TreeMap<>();
        Map<Integer, List<String>> texts = new TreeMap<>();
        for (int field = idField + 1; field < heading.width(); field++) {
            Column column = new Column(heading.body(), field, sheet.numbers);
            if (column.values.length > 0 && !column.isText() && !ColumnRoles.namesCode(heading.name(field))) {
                numeric.put(field, DoubleStream.builder());
            } else {
                texts.put(field, new ArrayList<>());
            }
        }
        RowValues values = new RowValues(sheet, heading);
        Map<String, Long> lines = new HashMap<>();
        Rows body = sheet.body(heading.lastLine(), 1, true);
        for (Row row = body.next(); row != null; row = body.next()) {
            if (row.characterCount() > 0) {
                values.checkWidth(row, heading.width());
                addId(source, row, idField, lines);
                for (Map.Entry<Integer, DoubleStream.Builder> column : numeric.entrySet()) {
                    column.getValue().add(values.value(row, column.getKey()));
                }
                for (Map.Entry<Integer, List<String>> column : texts.entrySet()) {
                    column.getValue().add(row.text(column.getKey()));
                }
            }
        }
        numeric.values()
                .forEach(column -> numbers.add(withoutCodes(column.build().toArray(), sheet.options)));
        texts.values().forEach(column -> categories.add(withoutGaps(column, sheet)));
        warnings = source.warnings();
    }

    /** Returns the distinct ids, in the order of the file. */
    public List<String> ids() {
        return Collections.unmodifiableList(ids);
    }

    /** Returns the columns of numbers, in which NaN is a gap. */
    public List<double[]> numbers() {
        return Collections.unmodifiableList(numbers);
    }

    /** Returns the columns of text, in which a gap is empty. */
    public List<List<String>> categories() {
        return Collections.unmodifiableList(categories);
    }

    /** Returns sentences on what the user should check. */
    public List<String> warnings() {
        return warnings;
    }

    private void addId(Source source, Row row, int field, Map<String, Long> lines) {
        String id = Labels.read(source, row, field);
        if (id.isEmpty()) {
            throw source.error(row.line(), "the id is empty; fill it in or remove the line");
        }
        Long earlier = lines.put(id, row.line());
        if (earlier != null) {
            throw source.error(
                    row.line(),
                    "the id " + Source.quote(id) + " stands twice, here and on line " + earlier
                            + "; give each id one line");
        }
        ids.add(id);
    }

    /** Features may all be text, so the first line is a header unless it starts with an id of the data or a number. */
    private static Heading heading(Sheet sheet, Set<String> knownIds) {
        if (sheet.schema != null) {
            return sheet.schema.heading(sheet.sample);
        }
        List<Row> sample = sheet.sample.stream()
                .dropWhile(row -> row.isComment() || row.size() < 2)
                .toList();
        sample = sample.isEmpty() ? sheet.sample : sample;
        Row first = sample.get(0);
        boolean isHeader = sample.size() > 1
                && !knownIds.contains(Labels.read(sheet.source, first, 0))
                && !Double.isFinite(first.number(0, sheet.numbers));
        return isHeader
                ? new Heading(first.texts(), first.line(), 0, first.size(), sample.subList(1, sample.size()))
                : new Heading(List.of(), first.line() - 1, 0, first.size(), sample);
    }

    private static double[] withoutCodes(double[] column, ReadOptions options) {
        Set<Double> codes = MissingCodes.named(options);
        return Arrays.stream(column)
                .map(value -> codes.contains(value) ? Double.NaN : value)
                .toArray();
    }

    private static List<String> withoutGaps(List<String> column, Sheet sheet) {
        Set<String> levels = Set.copyOf(Levels.of(column, sheet).names);
        return column.stream().map(field -> levels.contains(field) ? field : "").toList();
    }
}
