package org.rankfit.io;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reads the named arrays of a .npz archive. Any damage is an {@link IOException}; the caller names the file. */
public final class NpzReader implements Closeable {
    /** No deflated stream grows more than this, so a larger stated size is false. */
    private static final int MAX_DEFLATE_RATIO = 1032;

    private static final String SUFFIX = ".npy";

    private final long fileSize;
    private final ZipFile zip;

    /** Opens an archive. */
    public NpzReader(Path file) throws IOException {
        fileSize = Files.size(file);
        try {
            zip = new ZipFile(file.toFile());
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException("it is not a .npz archive, or is damaged or cut short (" + e.getMessage() + ")", e);
        }
    }

    /** Returns whether the archive has an array of this name. */
    public boolean has(String name) throws IOException {
        return names().contains(name);
    }

    /** Returns the names of the arrays, in the archive's order. */
    public List<String> names() throws IOException {
        try {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(SUFFIX))
                    .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new IOException("the archive's list of arrays is damaged", e);
        }
    }

    /** Returns an array's shape, which is empty for a scalar. Only reading the elements verifies the checksum. */
    public int[] shape(String name) throws IOException {
        return read(name, NpyReader::shape, false);
    }

    /** Returns whether an array holds text or Python objects, as labels do. Only its header is read. */
    public boolean holdsLabels(String name) throws IOException {
        try {
            return read(name, NpyReader::isText, false);
        } catch (UnsuitableFileException pickled) {
            return true;
        }
    }

    /** Returns an array of any real type, in row-major order. */
    public double[] doubles(String name) throws IOException {
        return read(name, NpyReader::doubles, true);
    }

    /** Returns an array of integers, in row-major order. */
    public int[] ints(String name) throws IOException {
        return read(name, NpyReader::ints, true);
    }

    /** Returns a vector of text, or a scalar as a list of one. */
    public List<String> texts(String name) throws IOException {
        return read(name, NpyReader::texts, true);
    }

    /** Passes an array to a decoder, which must read all of it, without holding it. */
    public <T> T stream(String name, Decoder<T> decoder) throws IOException {
        return read(name, decoder, true);
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private <T> T read(String name, Decoder<T> decoder, boolean verify) throws IOException {
        if (!has(name)) {
            throw new IOException("the archive has no array '" + name + "'");
        }
        ZipEntry entry = zip.getEntry(name + SUFFIX);
        long mostBytes = entry.getMethod() == ZipEntry.STORED ? fileSize : fileSize * MAX_DEFLATE_RATIO;
        try (var in = new CheckedInputStream(new BufferedInputStream(zip.getInputStream(entry)), new CRC32())) {
            T result = decoder.decode(new NpyReader(in, Math.min(entry.getSize(), mostBytes)));
            if (verify && (in.read() >= 0 || in.getChecksum().getValue() != entry.getCrc())) {
                throw new IOException("its checksum is wrong, so the file is damaged");
            }
            return result;
        } catch (UnsuitableFileException e) {
            throw e;
        } catch (IOException e) {
            String cause = e.getMessage() == null ? "the file is damaged" : e.getMessage();
            throw new IOException("array '" + name + "': " + cause, e);
        }
    }

    /** Makes something of an array. */
    public interface Decoder<T> {
        /** Takes an array whose header has been read. */
        T decode(NpyReader array) throws IOException;
    }
}
