package org.rankfit.formats;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Where a sheet's data start, and what stands above them. The header is the most varied line of names above the first
 * line of data, and the other lines there are titles.
 *
 * @param names the header's name for each column, or none
 * @param lastLine the last line above the data, or 0
 * @param titles how many lines above the data are not the header
 * @param width the fields in a row of data, without empty ones beyond the header's last name
 * @param body the sampled rows of data
 */
record Heading(List<String> names, long lastLine, int titles, int width, List<Row> body) {
    /** How far down a header is looked for. */
    private static final int MAX_TITLES = 50;

    static Heading find(Sheet sheet) throws IOException {
        if (sheet.schema != null) {
            return sheet.schema.heading(sheet.sample);
        }
        List<Row> sample = sheet.sample;
        List<Row> numeric = sample.stream()
                .filter(row -> row.numberCount(sheet.numbers) > 0 && !row.isComment())
                .toList();
        // Titles stand at the top, so the later rows show what data look like.
        List<Row> typical = numeric.isEmpty() ? sample : numeric;
        int width = usualWidth(sample, typical.subList((typical.size() - 1) / 2, typical.size()));
        HeaderClues clues = new HeaderClues(sheet, typical, width);

        int header = -1;
        List<String> names = List.of();
        for (int i = 0; i < Math.min(sample.size(), MAX_TITLES) && !Boolean.FALSE.equals(sheet.options.header); i++) {
            boolean isData = clues.looksLikeData(sample.get(i)) || (numeric.isEmpty() && header >= 0);
            List<String> candidate = isData && header >= 0
                    ? List.of()
                    : clues.names(sample.get(i), sample.subList(i + 1, sample.size()));
            boolean followsComment = header >= 0 && sample.get(header).isComment() && !candidate.isEmpty();
            if (followsComment || (!candidate.isEmpty() && (header < 0 || variety(candidate) > variety(names)))) {
                header = i;
                names = candidate;
            }
            if (isData) {
                break;
            }
        }
        if (header < 0 && Boolean.TRUE.equals(sheet.options.header)) {
            throw sheet.source.error("--header was given, but no line at the top names the " + width + " columns");
        }
        int start = header + (namesIndexBelow(sample, header, width) ? 2 : 1);
        while (header < 0 && start < sample.size() - 1 && isTitle(sheet, sample.get(start), width)) {
            start++;
        }
        long lastLine = start == 0 ? 0 : sample.get(start - 1).line();
        // Blank rows below a title are not yet rows of the table.
        lastLine = header < 0 && start > 0 ? sample.get(start).line() - 1 : lastLine;
        width = header < 0 ? width : names.size();
        List<Row> body = new ArrayList<>();
        Rows rows = sheet.body(lastLine, width, false);
        for (Row row = rows.next(); row != null; row = rows.next()) {
            body.add(row);
        }
        body.removeIf(row -> row.filledSize() == 0);
        if (body.isEmpty()) {
            throw sheet.source.error(
                    "it holds no rows of numbers; if its fields were not told apart, give --delimiter");
        }
        return new Heading(names, lastLine, header < 0 ? start : start - 1, width, body);
    }

    /** Under several lines of column names, pandas gives the name of the index a line of its own. */
    private static boolean namesIndexBelow(List<Row> sample, int header, int width) {
        return header > 0
                && header + 2 < sample.size()
                && width > 2
                && sample.get(header + 1).filledSize() == 1
                && sample.get(header - 1).line() + 1 == sample.get(header).line()
                && IntStream.range(1, width)
                        .allMatch(field -> sample.get(header - 1).length(field) > 0);
    }

    /** Returns the commonest width among those of the typical rows; on a tie, the first. */
    private static int usualWidth(List<Row> sample, List<Row> typical) {
        Map<Integer, Integer> votes = new LinkedHashMap<>();
        typical.forEach(row -> votes.put(row.size(), 0));
        sample.forEach(row -> votes.computeIfPresent(row.size(), (width, count) -> count + 1));
        return Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    private static long variety(List<String> names) {
        return names.stream().filter(name -> !name.isEmpty()).distinct().count();
    }

    private static boolean isTitle(Sheet sheet, Row row, int width) {
        boolean isText = row.number(0, sheet.numbers) == Numbers.TEXT && row.numberCount(sheet.numbers) == 0;
        boolean isPadded = row.filledSize() == 1 && row.text(0).contains(" ") && width > 1;
        return Body.isNote(sheet, row, width) || (isText && (row.size() != width || isPadded));
    }

    boolean hasHeader() {
        return !names.isEmpty();
    }

    /** Whether the first column is the unnamed index that R and pandas write. */
    boolean hasIndex() {
        return hasHeader() && width > 1 && names.get(0).matches("|Unnamed: 0");
    }

    long firstDataLine() {
        return body.get(0).line();
    }

    /** Returns a column's name in the header, which is empty if it has none. */
    String name(int field) {
        return hasHeader() ? names.get(field) : "";
    }

    /** Names a column for a message. */
    String nameOf(int field) {
        return name(field).isEmpty() ? "" + (field + 1) : Source.quote(name(field));
    }

    String description() {
        return (!hasHeader() ? "no header" : lastLine == 0 ? "named columns" : "header on line " + lastLine)
                + (titles == 0 ? "" : ", " + titles + (titles == 1 ? " title line" : " title lines") + " passed over");
    }
}
