package org.rankfit.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.rankfit.internal.kernels.Heap;

/** Reads one .npy array from a stream, whole or piece by piece. Any damage is an {@link IOException}. */
public final class NpyReader {
    /** The size of a stream whose end is not known in advance. */
    public static final long UNKNOWN_SIZE = Long.MAX_VALUE;

    private static final int BUFFER_BYTES = 1 << 16;
    private static final double BYTES_PER_MEGABYTE = 1 << 20;
    /** What a short string and its reference take on the heap. */
    private static final int BYTES_PER_STRING = 48;

    private final InputStream in;
    private final NpyHeader header;
    private final long count;
    private final byte[] buffer = new byte[BUFFER_BYTES];

    /** Reads the header, and checks what it claims against the {@code size} in bytes of the whole stream. */
    public NpyReader(InputStream in, long size) throws IOException {
        this.in = in;
        header = NpyHeader.read(in);
        double elements = header.shape().stream().mapToDouble(side -> side).reduce(1, (a, b) -> a * b);
        double claimed = elements * header.type().bytes();
        long held = size - header.length();
        if (!(claimed <= (double) held)) {
            throw new IOException(String.format(
                    Locale.ROOT,
                    "the header claims an array of shape %s, which takes %.0f bytes, but %s",
                    header.shape(),
                    claimed,
                    size == UNKNOWN_SIZE ? "no file is so long" : "only " + held + " follow; the file is cut short"));
        }
        count = (long) elements;
    }

    /** Returns the length of each side; none for a scalar. */
    public int[] shape() {
        return header.shape().stream().mapToInt(side -> side).toArray();
    }

    /** Returns whether the first index runs fastest in the stream, rather than the last. */
    public boolean fortranOrder() {
        return header.fortranOrder();
    }

    boolean isText() {
        return header.type().isText();
    }

    /** Reads the next {@code length} numbers, in the order in which they are stored. */
    public void read(double[] out, int offset, int length) throws IOException {
        NpyType type = header.type();
        if (type.isText()) {
            throw new IOException("the array holds text where numbers are needed; save array.astype(float) instead");
        }
        for (int done = 0; done < length; ) {
            int step = Math.min(length - done, BUFFER_BYTES / type.bytes());
            fill(buffer, step * type.bytes());
            type.numbers(ByteBuffer.wrap(buffer).order(type.order()), out, offset + done, step);
            done += step;
        }
    }

    /** Reads the whole array, and returns it in row-major order. */
    public double[] doubles() throws IOException {
        double[] values = new double[lengthOnHeap(fortranOrder() ? 2 * Double.BYTES : Double.BYTES)];
        read(values, 0, values.length);
        if (!fortranOrder()) {
            return values;
        }
        int[] shape = shape();
        double[] reordered = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            reordered[rowMajorPosition(i, shape)] = values[i];
        }
        return reordered;
    }

    /** Reads a whole array of numbers that each fit an {@code int}, and returns it in row-major order. */
    public int[] ints() throws IOException {
        int[] shape = shape();
        int[] values = new int[lengthOnHeap(Integer.BYTES)];
        double[] piece = new double[BUFFER_BYTES / Double.BYTES];
        for (int i = 0; i < values.length; i++) {
            if (i % piece.length == 0) {
                read(piece, 0, Math.min(piece.length, values.length - i));
            }
            double value = piece[i % piece.length];
            if (value != (int) value) {
                throw new IOException("element " + i + " is " + value + ", which is not a 32-bit integer");
            }
            values[fortranOrder() ? rowMajorPosition(i, shape) : i] = (int) value;
        }
        return values;
    }

    /** Reads a scalar or a vector of text. */
    public List<String> texts() throws IOException {
        if (!header.type().isText() || header.shape().size() > 1) {
            throw new IOException("the array is not a list of text");
        }
        int length = lengthOnHeap(BYTES_PER_STRING);
        byte[] element = new byte[header.type().bytes()];
        List<String> texts = new ArrayList<>();
        while (texts.size() < length) {
            fill(element, element.length);
            texts.add(header.type().text(element));
        }
        return List.copyOf(texts);
    }

    private static int rowMajorPosition(int columnMajorPosition, int[] shape) {
        int rest = columnMajorPosition;
        int position = 0;
        for (int side : shape) {
            position = position * side + rest % side;
            rest /= side;
        }
        return position;
    }

    private int lengthOnHeap(int bytesEach) throws IOException {
        double needed = (double) count * bytesEach;
        double heap = (double) Runtime.getRuntime().maxMemory();
        if (count > Heap.MAX_ARRAY_LENGTH || needed > heap) {
            throw new UnsuitableFileException(String.format(
                    Locale.ROOT,
                    "an array of shape %s needs %.0f MB; the heap (-Xmx) has %.0f MB, and an array at most %d elements",
                    header.shape(),
                    needed / BYTES_PER_MEGABYTE,
                    heap / BYTES_PER_MEGABYTE,
                    Heap.MAX_ARRAY_LENGTH));
        }
        return (int) count;
    }

    private void fill(byte[] bytes, int length) throws IOException {
        if (in.readNBytes(bytes, 0, length) < length) {
            throw new IOException("the file is cut short: its header claims an array of shape " + header.shape());
        }
    }
}
