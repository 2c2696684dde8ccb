package org.rankfit.formats;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.IntSummaryStatistics;
import java.util.Iterator;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** An Excel workbook, one of whose sheets is read like delimited text. */
final class Workbook {
    /** Outside quotes, brackets and escapes, these letters occur only in the formats of dates and times. */
    private static final Pattern DATE_FORMAT =
            Pattern.compile("(?i)(?:\"[^\"]*+\"|\\[[^\\]]*+]|\\\\.|[^\"\\[\\\\ymdh])*+[ymdh]");

    private static final int BUFFER_BYTES = 1 << 16;

    private Workbook() {}

    interface Use<T> {
        T of(Sheet sheet) throws IOException;
    }

    static <T> T read(Source source, ReadOptions options, Use<T> use) {
        try {
            checkExpansion(source);
            try (var book = new ReadableWorkbook(source.file().toFile(), new ReadingOptions(true, false))) {
                var chosen = choose(source, book, options.variable);
                // Numbers that are stored as text may have a decimal comma, and the others are then given one too.
                char mark = Objects.requireNonNullElse(options.decimalMark, '.');
                // A row stores only the cells in use, so a first pass finds the columns that the sheet spans.
                IntSummaryStatistics span;
                try (var rows = chosen.openStream()) {
                    span = rows.flatMap(row -> row.stream())
                            .filter(cell -> !text(cell).isBlank())
                            .mapToInt(Cell::getColumnIndex)
                            .summaryStatistics();
                }
                try (var rows = chosen.openStream()) {
                    Iterator<Row> each =
                            rows.map(row -> convert(row, span, mark)).iterator();
                    String form = "sheet " + Source.quote(chosen.getName());
                    return use.of(new Sheet(
                            source,
                            options.withDecimal(String.valueOf(mark)),
                            () -> each.hasNext() ? each.next() : null,
                            null,
                            form));
                }
            }
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw source.error(
                    "it is a ZIP archive, but not a sound .xlsx or .npz file; unpack it, or save it as CSV", e);
        }
    }

    /** Measures the expansion, as the sizes that an archive states may be false. */
    private static void checkExpansion(Source source) throws IOException {
        try (ZipFile zip = new ZipFile(source.file().toFile())) {
            long size = source.size();
            long expanded = 0;
            byte[] buffer = new byte[BUFFER_BYTES];
            for (ZipEntry entry : zip.stream().toList()) {
                try (InputStream in = zip.getInputStream(entry)) {
                    for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                        expanded += read;
                        Limits.checkExpansion(source, size, expanded);
                    }
                }
            }
        }
    }

    private static org.dhatim.fastexcel.reader.Sheet choose(
            Source source, ReadableWorkbook book, @Nullable String asked) throws IOException {
        String names = Variables.list(book.getSheets().map(sheet -> sheet.getName()));
        if (asked != null) {
            return book.findSheet(asked)
                    .orElseThrow(() -> source.error("it has no sheet " + Source.quote(asked) + ", only " + names));
        }
        var visible = book.getSheets()
                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                .toList();
        if (visible.size() < 2) {
            return visible.isEmpty() ? book.getFirstSheet() : visible.get(0);
        }
        // A sheet of notes often comes first.
        for (var sheet : visible) {
            try (var rows = sheet.openStream()) {
                if (rows.flatMap(row -> row.stream()).anyMatch(cell -> Numbers.isPlain(text(cell)))) {
                    source.warn("of the sheets " + names
                            + ", the first with numbers was read; choose another with --variable NAME");
                    return sheet;
                }
            }
        }
        throw source.error("none of its sheets " + names + " holds a plain number; choose one with --variable NAME");
    }

    private static Row convert(org.dhatim.fastexcel.reader.Row cells, IntSummaryStatistics span, char mark) {
        Row row = new Row();
        row.clear(cells.getRowNum());
        for (int column = span.getMin(); column <= span.getMax(); column++) {
            Cell cell = column < cells.getCellCount() ? cells.getCell(column) : null;
            boolean isNumber = cell != null && cell.getValue() instanceof BigDecimal;
            row.add(
                    isNumber ? text(cell).replace('.', mark) : text(cell),
                    cell != null && cell.getType() == CellType.STRING);
        }
        return row;
    }

    private static String text(@Nullable Cell cell) {
        if (cell == null) {
            return "";
        }
        String format = cell.getDataFormatString();
        if (cell.getValue() instanceof BigDecimal serial
                && format != null
                && DATE_FORMAT.matcher(format).lookingAt()) {
            LocalDateTime date = cell.getType() == CellType.NUMBER ? cell.asDate() : null;
            if (date == null) {
                return "day " + serial;
            }
            return date.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? date.toLocalDate().toString()
                    : date.toString();
        }
        // A formula that was never calculated is no gap: as text, it is refused with its place.
        if (cell.getValue() == null && cell.getFormula() != null) {
            return "=" + cell.getFormula();
        }
        return Objects.toString(cell.getValue(), "");
    }
}
