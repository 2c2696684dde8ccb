package org.rankfit.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Writes .npy arrays: little-endian, row-major, version 1. An empty shape is a scalar. */
public final class NpyWriter {
    /** Elements coded at a time, so that no array is copied whole. */
    private static final int PIECE = 8192;

    private NpyWriter() {}

    /** Starts an array of doubles, whose elements the caller then passes to {@link #append}. */
    public static void startDoubles(OutputStream out, int... shape) throws IOException {
        out.write(NpyHeader.encode("<f8", shape));
    }

    /** Writes the next elements of an array of doubles. */
    public static void append(OutputStream out, double[] values) throws IOException {
        ByteBuffer bytes = buffer(Math.min(PIECE, values.length) * Double.BYTES);
        for (int done = 0; done < values.length; ) {
            int step = Math.min(PIECE, values.length - done);
            bytes.asDoubleBuffer().put(values, done, step);
            out.write(bytes.array(), bytes.arrayOffset(), step * Double.BYTES);
            done += step;
        }
    }

    static void ints(OutputStream out, int[] values, int... shape) throws IOException {
        out.write(NpyHeader.encode("<i4", shape));
        ByteBuffer bytes = buffer(Math.min(PIECE, values.length) * Integer.BYTES);
        for (int done = 0; done < values.length; ) {
            int step = Math.min(PIECE, values.length - done);
            bytes.asIntBuffer().put(values, done, step);
            out.write(bytes.array(), bytes.arrayOffset(), step * Integer.BYTES);
            done += step;
        }
    }

    static void texts(OutputStream out, List<String> texts, int... shape) throws IOException {
        int width = texts.stream()
                .mapToInt(text -> text.codePointCount(0, text.length()))
                .reduce(1, Math::max);
        out.write(NpyHeader.encode("<U" + width, shape));
        for (String text : texts) {
            ByteBuffer bytes = buffer(width * Integer.BYTES);
            text.codePoints().forEachOrdered(bytes::putInt);
            out.write(bytes.array(), bytes.arrayOffset(), bytes.capacity());
        }
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
