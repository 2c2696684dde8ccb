package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankfit.formats.Samples.DEFAULTS;
import static org.rankfit.formats.Samples.show;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Backend;

class BinaryFilesTest {
    private static Measurements read(byte[] bytes) {
        return Samples.withFile(".data", bytes, file -> Readers.measurements(file, DEFAULTS));
    }

    private static byte[] npy(int[] shape, double... values) {
        int length = values.length / shape[0];
        return Samples.written(
                ".npy",
                file -> Writers.npy(file, shape, i -> Arrays.copyOfRange(values, i * length, (i + 1) * length)));
    }

    private static SensingMatrices operator(byte[] bytes) {
        return Samples.withFile(
                ".npy", bytes, file -> Readers.operator(file, Backend.scalar().kernels()));
    }

    @Test
    void sensingMatricesArriveInTheBackend() {
        try (SensingMatrices stack = operator(npy(new int[] {2, 1, 3}, 1, 2, 3, 4, 5, 6))) {
            double[] products = new double[2];
            stack.matrix().multiply(0, 2, new double[] {1, 10, 100}, products);
            assertThat(List.of(stack.count(), stack.rows(), stack.cols())).containsExactly(2, 1, 3);
            assertThat(products).containsExactly(321, 654);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void columnMajorMatricesArriveBandByBand(boolean inArchive) throws IOException {
        int[] shape = {3, 5, 7};
        double[] stored = IntStream.range(0, 105).asDoubleStream().toArray();
        byte[] bytes = new String(npy(shape, stored), StandardCharsets.ISO_8859_1)
                .replace("False", "True ")
                .getBytes(StandardCharsets.ISO_8859_1);
        try (SensingMatrices stack = operator(inArchive ? Samples.zip(Map.of("A.npy", bytes)) : bytes)) {
            double[] last = new double[35];
            stack.matrix().multiplyTransposed(0, 3, new double[] {0, 0, 1}, last);
            assertThat(last)
                    .containsExactly(IntStream.range(0, 35)
                            .mapToDouble(cell -> stored[2 + 3 * (cell / 7) + 15 * (cell % 7)])
                            .toArray());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"<U2", "|O "})
    void labelsBesideTheOneArrayOfNumbersArePassedOver(String type) throws IOException {
        byte[] numbers = npy(new int[] {1, 2}, 1, 2);
        byte[] labels = new String(numbers, StandardCharsets.ISO_8859_1)
                .replace("<f8", type)
                .getBytes(StandardCharsets.ISO_8859_1);
        assertThat(Samples.grid(read(Samples.zip(Map.of("names.npy", labels, "X.npy", numbers)))))
                .isEqualTo("1 2");
    }

    @Test
    void optionsThatAnArrayCannotHeedAreRefused() {
        byte[] bytes = npy(new int[] {2, 3}, 0, 0, 1.5, 0, 1, 2.5);
        for (ReadOptions options : List.of(DEFAULTS.withLayout("triplets"), DEFAULTS.withLabelColumns(1))) {
            assertThatThrownBy(() -> Samples.withFile(".npy", bytes, file -> Readers.measurements(file, options)))
                    .hasMessageContaining("save it as CSV");
        }
    }

    @Test
    void faultsOfArraysNameTheirPlace() {
        assertThatThrownBy(() -> operator(npy(new int[] {2, 1, 2}, 1, 2, Double.NaN, 4)))
                .hasMessageContaining("[1, 0, 0] is NaN");
        assertThatThrownBy(() -> operator(npy(new int[] {1, 2}, 1, 2))).hasMessageContaining("shape [1, 2]");
        assertThatThrownBy(() -> read(npy(new int[] {1, 2}, 1, Double.NEGATIVE_INFINITY)))
                .hasMessageContaining("row 0, column 1");
    }

    @Test
    void gzipIsUndoneEvenInSeveralMembers() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : List.of("1,2\n", "3,?\n")) {
            try (OutputStream out = new GZIPOutputStream(bytes)) {
                out.write(member.getBytes(StandardCharsets.UTF_8));
            }
        }
        assertThat(show(read(bytes.toByteArray()))).isEqualTo("[1, 2] [1, 2] 1 2 / 3 ?");
        assertThatThrownBy(() -> read(Arrays.copyOf(bytes.toByteArray(), bytes.size() - 3)))
                .hasMessageContaining("cut short");
    }

    @Test
    void memoryFollowsTheEntriesOfASparseFile() {
        Measurements data = Samples.read(
                "%%MatrixMarket matrix coordinate real general\n% a \"quote\n200000 200000 1\n3 200000 0\n");
        assertThat(List.of(data.rows(), data.count())).containsExactly(200_000, 1);
        assertThat(data.colLabels().get(data.colIndex()[0])).isEqualTo("200000");
    }
}
