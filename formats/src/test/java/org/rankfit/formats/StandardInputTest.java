package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StandardInputTest {
    private static final double[][] MATRIX = {{1.5, 2, 4, 0}, {-2, 4, 8, 1}};

    private static Measurements piped(byte[] bytes) {
        InputStream original = System.in;
        // A pipe hands over a few bytes at a time.
        System.setIn(new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, 3));
            }
        });
        try {
            return Readers.measurements(Path.of("-"), Samples.DEFAULTS);
        } finally {
            System.setIn(original);
        }
    }

    private static byte[] saved(String extension) {
        return Samples.written(extension, file -> Writers.matrix(file, 2, 4, row -> MATRIX[row]));
    }

    @ParameterizedTest
    @ValueSource(strings = {".csv", ".tsv", ".npy", ".mtx"})
    void takesStreamedFormatsPlainOrGzipped(String extension) throws IOException {
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzipped)) {
            out.write(saved(extension));
        }
        assertThat(List.of(saved(extension), gzipped.toByteArray()))
                .map(bytes -> Samples.grid(piped(bytes)))
                .containsOnly("1.5 2 4 0 / -2 4 8 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {".npz", ".mat"})
    void asksForAFileWhereAFormatNeedsOne(String extension) {
        assertThatThrownBy(() -> piped(saved(extension)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("standard input", "name the plain file");
    }

    @Test
    void faultsNameStandardInput() {
        assertThatThrownBy(() -> piped(new byte[0])).hasMessage("standard input: it is empty.");
        assertThatThrownBy(() -> piped(Arrays.copyOf(saved(".npy"), 150))).hasMessageContaining("cut short");
    }
}
