package org.rankfit.formats;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a workbook's sheet, over the rectangle that its filled cells span. A sheet stores only the cells in use,
 * and lists the merged ones last, so a first pass finds both.
 */
final class SheetRows implements Rows {
    private static final int LETTERS = 26;

    /** A cell that shows something. Rows and columns count from 1. */
    private record Cell(int row, int column, String text, boolean isText, boolean isUncalculated) {}

    final String name;
    private final Workbook book;
    private final ReadOptions options;
    private final IntSummaryStatistics rowSpan = new IntSummaryStatistics();
    private final IntSummaryStatistics columnSpan = new IntSummaryStatistics();
    /** The last row of each merged range, by the place of its first cell. */
    private final Map<Long, Integer> mergedDownTo = new HashMap<>();

    private final Row row = new Row();
    private long numbers;
    /** Numbers that are stored as text may have a decimal comma, and the others are then given one too. */
    private char mark = '.';

    private XmlPart xml;
    private int xmlRow;
    private int xmlColumn;
    private @Nullable Cell ahead;

    private int line;
    /** For each column, its latest cell and the last row for which that stands. */
    private final @Nullable Cell[] latest;

    private final int[] lastRows;

    SheetRows(Workbook book, String name, ReadOptions options) throws IOException, XMLStreamException {
        this.book = book;
        this.name = name;
        this.options = options;
        xml = book.openSheet(name);
        Numbers point = Numbers.withMark('.');
        long votesForComma = 0;
        for (Cell cell = nextCell(); cell != null; cell = nextCell()) {
            rowSpan.accept(cell.row);
            columnSpan.accept(cell.column);
            numbers += cell.isUncalculated || Numbers.isPlain(cell.text.replace(',', '.')) ? 1 : 0;
            if (cell.isText && (cell.text.contains(",") || cell.text.contains(".")) && Numbers.isNumber(cell.text)) {
                votesForComma += point.parse(cell.text.strip()) == Numbers.TEXT ? 1 : -1;
            }
            Limits.checkCells(book.source, numbers, false);
        }
        mark = Objects.requireNonNullElse(options.decimalMark, votesForComma > 0 ? ',' : '.');
        int width = rowSpan.getCount() == 0 ? 0 : columnSpan.getMax() - columnSpan.getMin() + 1;
        if (width > Limits.COLUMNS || (long) width * rowSpan.getMax() > Limits.MEASUREMENTS) {
            throw book.source.error("the cells of sheet " + Source.quote(name) + " spread over " + rowSpan.getMax()
                    + " rows and " + width + " columns, which is more than a table may hold; clear stray cells");
        }
        latest = new Cell[width];
        lastRows = new int[width];
        line = rowSpan.getMin() - 1;
        xml = book.openSheet(name);
        xmlRow = 0;
        ahead = nextCell();
    }

    char mark() {
        return mark;
    }

    boolean hasNumbers() {
        return numbers > 0;
    }

    /** A blank row keeps its place, and a merged cell stands in each of its rows. */
    @Override
    public @Nullable Row next() throws IOException {
        if (ahead == null) {
            return null;
        }
        row.clear(++line);
        try {
            for (; ahead != null && ahead.row <= line; ahead = nextCell()) {
                take(ahead);
            }
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
        for (int field = 0; field < latest.length; field++) {
            Cell cell = lastRows[field] >= line ? latest[field] : null;
            row.add(cell == null ? "" : cell.text, cell != null && cell.isText);
        }
        return row;
    }

    private void take(Cell cell) throws IOException {
        if (cell.row < line) {
            throw new IOException("rows out of order");
        }
        if (cell.isUncalculated) {
            throw book.source.error(
                    line,
                    "column " + cell.column + " holds a formula that was never calculated; open the workbook in a"
                            + " spreadsheet program, and save it again");
        }
        int field = cell.column - columnSpan.getMin();
        latest[field] = cell;
        lastRows[field] = Math.max(line, mergedDownTo.getOrDefault(place(line, cell.column), line));
    }

    private @Nullable Cell nextCell() throws XMLStreamException {
        while (xml.nextElement()) {
            if (xml.is("c")) {
                // A row or a cell that does not state its place follows the one before.
                xmlColumn = xml.attribute("r").isEmpty() ? xmlColumn + 1 : column(xml.attribute("r"));
                Cell cell = readCell();
                if (xmlRow > options.skipLines && (cell.isUncalculated || !cell.text.isBlank())) {
                    return cell;
                }
            } else if (xml.is("row")) {
                xmlRow = xml.attribute("r").isEmpty() ? xmlRow + 1 : Integer.parseInt(xml.attribute("r"));
                xmlColumn = 0;
            } else if (xml.is("mergeCell")) {
                String range = xml.attribute("ref");
                int[] rows = Arrays.stream(range.split(":", -1))
                        .mapToInt(corner -> Integer.parseInt(corner.replaceAll("\\D", "")))
                        .toArray();
                mergedDownTo.put(place(rows[0], column(range)), rows[rows.length - 1]);
            }
        }
        return null;
    }

    private Cell readCell() throws XMLStreamException {
        String type = xml.attribute("t");
        int style = xml.attribute("s").isEmpty() ? 0 : Integer.parseInt(xml.attribute("s"));
        boolean isFormula = false;
        String stored = null;
        while (xml.nextWithin("c")) {
            isFormula |= xml.is("f");
            stored = xml.is("v") ? xml.text() : xml.is("is") ? xml.richText() : stored;
        }
        boolean isText = type.equals("s") || type.equals("str") || type.equals("inlineStr");
        if (stored == null || stored.isEmpty()) {
            // Only a formula of text can have an empty result.
            return new Cell(xmlRow, xmlColumn, "", isText, isFormula && (stored == null || !isText));
        }
        String text = switch (type) {
            case "s" -> book.sharedStrings.get(Integer.parseInt(stored));
            case "str", "inlineStr" -> stored;
            case "b" -> String.valueOf(stored.matches("1|true"));
            case "e" -> "#N/A";
            case "d" -> CellFormats.isoDate(stored);
            default -> book.formats.number(stored, style, mark);
        };
        // XlsxWriter stores 0 in place of every result.
        return new Cell(xmlRow, xmlColumn, text, isText, isFormula && book.awaitsCalculation && stored.equals("0"));
    }

    /** Returns the column of a reference such as AB12. */
    private static int column(String reference) {
        int column = 0;
        for (int i = 0; i < reference.length() && reference.charAt(i) >= 'A'; i++) {
            column = Math.multiplyExact(LETTERS, column) + Character.toUpperCase(reference.charAt(i)) - 'A' + 1;
        }
        return column;
    }

    private static long place(int row, int column) {
        return (long) row << Integer.SIZE | column;
    }
}
