package org.rankfit.formats;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Where a sheet's data start, and what stands above them.
 *
 * @param names the header's name for each column, or none
 * @param lastLine the last line above the data, or 0
 * @param titles how many lines above the data are not the header
 * @param width the fields in a row of data
 * @param body the sampled rows of data
 */
record Heading(List<String> names, long lastLine, int titles, int width, List<Row> body) {
    /** How far down a header is looked for. */
    private static final int MAX_TITLES = 50;

    static Heading find(Sheet sheet) {
        List<Row> sample = sheet.sample;
        List<Row> numeric = sample.stream()
                .filter(row -> numberCount(sheet, row) > 0 && !row.isComment())
                .toList();
        // Titles stand at the top, so the later rows show what data look like.
        List<Row> typical = numeric.isEmpty() ? sample : numeric;
        typical = typical.subList(typical.size() / 2, typical.size());
        int width = usualWidth(sample, typical);
        HeaderClues clues = new HeaderClues(sheet, typical, width);

        int header = -1;
        List<String> names = List.of();
        for (int i = 0; i < Math.min(sample.size(), MAX_TITLES) && !Boolean.FALSE.equals(sheet.options.header); i++) {
            Row row = sample.get(i);
            boolean isData = clues.looksLikeData(row);
            List<String> candidate = clues.names(row, sample.subList(i + 1, sample.size()), header < 0 || !isData);
            // Of several rows of text, such as groups above names, the most varied one names the columns.
            boolean followsComment = header >= 0 && sample.get(header).isComment() && !candidate.isEmpty();
            if (variety(candidate) > variety(names) || followsComment) {
                header = i;
                names = candidate;
            }
            if (isData) {
                break;
            }
        }
        int start = header + (namesIndexBelow(sample, header, width) ? 2 : 1);
        while (header < 0 && start < sample.size() && isTitle(sheet, sample.get(start), width)) {
            start++;
        }
        if (header < 0 && Boolean.TRUE.equals(sheet.options.header)) {
            throw sheet.source.error("--header was given, but no line at the top names the " + width + " columns");
        }
        List<Row> body = sample.subList(start, sample.size()).stream()
                .filter(row -> !sheet.isNote(row, width))
                .toList();
        if (body.isEmpty()) {
            throw sheet.source.error(
                    "it holds no rows of numbers; if its fields were not told apart, give --delimiter");
        }
        long lastLine = start == 0 ? 0 : sample.get(start - 1).line();
        return new Heading(names, lastLine, header < 0 ? start : start - 1, Math.max(width, names.size()), body);
    }

    /** Under several lines of column names, pandas gives the name of the index a line of its own. */
    private static boolean namesIndexBelow(List<Row> sample, int header, int width) {
        if (header < 1 || header + 2 >= sample.size() || width < 3) {
            return false;
        }
        Row above = sample.get(header - 1);
        return sample.get(header + 1).filledSize() == 1
                && sample.get(header + 1).size() == width
                && above.line() + 1 == sample.get(header).line()
                && IntStream.range(1, width).allMatch(field -> above.length(field) > 0);
    }

    /** Returns the commonest width among those of the typical rows, which count twice; on a tie, the largest. */
    private static int usualWidth(List<Row> sample, List<Row> typical) {
        Map<Integer, Integer> votes = new HashMap<>();
        typical.forEach(row -> votes.merge(row.size(), 1, Integer::sum));
        sample.forEach(row -> votes.computeIfPresent(row.size(), (width, count) -> count + 1));
        return Collections.max(
                        votes.entrySet(),
                        Map.Entry.<Integer, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .getKey();
    }

    private static long variety(List<String> names) {
        return names.stream().filter(name -> !name.isEmpty()).distinct().count();
    }

    private static boolean isTitle(Sheet sheet, Row row, int width) {
        if (sheet.isNote(row, width)) {
            return true;
        }
        boolean isText = row.number(0, sheet.numbers) == Numbers.TEXT && numberCount(sheet, row) == 0;
        return isText
                && (row.size() != width || (row.filledSize() == 1 && row.text(0).contains(" ") && width > 1));
    }

    private static long numberCount(Sheet sheet, Row row) {
        return IntStream.range(0, row.size())
                .filter(field -> row.number(field, sheet.numbers) > Numbers.TEXT)
                .count();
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

    /** Names a column for a message. */
    String nameOf(int field) {
        return hasHeader() && !names.get(field).isEmpty() ? Source.quote(names.get(field)) : "" + (field + 1);
    }

    String description() {
        return (hasHeader() ? "header on line " + lastLine : "no header")
                + (titles == 0 ? "" : ", " + titles + (titles == 1 ? " title line" : " title lines") + " passed over");
    }
}
