package org.rankfit.formats;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The text format of Boisvert, Pozo and Remington (NIST, 1996). A cell that is not listed is a gap. */
final class MatrixMarket {
    private final Source source;
    private final Rows lines;
    private final Numbers numbers = Numbers.withMark('.');
    private final CellList cells;
    private final RepeatedCells repeats = new RepeatedCells();
    private final boolean coordinate;
    private final boolean pattern;
    /** The factor from a cell to its mirror image, or 0 if the matrix has no symmetry. */
    private final int mirror;

    private int rows;
    private int cols;

    private MatrixMarket(Source source) throws IOException {
        this.source = source;
        // Comments may be in any encoding, and all else is ASCII.
        lines = TextRows.words(source, StandardCharsets.ISO_8859_1);
        cells = new CellList(source);
        Row first = Objects.requireNonNull(lines.next());
        String banner = String.join(" ", first.texts()).toLowerCase(Locale.ROOT);
        if (banner.contains(" complex")) {
            throw source.error(first.line(), "its field is complex; only real matrices can be fitted");
        }
        if (!banner.matches("\\S+ matrix (coordinate|array) (real|double|(unsigned-)?integer|(?<!array )pattern)"
                + " (general|symmetric|skew-symmetric|hermitian)")) {
            throw source.error(first.line(), "the banner must read like %%MatrixMarket matrix coordinate real general");
        }
        coordinate = banner.contains(" coordinate ");
        pattern = banner.contains(" pattern ");
        mirror = banner.endsWith("general") ? 0 : banner.contains(" skew-") ? -1 : 1;
    }

    static Measurements read(Source source) throws IOException {
        return new MatrixMarket(source).read();
    }

    private Measurements read() throws IOException {
        Row sizes = next(coordinate ? 3 : 2, "the line of sizes is missing");
        rows = integer(sizes, 0, "number of rows", 1, Limits.SIDE);
        cols = integer(sizes, 1, "number of columns", 1, Limits.SIDE);
        if (mirror != 0 && rows != cols) {
            throw source.error(sizes.line(), "a symmetric matrix must be square, not " + rows + " x " + cols);
        }
        Limits.checkShape(source, rows, cols);
        if (coordinate) {
            int count = integer(sizes, 2, "number of entries", 0, Limits.MEASUREMENTS);
            checkClaim(sizes, count, pattern ? 2 : 3);
            cells.reserve(count);
            readCoordinates(count);
        } else {
            checkClaim(sizes, mirror == 0 ? (long) rows * cols : rows * (rows + (long) mirror) / 2, 1);
            readArray();
        }
        Row extra = nextOrNull();
        if (extra != null) {
            throw source.error(extra.line(), "there are more entries than the line of sizes declares");
        }
        Entries entries = cells.entries();
        repeats.warn(source, entries, Labels.counting(1, rows), Labels.counting(1, cols));
        String form = "a Matrix Market file" + (mirror == 0 ? "" : ", mirrored across the diagonal");
        return Measurements.numbered(source, coordinate ? entries : entries.sortedByRow(rows), rows, cols, 1, form);
    }

    /** Each field takes at least a digit and a blank. */
    private void checkClaim(Row sizes, long entries, int fields) throws IOException {
        long least = 2 * entries * fields;
        if (least > source.size()) {
            throw source.error(
                    sizes.line(),
                    "it declares " + entries + " entries, which take at least " + least + " bytes, but the file has "
                            + source.size() + "; it is cut short");
        }
    }

    private void readCoordinates(int count) throws IOException {
        String shortage = "there are fewer entries than the " + count + " declared; the file is cut short";
        for (int i = 0; i < count; i++) {
            Row line = next(pattern ? 2 : 3, shortage);
            int row = integer(line, 0, "row index", 1, rows) - 1;
            int col = integer(line, 1, "column index", 1, cols) - 1;
            add(line, row, col, pattern ? 1 : value(line, 2));
        }
    }

    /** Values run down the columns; with symmetry, only those of the lower triangle. */
    private void readArray() throws IOException {
        String shortage = "there are too few entries for " + rows + " x " + cols + "; the file is cut short";
        for (int col = 0; col < cols; col++) {
            if (mirror < 0) {
                repeats.entryAt(cells.size(), 0);
                cells.add(col, col, 0);
            }
            for (int row = mirror == 0 ? 0 : mirror > 0 ? col : col + 1; row < rows; row++) {
                Row line = next(1, shortage);
                add(line, row, col, value(line, 0));
            }
        }
    }

    private void add(Row line, int row, int col, double value) {
        if (!Double.isNaN(value)) {
            repeats.entryAt(cells.size(), line.line());
            cells.add(row, col, value);
            if (mirror != 0 && row != col) {
                repeats.entryAt(cells.size(), line.line());
                cells.add(/* row= */ col, /* col= */ row, mirror * value);
            }
        }
    }

    private @Nullable Row nextOrNull() throws IOException {
        Row line = lines.next();
        while (line != null && line.wholeNumber(0) < 0 && line.text(0).startsWith("%")) {
            line = lines.next();
        }
        return line;
    }

    private Row next(int fields, String shortage) throws IOException {
        Row line = nextOrNull();
        if (line == null) {
            throw source.error(shortage);
        }
        if (line.size() != fields) {
            throw source.error(line.line(), "it has " + line.size() + " fields, but needs " + fields);
        }
        return line;
    }

    private int integer(Row line, int field, String what, int least, int most) {
        double value = line.number(field, numbers);
        if (!(value >= least && value <= most && value == (int) value)) {
            throw source.error(
                    line.line(),
                    "the " + what + " is " + Source.quote(line.text(field)) + ", but must be a whole number from "
                            + least + " to " + most);
        }
        return (int) value;
    }

    private double value(Row line, int field) {
        double value = line.number(field, numbers);
        if (Double.isInfinite(value)) {
            throw source.error(
                    line.line(), Source.quote(line.text(field)) + " is not a finite number; write NaN for a gap");
        }
        return value;
    }

    /** Writes coordinates, since the array form runs down the columns and rows arrive one at a time. */
    static void write(OutputStream out, int rows, int cols, IntFunction<double[]> row) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.US_ASCII));
        text.write("%%MatrixMarket matrix coordinate real general\n" + rows + " " + cols + " " + (long) rows * cols
                + "\n");
        for (int i = 0; i < rows; i++) {
            double[] values = row.apply(i);
            for (int j = 0; j < cols; j++) {
                text.write((i + 1) + " " + (j + 1) + " " + CsvRows.format(values[j]) + "\n");
            }
        }
        text.flush();
    }
}
