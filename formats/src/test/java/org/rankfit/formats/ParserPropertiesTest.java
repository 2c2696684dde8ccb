package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rankfit.formats.Samples.DEFAULTS;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ParserPropertiesTest {
    private static final List<String> PIECES = List.of(
            "=", "'", "-", "@", "+", "7", "0", ".", "é", "😀", ",", ";", "\"", "a b", "a\nb", "a\tb", "NA", "#", "::");

    private static double number(Random random) {
        return random.nextBoolean()
                ? random.nextInt(9) - 4
                : random.nextGaussian() * Math.pow(10, random.nextInt(600) - 300);
    }

    private static String label(Random random) {
        return random.ints(1 + random.nextInt(4), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    private static double[][] matrix(Random random) {
        double[][] matrix = new double[1 + random.nextInt(6)][4 + random.nextInt(4)];
        Arrays.stream(matrix).forEach(row -> Arrays.setAll(row, col -> number(random)));
        return matrix;
    }

    private static byte[] saved(OutputFormat format, double[][] matrix) {
        return Samples.written(
                "." + format, file -> Writers.matrix(file, matrix.length, matrix[0].length, row -> matrix[row]));
    }

    @Property(tries = 100, seed = "1")
    void aMatrixComesBackExactly(@ForAll long seed, @ForAll OutputFormat format) {
        double[][] matrix = matrix(new Random(seed));
        Measurements read = Samples.withFile("", saved(format, matrix), file -> Readers.measurements(file, DEFAULTS));
        assertThat(List.of(read.rows(), read.cols(), read.count()))
                .containsExactly(matrix.length, matrix[0].length, matrix.length * matrix[0].length);
        for (int i = 0; i < read.count(); i++) {
            assertThat(read.values()[i]).isEqualTo(matrix[read.rowIndex()[i]][read.colIndex()[i]]);
        }
    }

    @Property(tries = 150, seed = "2")
    void idsComeBackAsTheyWere(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> ids = Stream.generate(() -> label(random))
                .limit(2L + 2L * random.nextInt(6))
                .toList();
        byte[] saved = Samples.written(
                ".csv",
                file -> Writers.csv(file, rows -> {
                    rows.header("row", "col", "value");
                    for (int i = 0; i < ids.size(); i += 2) {
                        rows.label(ids.get(i))
                                .label(ids.get(i + 1))
                                .number(number(random))
                                .endRow();
                    }
                }));
        Measurements read = Samples.withFile("", saved, file -> Readers.measurements(file, DEFAULTS));
        assertThat(IntStream.range(0, read.count())
                        .boxed()
                        .flatMap(i -> Stream.of(
                                read.rowLabels().get(read.rowIndex()[i]),
                                read.colLabels().get(read.colIndex()[i]))))
                .isEqualTo(ids);
    }

    @Property(tries = 500, seed = "3")
    void aDamagedFileGivesOurOwnErrorOrFiniteCells(@ForAll long seed, @ForAll OutputFormat format) {
        Random random = new Random(seed);
        byte[] bytes = saved(format, matrix(random));
        for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
            bytes[random.nextInt(bytes.length)] =
                    (byte) (random.nextBoolean() ? random.nextInt(256) : "09,\n\" -".charAt(random.nextInt(7)));
        }
        survives(random.nextInt(4) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes, DEFAULTS);
    }

    @Property(tries = 600, seed = "4")
    void anyJumbleOfFieldsGivesOurOwnErrorOrFiniteCells(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> pieces = List.of(
                ",",
                ",",
                ",",
                "\n",
                "\n",
                "1",
                "2",
                "2001",
                "0",
                "a",
                " ",
                "\"",
                "# ",
                ";",
                "\t",
                ".",
                "?",
                "row,col,value\n",
                "::");
        String text = random.ints(random.nextInt(25), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
        List<ReadOptions> options = List.of(
                DEFAULTS,
                DEFAULTS,
                DEFAULTS.withHeader(true),
                DEFAULTS.withLayout("triplets"),
                DEFAULTS.withLabelColumns(2));
        survives(text.getBytes(StandardCharsets.UTF_8), options.get(random.nextInt(options.size())));
    }

    private static void survives(byte[] bytes, ReadOptions options) {
        try {
            Measurements read = Samples.withFile(".data", bytes, file -> Readers.measurements(file, options));
            assertThat(Arrays.stream(read.values())).allMatch(Double::isFinite);
            assertThat(Arrays.stream(read.rowIndex())).allMatch(row -> row >= 0 && row < read.rows());
            assertThat(Arrays.stream(read.colIndex())).allMatch(col -> col >= 0 && col < read.cols());
            Samples.withFile(".data", bytes, file -> Readers.cells(file, options));
        } catch (InputException refusal) {
            assertThat(refusal).hasMessageContaining(".data");
        }
    }
}
