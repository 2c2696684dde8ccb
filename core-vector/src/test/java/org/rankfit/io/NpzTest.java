package org.rankfit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NpzTest {
    private static final List<String> LABELS = List.of("", "007", "é😀", "\u0100");

    @TempDir
    Path folder;

    private static byte[] archive() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (NpzWriter writer = new NpzWriter(bytes)) {
            writer.doubles("factor", new double[] {1, -0.0, 1e-310, 4, 5, 6}, 2, 3);
            writer.ints("version", new int[] {-7});
            writer.texts("labels", LABELS);
        }
        return bytes.toByteArray();
    }

    private void assertIntact(byte[] bytes) throws IOException {
        try (NpzReader reader = new NpzReader(Files.write(folder.resolve("a.npz"), bytes))) {
            assertThat(reader.doubles("factor")).containsExactly(1, -0.0, 1e-310, 4, 5, 6);
            assertThat(reader.shape("factor")).containsExactly(2, 3);
            assertThat(reader.ints("version")).containsExactly(-7);
            assertThat(reader.shape("version")).isEmpty();
            assertThat(reader.texts("labels")).isEqualTo(LABELS);
        }
    }

    @Test
    void arraysComeBackAndAnyDamageIsHarmlessOrRefused() throws IOException {
        byte[] intact = archive();
        assertIntact(intact);
        for (int position = 0; position < intact.length; position++) {
            byte[] damaged = intact.clone();
            damaged[position] ^= (byte) (1 << (position % Byte.SIZE));
            try {
                assertIntact(damaged);
            } catch (IOException refusal) {
                assertThat(refusal.getMessage()).isNotBlank();
            }
        }
    }

    @Test
    void theBytesDoNotDependOnTheTimeZone() throws IOException {
        TimeZone zone = TimeZone.getDefault();
        byte[] here = archive();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
            assertThat(archive()).isEqualTo(here);
        } finally {
            TimeZone.setDefault(zone);
        }
    }

    private static NpyReader array(String type, int[] shape, int... elements) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(NpyHeader.encode(type, shape));
        Arrays.stream(elements).forEach(bytes::write);
        return new NpyReader(new ByteArrayInputStream(bytes.toByteArray()), bytes.size());
    }

    @ParameterizedTest
    @CsvSource({
        "|b1,1",
        "|i1,-64",
        "|u1,192",
        "<i2,192",
        ">i2,-16384",
        ">u4,3221225472",
        ">u8,13835058055282163712",
        ">f2,-2",
        ">f4,-2",
        ">f8,-2"
    })
    void decodesEachType(String type, double expected) throws IOException {
        assertThat(array(type, new int[0], 0xc0, 0, 0, 0, 0, 0, 0, 0).doubles()).containsExactly(expected);
    }

    @Test
    void refusesFromTheHeaderAlone() {
        assertThatThrownBy(() -> array("|O", new int[] {1})).hasMessageContaining("pickled");
        assertThatThrownBy(() -> array("<c16", new int[] {1})).hasMessageContaining("complex");
        assertThatThrownBy(() -> array("<f8", new int[] {100_000, 100_000})).hasMessageContaining("80000000000 bytes");
    }
}
