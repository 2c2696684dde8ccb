package org.rankfit.formats;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.format.Mat5Tag;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Sparse.SparseConsumer;

/**
 * The library's reader, but for logical sparse matrices. MATLAB stores those with a byte for each value under a tag
 * that says double, which the library refuses, so they are taken from the stream where it would have read them.
 */
final class MatlabReader extends Mat5Reader {
    record LogicalSparse(int rows, int cols, Consumer<SparseConsumer> cells) {
        int[] shape() {
            return new int[] {rows, cols};
        }
    }

    final Map<String, LogicalSparse> logicalSparse = new LinkedHashMap<>();
    /** The file, or the expansion of the variable that is being read. */
    private us.hebi.matlab.mat.types.Source current;

    MatlabReader(us.hebi.matlab.mat.types.Source file, BufferAllocator buffers) {
        super(file);
        current = file;
        bufferAllocator = buffers;
        filter = this::leavesToLibrary;
    }

    @Override
    protected Mat5Reader createChildReader(us.hebi.matlab.mat.types.Source expansion) {
        current = expansion;
        return super.createChildReader(expansion);
    }

    private boolean leavesToLibrary(EntryHeader header) {
        try {
            if (header.getType() == MatlabType.Sparse && header.isLogical()) {
                logicalSparse.put(header.getName(), readLogicalSparse(header.getDimensions()));
                return false;
            }
            // Cells and structures cannot be fitted, and may hold such matrices too.
            return header.getType() != MatlabType.Cell && header.getType() != MatlabType.Structure;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            current = source;
        }
    }

    private LogicalSparse readLogicalSparse(int[] shape) throws IOException {
        IntBuffer rows = readIndices();
        IntBuffer starts = readIndices();
        int count = starts.get(shape[1]);
        // A short element has its length in the tag's upper half.
        int tag = current.readInt();
        ByteBuffer values = read(tag >> Short.SIZE != 0 ? tag >> Short.SIZE : current.readInt());
        boolean doubles = values.limit() / Double.BYTES >= count;
        return new LogicalSparse(shape[0], shape[1], action -> {
            for (int col = 0; col < shape[1]; col++) {
                for (int i = starts.get(col); i < starts.get(col + 1); i++) {
                    boolean isTrue = doubles ? values.getLong(Double.BYTES * i) != 0 : values.get(i) != 0;
                    action.accept(rows.get(i), col, isTrue ? 1 : 0, 0);
                }
            }
        });
    }

    private IntBuffer readIndices() throws IOException {
        Mat5Tag tag = Mat5Tag.readTag(current);
        IntBuffer indices = read(tag.getNumBytes()).asIntBuffer();
        current.skip(tag.getPadding());
        return indices;
    }

    private ByteBuffer read(int bytes) throws IOException {
        ByteBuffer buffer = bufferAllocator.allocate(bytes).order(current.order());
        current.readByteBuffer(buffer);
        return buffer.rewind();
    }
}
