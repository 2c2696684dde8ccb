package org.rankfit.cli.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.zip.DeflaterOutputStream;

/**
 * Arrays of rounded numbers at about a byte each, as text that {@code packed.js} reads.
 *
 * <p>An array is its length, its unit as a double, and a code for each number: {@link #NAN}, or {@link #VERBATIM} and a
 * double, or else the change in units since the last such code, in zigzag form. Lengths and codes are LEB128. The whole
 * is deflated, and written in Base64.
 */
final class Packed {

    private static final int NAN = 0;
    private static final int VERBATIM = 1;
    private static final int FIRST_CHANGE = 2;

    /** A script's numbers hold the code of any change between two such counts exactly. */
    private static final double MOST_QUANTA = 0x1p50;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    /** Returns the greatest power of ten that is at most a size. Decimals that are no finer survive rounding to it. */
    static double decimalBelow(double size) {
        return Math.pow(10, Math.floor(Math.log10(Math.max(Double.MIN_NORMAL, Math.min(size, Double.MAX_VALUE)))));
    }

    static String text(String text) {
        return deflated(text.getBytes(UTF_8));
    }

    /** Adds an array, rounded to multiples of a quantum. If they are all multiples of more, they take less room. */
    Packed add(double[] values, double quantum) {
        long divisor = 0;
        for (int i = 0; i < values.length && divisor != 1; i++) {
            double quanta = Math.abs(values[i] / quantum);
            divisor = quanta < MOST_QUANTA ? gcd(Math.round(quanta), divisor) : divisor;
        }
        divisor = Math.max(divisor, 1);
        writeCode(values.length);
        writeDouble(quantum * divisor);
        long last = 0;
        for (double value : values) {
            double quanta = Math.abs(value / quantum);
            if (quanta < MOST_QUANTA) {
                long units = Math.round(quanta) / divisor * (value < 0 ? -1 : 1);
                long change = units - last;
                writeCode(FIRST_CHANGE + ((change << 1) ^ (change >> 63)));
                last = units;
            } else if (Double.isNaN(value)) {
                writeCode(NAN);
            } else {
                writeCode(VERBATIM);
                writeDouble(value);
            }
        }
        return this;
    }

    String base64() {
        return deflated(bytes.toByteArray());
    }

    private void writeCode(long code) {
        for (; code > 0x7f; code >>>= 7) {
            bytes.write((int) code | 0x80);
        }
        bytes.write((int) code);
    }

    private void writeDouble(double value) {
        bytes.writeBytes(ByteBuffer.allocate(Double.BYTES).putDouble(value).array());
    }

    private static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }

    private static String deflated(byte[] plain) {
        ByteArrayOutputStream small = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(small)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(small.toByteArray());
    }
}
