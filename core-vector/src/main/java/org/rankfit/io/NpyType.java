package org.rankfit.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The type of an array's elements, as NumPy spells it: {@code <f8} is a little-endian float of 8 bytes. */
record NpyType(char kind, int bytes, ByteOrder order) {
    private static final Pattern SUPPORTED = Pattern.compile("[<>|=]?(f[248]|[iu][1248]|b1|[US]\\d{1,7})");

    static NpyType parse(String spelling) throws IOException {
        Matcher matcher = SUPPORTED.matcher(spelling);
        if (spelling.matches(".?O.*")) {
            throw new UnsuitableFileException(
                    "the array holds pickled Python objects, which are never loaded; save array.astype(float) instead");
        }
        if (!matcher.matches()) {
            throw new IOException(refusal(spelling));
        }
        char kind = matcher.group(1).charAt(0);
        int size = Integer.parseInt(matcher.group(1).substring(1));
        ByteOrder order = spelling.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        return new NpyType(kind, kind == 'U' ? size * Integer.BYTES : size, order);
    }

    private static String refusal(String spelling) {

        if (spelling.matches(".?c\\d+")) {
            return "the array holds complex numbers; save a real array instead";
        }
        return "the array's type '" + spelling + "' is not supported; save array.astype(float) instead";
    }

    boolean isText() {
        return kind == 'U' || kind == 'S';
    }

    /** Decodes the next {@code count} elements of a buffer that has this type's byte order. */
    void numbers(ByteBuffer source, double[] out, int offset, int count) {
        if (kind == 'f' && bytes == Double.BYTES) {
            source.asDoubleBuffer().get(out, offset, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out[offset + i] = number(source);
        }
    }

    private double number(ByteBuffer source) {
        if (kind == 'f') {
            return bytes == Float.BYTES ? source.getFloat() : halfPrecision(source.getShort());
        }
        long signed = switch (bytes) {
            case 1 -> source.get();
            case 2 -> source.getShort();
            case 4 -> source.getInt();
            default -> source.getLong();
        };
        if (kind == 'b') {
            return signed == 0 ? 0 : 1;
        }
        return kind == 'u' && signed < 0 ? (double) signed + Math.scalb(1.0, Byte.SIZE * bytes) : (double) signed;
    }

    /** IEEE 754 binary16: a sign, 5 bits of exponent with bias 15, and 10 bits of fraction. */
    private static double halfPrecision(short bits) {
        int exponent = (bits >> 10) & 0x1f;
        int fraction = bits & 0x3ff;
        double magnitude = switch (exponent) {
            case 0 -> Math.scalb((double) fraction, -24);
            case 0x1f -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
            default -> Math.scalb((double) (0x400 + fraction), exponent - 25);
        };
        return bits < 0 ? -magnitude : magnitude;
    }

    /** Decodes one element of text, which NumPy pads with zeros to a fixed width. */
    String text(byte[] element) throws IOException {
        int unit = kind == 'U' ? Integer.BYTES : 1;
        int end = element.length;
        while (end > 0 && element[end - 1] == 0) {
            end--;
        }
        if (kind == 'S') {
            return new String(element, 0, end, StandardCharsets.UTF_8);
        }
        int[] codePoints = new int[(end + unit - 1) / unit];
        ByteBuffer.wrap(element).order(order).asIntBuffer().get(codePoints);
        try {
            return new String(codePoints, 0, codePoints.length);
        } catch (IllegalArgumentException e) {
            throw new IOException("the array's text is damaged", e);
        }
    }
}
