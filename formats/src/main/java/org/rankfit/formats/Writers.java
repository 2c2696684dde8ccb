package org.rankfit.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.io.NpyWriter;
import org.rankfit.io.WholeFile;

/**
 * Writes results, whole or not at all, in the format that the extension names. Rows are asked for one at a time and
 * in order. A failure is an {@link UncheckedIOException} whose message names the file.
 */
public final class Writers {
    private Writers() {}

    /**
     * Writes the estimate of every cell, with the header and labels of the input where the format has room. In a
     * category, the estimate is a level's index, and text gets the level itself. NaN is a gap.
     */
    public static void estimate(Path file, Measurements data, IntFunction<double[]> row) {
        table(file, data.frame(), data::levels, data.rows(), data.cols(), row);
    }

    /** Writes a number for every cell, such as its residual, laid out as the input. Categories get numbers too. */
    public static void numbers(Path file, Measurements data, IntFunction<double[]> row) {
        table(file, data.frame(), col -> List.of(), data.rows(), data.cols(), row);
    }

    /** Writes the input with its gaps filled from an estimate. A cell measured several times gets their mean. */
    public static void filled(Path file, Measurements data, IntFunction<double[]> row) {
        estimate(file, data, new FilledRows(data, row));
    }

    /** Writes the input with its gaps filled by a fit of {@linkplain Measurements#problem its problem}. A table's empty columns stay so. */
    public static void filled(Path file, Measurements data, Fit fit) {
        BitSet measured = new BitSet();
        Arrays.stream(data.colIndex()).forEach(measured::set);
        filled(
                file,
                data,
                row -> IntStream.range(0, data.cols())
                        .mapToDouble(col -> measured.get(col) || !fit.isTable() ? fit.fill(row, col) : Double.NaN)
                        .toArray());
    }

    /** As {@link #filled(Path, Measurements, IntFunction)}, but the measurements at some positions count as gaps. */
    public static void cleaned(Path file, Measurements data, BitSet dropped, IntFunction<double[]> row) {
        filled(file, data.without(dropped, List.of()), row);
    }

    /** Writes a matrix without labels. */
    public static void matrix(Path file, int rows, int cols, IntFunction<double[]> row) {
        table(file, Frame.BARE, col -> List.of(), rows, cols, row);
    }

    /** Writes a vector: an array of one dimension, or else a column. */
    public static void vector(Path file, double[] values) {
        if (OutputFormat.of(file) == OutputFormat.NPY) {
            write(file, out -> {
                NpyWriter.startDoubles(out, values.length);
                NpyWriter.append(out, values);
            });
        } else {
            matrix(file, values.length, 1, row -> new double[] {values[row]});
        }
    }

    /** Writes a .npy array. {@code slice} gives all that lies under one first index, in row-major order. */
    public static void npy(Path file, int[] shape, IntFunction<double[]> slice) {
        int length = Arrays.stream(shape).skip(1).reduce(1, Math::multiplyExact);
        write(file, out -> {
            NpyWriter.startDoubles(out, shape);
            for (int i = 0; i < shape[0]; i++) {
                NpyWriter.append(out, checked(slice.apply(i), length));
            }
        });
    }

    /** Writes a .csv or .tsv file in UTF-8. */
    public static void csv(Path file, Consumer<CsvRows> content) {
        char delimiter = OutputFormat.ofText(file) == OutputFormat.TSV ? '\t' : ',';
        write(file, out -> {
            CsvRows rows = new CsvRows(new OutputStreamWriter(out, StandardCharsets.UTF_8), delimiter);
            content.accept(rows);
            rows.flush();
        });
    }

    /** Writes rows of labels and numbers under the names of their columns, as .csv, .tsv or .parquet. */
    public static void rows(Path file, List<OutputColumn> columns, Consumer<RowWriter> content) {
        rows(file, columns, true, content);
    }

    private static void rows(Path file, List<OutputColumn> columns, boolean header, Consumer<RowWriter> content) {
        if (OutputFormat.ofRows(file) == OutputFormat.PARQUET) {
            write(file, out -> ParquetWriter.write(new Source(file), out, columns, header, content));
            return;
        }
        csv(file, out -> {
            if (header) {
                out.header(columns.stream().map(OutputColumn::name).toArray(String[]::new));
            }
            content.accept(out);
        });
    }

    private static void table(
            Path file, Frame frame, IntFunction<List<String>> levels, int rows, int cols, IntFunction<double[]> row) {
        Outputs.checkRoom(file, rows, cols);
        IntFunction<double[]> checkedRow = i -> checked(row.apply(i), cols);
        switch (OutputFormat.of(file)) {
            case CSV, TSV, PARQUET ->
                rows(
                        file,
                        columns(frame, levels, cols),
                        !frame.header().isEmpty(),
                        out -> framed(out, frame, levels, rows, checkedRow));
            case NPY -> npy(file, new int[] {rows, cols}, row);
            case NPZ -> write(file, out -> NpzArchive.write(out, rows, cols, checkedRow));
            case MTX -> write(file, out -> MatrixMarket.write(out, rows, cols, checkedRow));
            case MAT -> write(file, out -> MatlabFile.write(out, rows, cols, checkedRow));
        }
    }

    private static List<OutputColumn> columns(Frame frame, IntFunction<List<String>> levels, int cols) {
        List<OutputColumn> columns = new ArrayList<>();
        int col = 0;
        for (int field = 0; field < cols + frame.textColumns().size(); field++) {
            List<String> texts = frame.textColumns().get(field);
            String name = frame.header().isEmpty() ? "" : frame.header().get(field);
            columns.add(new OutputColumn(name, texts != null ? texts : levels.apply(col++)));
        }
        return columns;
    }

    private static void framed(
            RowWriter out, Frame frame, IntFunction<List<String>> levels, int rows, IntFunction<double[]> row) {
        for (int i = 0; i < rows; i++) {
            double[] values = row.apply(i);
            int col = 0;
            for (int field = 0; field < values.length + frame.textColumns().size(); field++) {
                List<String> texts = frame.textColumns().get(field);
                if (texts != null) {
                    out.label(texts.get(i));
                } else if (Double.isNaN(values[col])) {
                    out.label("");
                    col++;
                } else if (levels.apply(col).isEmpty()) {
                    out.number(values[col++]);
                } else {
                    out.label(level(levels.apply(col), values[col++]));
                }
            }
            out.endRow();
        }
    }

    private static String level(List<String> levels, double index) {
        if (!(index == Math.rint(index) && index >= 0 && index < levels.size())) {
            throw new IllegalArgumentException("A category of " + levels.size() + " levels has no level " + index);
        }
        return levels.get((int) index);
    }

    private static double[] checked(double[] values, int length) {
        if (values.length != length) {
            throw new IllegalArgumentException("A row has " + values.length + " values, not " + length);
        }
        return values;
    }

    private static void write(Path file, WholeFile.IOConsumer<OutputStream> content) {
        try {
            WholeFile.write(file, content);
        } catch (IOException e) {
            throw failure(file, e);
        } catch (UncheckedIOException e) {
            throw failure(file, Objects.requireNonNull(e.getCause()));
        }
    }

    private static UncheckedIOException failure(Path file, IOException cause) {
        String reason = cause instanceof FileSystemException refusal ? refusal.getReason() : cause.getMessage();
        return new UncheckedIOException(
                "Cannot write " + file + ": " + Objects.requireNonNullElse(reason, "check its folder and permissions")
                        + ". Any older file is unchanged.",
                cause);
    }
}
