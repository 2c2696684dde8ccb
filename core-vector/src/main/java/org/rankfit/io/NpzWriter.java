package org.rankfit.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes named arrays as a .npz archive that {@code numpy.load} opens. The same arrays give the same bytes anywhere:
 * entries carry a fixed date, and are not compressed, since that would depend on the version of zlib.
 */
public final class NpzWriter implements Closeable {
    /** Not 1980, the first year of ZIP dates, for which the JDK adds a stamp that depends on the time zone. */
    private static final LocalDateTime ENTRY_DATE = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final ZipOutputStream zip;

    /** Starts an archive. Closing it closes {@code out}. */
    public NpzWriter(OutputStream out) {
        zip = new ZipOutputStream(out);
    }

    /** Adds numbers in row-major order. An empty shape is a scalar. */
    public void doubles(String name, double[] values, int... shape) throws IOException {
        checkShape(name, values.length, shape);
        add(name, out -> {
            NpyWriter.startDoubles(out, shape);
            NpyWriter.append(out, values);
        });
    }

    /** Adds integers in row-major order. An empty shape is a scalar. */
    public void ints(String name, int[] values, int... shape) throws IOException {
        checkShape(name, values.length, shape);
        add(name, out -> NpyWriter.ints(out, values, shape));
    }

    /** Adds a scalar integer. */
    public void integer(String name, int value) throws IOException {
        ints(name, new int[] {value});
    }

    /** Adds a scalar 1 or 0. */
    public void flag(String name, boolean value) throws IOException {
        integer(name, value ? 1 : 0);
    }

    /** Adds a scalar number. */
    public void real(String name, double value) throws IOException {
        doubles(name, new double[] {value});
    }

    /** Adds a vector of numbers. */
    public void vector(String name, double[] values) throws IOException {
        doubles(name, values, values.length);
    }

    /** Adds a vector of integers. */
    public void vector(String name, int[] values) throws IOException {
        ints(name, values, values.length);
    }

    /** Adds a vector of text. */
    public void texts(String name, List<String> texts) throws IOException {
        add(name, out -> NpyWriter.texts(out, texts, texts.size()));
    }

    /** Adds a scalar of text. */
    public void text(String name, String text) throws IOException {
        add(name, out -> NpyWriter.texts(out, List.of(text)));
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private static void checkShape(String name, int length, int[] shape) {
        if (Arrays.stream(shape).asLongStream().reduce(1, Math::multiplyExact) != length) {
            throw new IllegalArgumentException(
                    name + " has " + length + " values, but the shape " + Arrays.toString(shape));
        }
    }

    /** An uncompressed entry states its size and checksum first, so the array is coded twice rather than held. */
    private void add(String name, WholeFile.IOConsumer<OutputStream> array) throws IOException {
        Tally tally = new Tally();
        array.accept(tally);
        ZipEntry entry = new ZipEntry(name + ".npy");
        entry.setMethod(ZipEntry.STORED);
        entry.setTimeLocal(ENTRY_DATE);
        entry.setSize(tally.size);
        entry.setCrc(tally.checksum.getValue());
        zip.putNextEntry(entry);
        array.accept(zip);
        zip.closeEntry();
    }

    private static final class Tally extends OutputStream {
        private final CRC32 checksum = new CRC32();
        private long size;

        @Override
        public void write(int value) {
            checksum.update(value);
            size++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            checksum.update(bytes, offset, length);
            size += length;
        }
    }
}
