package org.rankfit.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;
import org.rankfit.spi.Kernels;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sinks;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Sparse;
import us.hebi.matlab.mat.types.Sparse.SparseConsumer;

/** A MATLAB level 5 file, as {@code save -v6} and {@code save -v7} write it. Ids count from 1. */
final class MatlabFile {
    private MatlabFile() {}

    private interface Use<T> {
        T of(DenseArray array) throws IOException;
    }

    private interface SparseUse<T> {
        T of(String name, int[] shape, Consumer<SparseConsumer> cells);
    }

    static Measurements read(Source source, ReadOptions options) throws IOException {
        return open(
                source,
                options.variable,
                false,
                DenseArray::measurements,
                (name, shape, cells) -> sparse(source, name, shape[0], shape[1], cells));
    }

    static SensingMatrices operator(Source source, Kernels kernels) throws IOException {
        return open(source, null, true, array -> SensingMatrices.read(array, kernels), (name, shape, cells) -> {
            throw source.error("the variable " + Source.quote(name) + " is sparse, but sensing matrices are one dense"
                    + " array of 3 dimensions");
        });
    }

    private static <T> T open(Source source, @Nullable String asked, boolean stack, Use<T> dense, SparseUse<T> sparse) {
        try (var input = Sources.openFile(source.file().toFile())) {
            // The buffers are on the heap, so the variables need no closing.
            MatlabReader reader = new MatlabReader(input, new CheckedBuffers(source, source.size()));
            MatFile file = reader.disableSubsystemProcessing().readMat();
            Map<String, int[]> shapes = new LinkedHashMap<>();
            for (MatFile.Entry entry : file.getEntries()) {
                if (entry.getValue() instanceof Matrix matrix) {
                    shapes.put(entry.getName(), matrix.getDimensions());
                }
            }
            reader.logicalSparse.forEach((name, logical) -> shapes.put(name, logical.shape()));
            String name = Variables.choose(source, asked, shapes, stack);
            MatlabReader.LogicalSparse logical = reader.logicalSparse.get(name);
            if (logical != null) {
                return sparse.of(name, logical.shape(), logical.cells());
            }
            Matrix matrix = file.getMatrix(name);
            if (matrix.isComplex()) {
                throw source.error(
                        "the variable " + Source.quote(name) + " is complex; only real matrices can be fitted");
            }
            return matrix instanceof Sparse stored
                    ? sparse.of(name, stored.getDimensions(), stored::forEach)
                    : dense.of(dense(source, name, matrix));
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
                        double value = matrix.getDouble(position.nextInt());
                        // The library reads all 64 bits as a signed number.
                        out[i] = value < 0 && matrix.getType() == MatlabType.UInt64 ? value + 0x1p64 : value;
                    }
                });
    }

    private static Measurements sparse(
            Source source, String name, int rows, int cols, Consumer<SparseConsumer> stored) {
        Limits.checkShape(source, rows, cols);
        CellList cells = new CellList(source);
        stored.accept((row, col, real, imaginary) ->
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
