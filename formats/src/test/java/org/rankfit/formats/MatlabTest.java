package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rankfit.formats.Samples.DEFAULTS;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files put together element by element, as MathWorks' "MAT-File Format" lays them out. */
class MatlabTest {
    private static final int INT8 = 1;
    private static final int INT32 = 5;
    private static final int UINT32 = 6;
    private static final int UINT64 = 13;
    private static final int MATRIX = 14;
    private static final int COMPRESSED = 15;
    private static final int LOGICAL_SPARSE_CLASS = 0x205;
    private static final int UINT64_CLASS = 15;

    private static ByteBuffer over(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] element(int type, byte[]... contents) {
        int length = Arrays.stream(contents).mapToInt(content -> content.length).sum();
        byte[] bytes = new byte[8 + (type == COMPRESSED ? length : (length + 7) / 8 * 8)];
        ByteBuffer element = over(bytes);
        element.putInt(type).putInt(length);
        Arrays.stream(contents).forEach(element::put);
        return bytes;
    }

    private static byte[] ints(int type, int... values) {
        byte[] bytes = new byte[Integer.BYTES * values.length];
        over(bytes).asIntBuffer().put(values);
        return element(type, bytes);
    }

    private static Measurements read(byte[] variable) {
        byte[] header = ("MATLAB 5.0 MAT-file" + " ".repeat(105) + "\0\1IM").getBytes(StandardCharsets.ISO_8859_1);
        byte[] file = new byte[header.length + variable.length];
        over(file).put(header).put(variable);
        return Samples.withFile(".mat", file, path -> Readers.measurements(path, DEFAULTS));
    }

    /** MATLAB tags the values as doubles (9) and SciPy as bytes (2). Octave's are doubles indeed. */
    @ParameterizedTest
    @CsvSource({"9, 1, false", "9, 1, true", "2, 1, true", "9, 8, false"})
    void aLogicalSparseMatrixIsOnes(int type, int bytesEach, boolean compressed) throws IOException {
        byte[] values = new byte[3 * bytesEach];
        Arrays.fill(values, (byte) 1);
        byte[] variable = element(
                MATRIX,
                ints(UINT32, LOGICAL_SPARSE_CLASS, 3),
                ints(INT32, 2, 2),
                element(INT8, new byte[] {'L'}),
                ints(INT32, 0, 1, 1),
                ints(INT32, 0, 2, 3),
                element(type, values));
        ByteArrayOutputStream deflated = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(deflated)) {
            out.write(variable);
        }
        assertThat(Samples.grid(read(compressed ? element(COMPRESSED, deflated.toByteArray()) : variable)))
                .isEqualTo("1 ? / 1 1");
    }

    @Test
    void unsignedValuesBeyond63BitsStayPositive() {
        byte[] values = new byte[16];
        over(values).putLong(7).putLong(Long.parseUnsignedLong("18000000000000000000"));
        byte[] variable = element(
                MATRIX,
                ints(UINT32, UINT64_CLASS, 0),
                ints(INT32, 1, 2),
                element(INT8, new byte[] {'U'}),
                element(UINT64, values));
        assertThat(read(variable).values()).containsExactly(7, 1.8e19);
    }
}
