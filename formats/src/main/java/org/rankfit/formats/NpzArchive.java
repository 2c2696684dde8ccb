package org.rankfit.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.io.NpzReader;
import org.rankfit.io.NpzWriter;
import org.rankfit.spi.Kernels;

/** An archive of numpy.savez, or a sparse matrix of scipy.sparse.save_npz, in which an unstored cell is a gap. */
final class NpzArchive {
    private NpzArchive() {}

    private interface Use<T> {
        T of(DenseArray array) throws IOException;
    }

    static Measurements read(Source source, ReadOptions options) throws IOException {
        try (NpzReader archive = new NpzReader(source.file())) {
            boolean isSparse = archive.has("format") && archive.has("shape") && archive.has("data");
            return isSparse
                    ? sparse(source, archive)
                    : dense(source, archive, options.variable, false, DenseArray::measurements);
        }
    }

    static SensingMatrices operator(Source source, Kernels kernels) throws IOException {
        try (NpzReader archive = new NpzReader(source.file())) {
            return dense(source, archive, null, true, array -> SensingMatrices.read(array, kernels));
        }
    }

    private static <T> T dense(Source source, NpzReader archive, @Nullable String asked, boolean stack, Use<T> use)
            throws IOException {
        Map<String, int[]> shapes = new LinkedHashMap<>();
        for (String name : archive.names()) {
            if (asked != null && !asked.equals(name)) {
                // It may be of a type that cannot be read.
                shapes.put(name, new int[0]);
            } else if (asked != null || archive.names().size() == 1 || !archive.holdsLabels(name)) {
                shapes.put(name, archive.shape(name));
            }
        }
        String name = Variables.choose(source, asked, shapes, stack);
        return archive.stream(
                name, array -> use.of(DenseArray.of(source, array, "the NumPy array " + Source.quote(name))));
    }

    private static Measurements sparse(Source source, NpzReader archive) throws IOException {
        String format = String.join("", archive.texts("format"));
        int[] shape = archive.ints("shape");
        if (!format.matches("csr|csc|coo") || shape.length != 2) {
            throw source.error("it holds a sparse array of the kind " + Source.quote(format) + " and shape "
                    + Arrays.toString(shape) + "; save a matrix of two dimensions, after .tocsr()");
        }
        Limits.checkShape(source, shape[0], shape[1]);
        Limits.checkCells(source, Arrays.stream(archive.shape("data")).max().orElse(1), true);
        double[] values = archive.doubles("data");
        int[] rowIndex = indices(source, archive, format, 0, values.length);
        int[] colIndex = indices(source, archive, format, 1, values.length);
        CellList cells = new CellList(source);
        cells.reserve(values.length);
        for (int i = 0; i < values.length; i++) {
            if (rowIndex[i] < 0 || rowIndex[i] >= shape[0] || colIndex[i] < 0 || colIndex[i] >= shape[1]) {
                throw source.error("entry " + i + " is at row " + rowIndex[i] + ", column " + colIndex[i]
                        + ", outside the shape " + Arrays.toString(shape));
            }
            cells.addUnlessGap(rowIndex[i], colIndex[i], values[i], 0);
        }
        Entries entries = cells.entries().sortedByRow(shape[0]);
        new RepeatedCells().warn(source, entries, Labels.counting(0, shape[0]), Labels.counting(0, shape[1]));
        return Measurements.numbered(
                source, entries, shape[0], shape[1], 0, "a SciPy sparse matrix, whose unstored cells are gaps");
    }

    /** Returns each entry's index along an axis. A compressed axis stores where each of its lines starts. */
    private static int[] indices(Source source, NpzReader archive, String format, int axis, int count)
            throws IOException {
        if (!format.equals(axis == 0 ? "csr" : "csc")) {
            int[] indices = archive.ints(!format.equals("coo") ? "indices" : axis == 0 ? "row" : "col");
            if (indices.length != count) {
                throw source.error("it is damaged: it has " + count + " values, but " + indices.length + " indices");
            }
            return indices;
        }
        int[] starts = archive.ints("indptr");
        boolean ordered = IntStream.range(1, starts.length).allMatch(line -> starts[line - 1] <= starts[line]);
        if (starts.length == 0 || starts[0] != 0 || starts[starts.length - 1] != count || !ordered) {
            throw source.error("it is damaged: 'indptr' does not rise from 0 to the number of values");
        }
        int[] indices = new int[count];
        for (int line = 0; line + 1 < starts.length; line++) {
            Arrays.fill(indices, starts[line], starts[line + 1], line);
        }
        return indices;
    }

    /** Writes a CSR matrix in which every cell is stored. */
    static void write(OutputStream out, int rows, int cols, IntFunction<double[]> row) throws IOException {
        double[] values = new double[rows * cols];
        for (int i = 0; i < rows; i++) {
            System.arraycopy(row.apply(i), 0, values, i * cols, cols);
        }
        try (NpzWriter archive = new NpzWriter(out)) {
            archive.text("format", "csr");
            archive.ints("shape", new int[] {rows, cols}, 2);
            archive.ints(
                    "indptr", IntStream.rangeClosed(0, rows).map(i -> i * cols).toArray(), rows + 1);
            archive.ints(
                    "indices",
                    IntStream.range(0, values.length).map(i -> i % cols).toArray(),
                    values.length);
            archive.doubles("data", values, values.length);
        }
    }
}
