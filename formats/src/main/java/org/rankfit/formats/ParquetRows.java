package org.rankfit.formats;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file, or of a folder of parts, as a sheet. A row's line is its number from 1. */
final class ParquetRows implements Rows, Closeable {
    /** Parquet needs names, so this property marks those that we made up for a table without a header. */
    static final String NO_HEADER = "rankfit.no_header";

    private final Deque<ParquetPart> parts = new ArrayDeque<>();
    private final ParquetCodecs codecs = new ParquetCodecs();
    private final Row row = new Row();
    private final List<String> columns;
    private final Schema schema;
    private final String form;
    private ParquetPart.@Nullable Cursor cursor;
    private long line;

    /** Reads every footer, and checks the limits. */
    private ParquetRows(Source source, char mark) throws IOException {
        Path path = source.file();
        if (source.isFolder()) {
            for (Path file : ParquetFolder.parts(path)) {
                parts.add(part(new Source(file), file, ParquetFolder.keys(path.relativize(file)), false, mark));
            }
            if (parts.isEmpty()) {
                throw source.error("this is a folder without Parquet files; name a file");
            }
        } else {
            parts.add(part(source, path, Map.of(), true, mark));
        }
        form = "Parquet" + (parts.size() > 1 ? " in " + parts.size() + " parts" : "");
        parts.removeIf(part -> part.footer.rows() == 0 || part.columns().isEmpty());
        if (parts.isEmpty()) {
            throw source.error("it is empty: the Parquet table has no rows");
        }
        ParquetPart first = parts.element();
        columns = first.columns();
        parts.forEach(this::checkColumns);
        double rows =
                parts.stream().mapToDouble(part -> (double) part.footer.rows()).sum();
        checkLimits(source, rows, columns.size());
        source.measureBy(() -> (double) line / rows);
        List<String> names = columns.stream()
                .map(name -> PandasIndex.isUnnamed(name) ? "" : name.strip())
                .toList();
        for (String name : names) {
            if (name.length() > Limits.LABEL_LENGTH) {
                throw source.error("the column name " + Source.quote(name) + " is longer than " + Limits.LABEL_LENGTH
                        + " characters; shorten it");
            }
        }
        schema = new Schema(
                first.footer.property(NO_HEADER).isPresent() ? List.of() : names, names.size(), first.indexColumns);
    }

    static <T> T read(Source source, ReadOptions options, Workbook.Use<T> use) throws IOException {
        // Numbers that are stored as text may have a decimal comma, and the others are then given one too.
        char mark = Objects.requireNonNullElse(options.decimalMark, '.');
        try (ParquetRows rows = new ParquetRows(source, mark)) {
            return use.of(new Sheet(source, options.withDecimal(String.valueOf(mark)), rows, null, rows.form));
        }
    }

    private static ParquetPart part(Source source, Path file, Map<String, String> keys, boolean alone, char mark)
            throws IOException {
        try {
            return new ParquetPart(source, file, keys, alone, mark);
        } catch (InputException e) {
            throw e;
        } catch (RuntimeException e) {
            throw ParquetFooter.damaged(source, "its footer", e);
        }
    }

    private void checkColumns(ParquetPart part) {
        Set<String> expected = Set.copyOf(columns);
        Set<String> found = Set.copyOf(part.columns());
        for (String name :
                Stream.concat(columns.stream(), part.columns().stream()).toList()) {
            if (expected.contains(name) != found.contains(name)) {
                throw part.source.error("it " + (found.contains(name) ? "has" : "lacks") + " the column "
                        + Source.quote(name) + ", unlike the first part; a folder must hold the parts of one table");
            }
        }
    }

    /** Each row is a measurement, or a row of a table, which takes no less room. */
    private static void checkLimits(Source source, double rows, int width) {
        if (width > Limits.COLUMNS || rows * width > Limits.MEASUREMENTS) {
            throw source.error(String.format(
                    Locale.ROOT,
                    "it has %,.0f rows and %,d columns, but the limits are %,d columns and %,d cells",
                    rows,
                    width,
                    Limits.COLUMNS,
                    Limits.MEASUREMENTS));
        }
        Limits.checkCells(source, (long) rows, true);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Row next() throws IOException {
        row.clear(line + 1);
        while (cursor == null || !cursor.fill(row)) {
            close();
            if (parts.isEmpty()) {
                return null;
            }
            cursor = parts.remove().open(columns, codecs);
        }
        line++;
        return row;
    }

    @Override
    public void close() throws IOException {
        if (cursor != null) {
            cursor.close();
            cursor = null;
        }
    }
}
