package org.rankfit.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The start of a .npy file: a signature, a version, and a Python dictionary that gives the type, order and shape.
 *
 * @param length the bytes that precede the first element
 */
record NpyHeader(NpyType type, boolean fortranOrder, List<Integer> shape, int length) {
    private static final byte[] SIGNATURE = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
    private static final int NEWEST_VERSION = 3;
    /** Only arrays of records, which are refused anyway, need more than version 1 allows. */
    private static final int MAX_LENGTH = 65_535;
    /** NumPy aligns the elements so that a file can be mapped into memory. */
    private static final int ALIGNMENT = 64;

    private static final Pattern TYPE = Pattern.compile("['\"]descr['\"]\\s*:\\s*(?:u?['\"]([^'\"]{0,20})['\"]|\\[)");
    private static final Pattern ORDER = Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
    private static final Pattern SHAPE = Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([^)]{0,400})\\)");

    static NpyHeader read(InputStream in) throws IOException {
        if (!Arrays.equals(in.readNBytes(SIGNATURE.length), SIGNATURE)) {
            throw new IOException("it does not start like a .npy array; save it with numpy.save");
        }
        int version = Byte.toUnsignedInt(bytes(in, 2)[0]);
        if (version < 1 || version > NEWEST_VERSION) {
            throw new IOException("version " + version + " of the .npy format is not supported");
        }
        int lengthBytes = version == 1 ? Short.BYTES : Integer.BYTES;
        int length = ByteBuffer.wrap(Arrays.copyOf(bytes(in, lengthBytes), Integer.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
        if (length < 0 || length > MAX_LENGTH) {
            throw new IOException("the .npy header is damaged: it is longer than " + MAX_LENGTH + " bytes");
        }
        String dictionary = new String(bytes(in, length), StandardCharsets.ISO_8859_1);
        String type = entry(TYPE, dictionary, "type").group(1);
        if (type == null) {
            throw new IOException("the array holds records with named fields; save a plain array of numbers instead");
        }
        return new NpyHeader(
                NpyType.parse(type),
                entry(ORDER, dictionary, "order").group(1).equals("True"),
                shape(entry(SHAPE, dictionary, "shape").group(1)),
                SIGNATURE.length + 2 + lengthBytes + length);
    }

    private static byte[] bytes(InputStream in, int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new IOException("the file ends inside its .npy header");
        }
        return bytes;
    }

    private static Matcher entry(Pattern pattern, String dictionary, String what) throws IOException {
        Matcher matcher = pattern.matcher(dictionary);
        if (!matcher.find()) {
            throw new IOException("the .npy header is damaged: it gives no " + what);
        }
        return matcher;
    }

    private static List<Integer> shape(String tuple) throws IOException {
        try {
            // Python 2 wrote long integers as 2L.
            return Arrays.stream(tuple.split(",", -1))
                    .map(side -> side.strip().replaceFirst("L$", ""))
                    .filter(side -> !side.isEmpty())
                    .map(side -> Math.toIntExact(Long.parseLong("+" + side)))
                    .toList();
        } catch (NumberFormatException | ArithmeticException e) {
            throw new IOException(
                    "the .npy header claims the shape (" + tuple + "); a side must be from 0 to " + Integer.MAX_VALUE,
                    e);
        }
    }

    /** Returns a version 1 header for elements in row-major order. */
    static byte[] encode(String type, int... shape) {
        String sides = Arrays.stream(shape).mapToObj(Integer::toString).collect(Collectors.joining(", "));
        String dictionary = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + sides
                + (shape.length == 1 ? "," : "") + "), }";
        int prefix = SIGNATURE.length + 2 + Short.BYTES;
        String padded = dictionary + " ".repeat(Math.floorMod(-(prefix + dictionary.length() + 1), ALIGNMENT)) + "\n";
        return ByteBuffer.allocate(prefix + padded.length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(SIGNATURE)
                .put(new byte[] {1, 0})
                .putShort((short) padded.length())
                .put(padded.getBytes(StandardCharsets.US_ASCII))
                .array();
    }
}
