package org.rankfit.openblas;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.Pointer;

/**
 * A small native buffer through which OpenBLAS sees one piece of a Java array. Given the array itself, JavaCPP would
 * copy the whole of it on every call.
 */
final class Stage {

    /** Three stages stay in a level 2 cache. OpenBLAS may hand a thin dgemm to dgemv, so that limit holds here too. */
    static final int CAPACITY = Math.min(1 << 14, SerialSizes.GEMV);

    private final DoubleBuffer buffer;
    private final long address;
    private final Cursor cursor = new Cursor();

    Stage() {
        ByteBuffer bytes = ByteBuffer.allocateDirect(CAPACITY * Double.BYTES + NativeMemory.ALIGNMENT)
                .alignedSlice(NativeMemory.ALIGNMENT);
        buffer = bytes.order(ByteOrder.nativeOrder()).asDoubleBuffer();
        address = new Pointer(bytes).address();
    }

    /** Returns a pointer to an entry, which holds until the next call. */
    DoublePointer at(int index) {
        return cursor.moveTo(address, index);
    }

    void load(double[] source, int offset, int length) {
        buffer.put(0, source, offset, length);
    }

    void store(double[] target, int offset, int length) {
        buffer.get(0, target, offset, length);
    }

    /** Packs a block of a matrix whose rows are {@code stride} entries apart. */
    void loadBlock(double[] source, int offset, int rows, int cols, int stride) {
        if (cols == stride) {
            load(source, offset, rows * cols);
            return;
        }
        for (int row = 0; row < rows; row++) {
            buffer.put(row * cols, source, offset + row * stride, cols);
        }
    }

    /** The reverse of {@link #loadBlock}. */
    void storeBlock(double[] target, int offset, int rows, int cols, int stride) {
        if (cols == stride) {
            store(target, offset, rows * cols);
            return;
        }
        for (int row = 0; row < rows; row++) {
            buffer.get(row * cols, target, offset + row * stride, cols);
        }
    }
}
