package org.rankfit.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;
import org.rankfit.spi.Kernels;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sinks;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Sparse;

/** A MATLAB level 5 file, as {@code save -v6} and {@code save -v7} write it. Ids count from 1. */
final class MatlabFile {
    private MatlabFile() {}

    private interface Use<T> {
        T of(String name, Matrix matrix) throws IOException;
    }

    static Measurements read(Source source, ReadOptions options) throws IOException {
        return open(
                source,
                options.variable,
                false,
                (name, matrix) -> matrix instanceof Sparse sparse
                        ? sparse(source, name, sparse)
                        : dense(source, name, matrix).measurements());
    }

    static SensingMatrices operator(Source source, Kernels kernels) throws IOException {
        return open(source, null, true, (name, matrix) -> SensingMatrices.read(dense(source, name, matrix), kernels));
    }

    private static <T> T open(Source source, @Nullable String asked, boolean stack, Use<T> use) throws IOException {
        try (var input = Sources.openFile(source.file().toFile());
                MatFile file = Mat5.newReader(input)
                        .setBufferAllocator(new CheckedBuffers(source, source.size()))
                        .disableSubsystemProcessing()
                        .readMat()) {
            Map<String, int[]> shapes = new LinkedHashMap<>();
            for (MatFile.Entry entry : file.getEntries()) {
                if (entry.getValue() instanceof Matrix matrix) {
                    shapes.put(entry.getName(), matrix.getDimensions());
                }
            }
            String name = Variables.choose(source, asked, shapes, stack);
            Matrix matrix = file.getMatrix(name);
            if (matrix.isComplex()) {
                throw source.error(
                        "the variable " + Source.quote(name) + " is complex; only real matrices can be fitted");
            }
            return use.of(name, matrix);
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw source.error("the MATLAB file is damaged or cut short; save it again with save(..., '-v7')", e);
        }
    }

    private static DenseArray dense(Source source, String name, Matrix matrix) {
        PrimitiveIterator.OfInt position =
                IntStream.range(0, matrix.getNumElements()).iterator();
        return new DenseArray(
                source, matrix.getDimensions(), true, 1, "the MATLAB variable " + Source.quote(name), out -> {
                    for (int i = 0; i < out.length; i++) {
                        out[i] = matrix.getDouble(position.nextInt());
                    }
                });
    }

    private static Measurements sparse(Source source, String name, Sparse matrix) {
        int rows = matrix.getNumRows();
        int cols = matrix.getNumCols();
        Limits.checkShape(source, rows, cols);
        CellList cells = new CellList(source);
        matrix.forEach((row, col, real, imaginary) ->
                cells.addUnlessGap(Objects.checkIndex(row, rows), Objects.checkIndex(col, cols), real, 1));
        String form = "the sparse MATLAB variable " + Source.quote(name) + ", whose unstored cells are gaps";
        return Measurements.numbered(source, cells.entries().sortedByRow(rows), rows, cols, 1, form);
    }

    /** Writes one dense variable, named X. */
    static void write(OutputStream out, int rows, int cols, IntFunction<double[]> row) throws IOException {
        Matrix matrix = Mat5.newMatrix(rows, cols);
        try (MatFile file = Mat5.newMatFile().addArray("X", matrix);
                var sink = Sinks.wrapNonSeeking(out)) {
            for (int i = 0; i < rows; i++) {
                double[] values = row.apply(i);
                for (int j = 0; j < cols; j++) {
                    matrix.setDouble(i, j, values[j]);
                }
            }
            // Compression would need to seek back in the stream.
            Mat5.newWriter(sink).setDeflateLevel(Deflater.NO_COMPRESSION).writeMat(file);
        }
    }

    /** Checks each size that the file claims before it is allocated. */
    private record CheckedBuffers(Source source, long fileSize) implements BufferAllocator {
        @Override
        public ByteBuffer allocate(int bytes) {
            Limits.checkExpansion(source, fileSize, bytes);
            Limits.checkHeap(source, "one of its arrays", bytes);
            return ByteBuffer.allocate(bytes);
        }

        @Override
        public void release(ByteBuffer buffer) {}
    }
}
