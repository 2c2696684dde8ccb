package org.rankfit.formats;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.rankfit.io.NpyReader;

/** An open input, with gzip undone. It words the errors, and gathers the warnings, so that each names the file. */
final class Source {
    private static final int BUFFER_BYTES = 1 << 16;
    /** Small, so that the bytes taken from a gzip tell closely how much of it has been used. */
    private static final int GZIP_BUFFER_BYTES = 1 << 12;

    private static final String GZIP_SIGNATURE = "\u001f\u008b";
    /** Enough for the signature of every format. */
    private static final int PEEK_BYTES = 128;
    /** A pipe may never end, so it is measured to so many times what was read of it. */
    private static final int PIPE_LOOKAHEAD = 30;

    /** Longer text is cut in messages. */
    private static final int SHOWN_LENGTH = 40;

    private final Path path;
    private final List<String> warnings = new ArrayList<>();
    private InputStream stream = InputStream.nullInputStream();
    private boolean plainFile;
    private Counted stored = new Counted(stream, count -> {});

    /** The size of a file that is read from start to end, gzipped or not, and otherwise 0. */
    private long storedSize;

    private DoubleSupplier share = () -> storedSize == 0 ? 0 : (double) stored.count / (double) storedSize;

    Source(Path path) {
        this.path = path;
    }

    interface Reading<T> {
        T from(Source source) throws IOException;
    }

    /** Opens a file, or standard input for "-", and turns every failure to read it into an {@link InputException}. */
    static <T> T read(Path path, Reading<T> reading) {
        Source source = new Source(path);
        try (InputStream file = isStandardInput(path)
                ? null
                : source.isFolder() ? InputStream.nullInputStream() : Files.newInputStream(path)) {
            source.open(file == null ? System.in : file);
            return reading.from(source);
        } catch (NoSuchFileException e) {
            throw source.error("there is no such file", e);
        } catch (AccessDeniedException e) {
            throw source.error("you do not have permission to read it", e);
        } catch (CharacterCodingException e) {
            throw source.error(
                    "it is not text in the encoding expected (UTF-8 by default); save it as UTF-8, or name its"
                            + " encoding, as in --encoding windows-1252 or --encoding UTF-16",
                    e);
        } catch (EOFException e) {
            throw source.error("the file is cut short", e);
        } catch (IOException e) {
            throw source.error(Objects.requireNonNullElse(e.getMessage(), "it cannot be read"), e);
        } catch (OutOfMemoryError e) {
            double share = source.shareRead();
            double needed = (double) Runtime.getRuntime().maxMemory() / (share > 0 ? share : 1);
            throw source.error(
                    "reading it would take over " + Limits.megabytes(needed) + ", but " + Limits.heapAdvice(needed), e);
        }
    }

    static boolean isStandardInput(Path path) {
        return path.toString().equals("-");
    }

    private void open(InputStream raw) throws IOException {
        stored = new Counted(raw, count -> {});
        stream = new BufferedInputStream(stored, BUFFER_BYTES);
        plainFile = !isStandardInput(path) && Files.isRegularFile(path);

        storedSize = plainFile ? Files.size(path) : 0;
        if (start().startsWith(GZIP_SIGNATURE)) {
            checkExpansionAhead();
            // What was read ahead is not yet used, so the count starts again.
            stored = new Counted(stream, count -> {});
            InputStream expanded = new Counted(
                    new GZIPInputStream(stored, GZIP_BUFFER_BYTES),
                    count -> Limits.checkExpansion(this, stored.count, count));
            stream = new BufferedInputStream(expanded, BUFFER_BYTES);
            plainFile = false;
        }
    }

    /** Expanding is far quicker than parsing, so the start of a gzip is first expanded for its size alone. */
    private void checkExpansionAhead() throws IOException {
        stream.mark(Limits.TELLING_COMPRESSED);
        byte[] start = stream.readNBytes(Limits.TELLING_COMPRESSED);
        stream.reset();
        try (InputStream trial = new GZIPInputStream(new ByteArrayInputStream(start), BUFFER_BYTES)) {
            expanding(trial, start.length, 0).transferTo(OutputStream.nullOutputStream());
        } catch (EOFException e) {
            // The rest is checked as it is read.
        }
    }

    /** Returns a stream that refuses to grow beyond the limit for so many compressed bytes, after some earlier ones. */
    InputStream expanding(InputStream in, long compressed, long earlier) {
        return new Counted(in, count -> Limits.checkExpansion(this, compressed, earlier + count));
    }

    boolean isFolder() {
        return !isStandardInput(path) && Files.isDirectory(path);
    }

    boolean hasExtension(String extension) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }

    InputStream stream() {
        return stream;
    }

    /** Returns the first bytes, one to a character, and leaves them to be read. */
    String start() throws IOException {
        stream.mark(PEEK_BYTES);
        byte[] bytes = stream.readNBytes(PEEK_BYTES);
        stream.reset();
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    /** Returns the bytes in the stream, or {@link NpyReader#UNKNOWN_SIZE}. */
    long size() throws IOException {
        return plainFile ? Files.size(path) : NpyReader.UNKNOWN_SIZE;
    }

    /** Returns how much of the file has been read, from 0 to 1, or 0 if that is not known. */
    double shareRead() {
        return Math.min(share.getAsDouble(), 1);
    }

    /** Takes {@link #shareRead} from a format that knows how many rows it has. */
    void measureBy(DoubleSupplier shareOfRows) {
        share = shareOfRows;
    }

    /** Returns what a count will be at the end of the file, or the count itself if that is not known. */
    long forecast(long count) {
        return shareRead() > 0 ? (long) ((double) count / shareRead()) : count;
    }

    /** Gives up reading, and returns {@link #shareRead}. A pipe is measured by passing over its rest, up to a point. */
    double shareBeforeRest() {
        if (plainFile || storedSize > 0 || isFolder()) {
            return shareRead();
        }
        long read = stored.count;
        try {
            long rest = stored.skip(PIPE_LOOKAHEAD * read);
            return (double) read / (double) (read + rest);
        } catch (IOException e) {
            throw error("the rest of it cannot be read", e);
        }
    }

    /** Returns the file, for a format that cannot be read from start to end. */
    Path file() {
        if (!plainFile && !isFolder()) {
            throw error("this format cannot be read through a pipe or gzip; name the plain file");
        }
        storedSize = 0;
        return path;
    }

    InputException error(String cause) {
        return new InputException(name() + ": " + cause + ".");
    }

    InputException error(String cause, Throwable failure) {
        return new InputException(name() + ": " + cause + ".", failure);
    }

    InputException error(long line, String cause) {
        return new InputException(name() + ", line " + line + ": " + cause + ".");
    }

    void warn(String warning) {
        warnings.add(name() + ": " + warning + ".");
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Quotes a user's text for a message: short, on one line, and harmless to a terminal. */
    static String quote(String text) {
        String shown = text.length() > SHOWN_LENGTH ? text.substring(0, SHOWN_LENGTH) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cc}", "?") + "'";
    }

    private String name() {
        return isStandardInput(path) ? "standard input" : path.toString();
    }

    /** Counts the bytes that pass. It never asks how many are available, which fails on a named pipe. */
    private static final class Counted extends InputStream {
        private final InputStream in;
        private final LongConsumer check;
        private long count;

        Counted(InputStream in, LongConsumer check) {
            this.in = in;
            this.check = check;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int read = in.read(bytes, offset, length);
            count += Math.max(read, 0);
            check.accept(count);
            return read;
        }

        /** On Java 17, gzip looks for a further member of a joined file only if bytes are said to be available. */
        @Override
        public int available() {
            return 1;
        }
    }
}
