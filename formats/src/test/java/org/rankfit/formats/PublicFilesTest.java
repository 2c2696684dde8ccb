package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankfit.formats.Samples.DEFAULTS;
import static org.rankfit.formats.Samples.grid;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankfit.Backend;

/** Files from the tests of SciPy, NumPy, Surprise and fast_matrix_market, with the contents that those state. */
@EnabledIfEnvironmentVariable(
        named = "RANKFIT_TEST_DATA",
        matches = ".+",
        disabledReason = "RANKFIT_TEST_DATA is not set")
class PublicFilesTest {
    private static final String NIST = "1 ? ? 6 ? / ? 10.5 ? ? ? / ? ? 0.015 ? ? / ? 250.5 ? -280 33.32 / ? ? ? ? 12";
    private static final String MATLAB = "1 2 3 4 5 / 2 0 0 0 0 / 3 0 0 0 0";

    /** A pattern of file names, and their contents or, after "!", a part of their refusal. */
    private static final Map<String, String> EXPECTED = Map.ofEntries(
            Map.entry(".*nist_ex1.*", NIST),
            Map.entry("permissive.*|eye3_pattern.*|matrix_coordinate_integer.*", "1 ? ? / ? 1 ? / ? ? 1"),
            Map.entry("2col_array.*", "10 20 / 11 21 / 12 22"),
            Map.entry("coordinate_symmetric_row.*", "? ? 10 / ? ? 20 / 10 20 30"),
            Map.entry("coordinate_skew.*", "? ? -10 / ? ? -20 / 10 20 ?"),
            Map.entry("coordinate_pattern.*", "? ? 1 / ? ? 1 / 1 1 ?"),
            Map.entry("array_symmetric.*", "1 22 33 / 22 2 44 / 33 44 3"),
            Map.entry("array_skew.*", "0 -22 -33 / 22 0 -44 / 33 44 0"),
            Map.entry("testmatrix_[67].*", MATLAB),
            Map.entry("testminus.*", "-1"),
            Map.entry("testsparse.*", MATLAB.replace('0', '?')),
            Map.entry("win64python2.*", "1 / 1"),
            Map.entry("gen_.*", "1 2 ? / 4 0 -6"),
            Map.entry("custom_dataset", "4 ? / 4 ? / 1 ? / ? 5 / ? 1"),
            Map.entry("eye3_complex.*", "!complex"),
            Map.entry("invalid_indices.*", "!line 5"),
            Map.entry("invalid_truncated.*", "!12"),
            Map.entry("invalid_matrix_coord.*", "!line 7"),
            Map.entry("testmatrix_4.*|testhdf5.*", "!-v7"),
            Map.entry("testmulti.*", "!--variable"),
            Map.entry("test3d.*", "!--operator"),
            Map.entry("csc_py.*", "?"),
            Map.entry("py3-objarr.*", "!pickled"));

    private static Path file(String name) {
        return Path.of(System.getenv("RANKFIT_TEST_DATA"), "formats", name);
    }

    static List<String> names() throws IOException {
        return Files.readAllLines(file("SOURCES.tsv")).stream()
                .skip(1)
                .map(line -> line.substring(0, line.indexOf('\t')))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("names")
    void givesItsContentsOrItsRefusal(String name) {
        String expected = EXPECTED.get(
                EXPECTED.keySet().stream().filter(name::matches).findFirst().orElseThrow());
        if (expected.startsWith("!")) {
            assertThatThrownBy(() -> Readers.measurements(file(name), DEFAULTS))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(expected.substring(1));
        } else {
            assertThat(grid(Readers.matrix(file(name), DEFAULTS))).isEqualTo(expected);
        }
    }

    @Test
    void aCellListedTwiceIsNotSummed() {
        Measurements data = Readers.measurements(file("coordinate_symmetric_row_general_dup.mtx"), DEFAULTS);
        assertThat(data.values()).containsExactlyInAnyOrder(10, 10, 20, 20, 30, 30);
        assertThat(data.warnings()).singleElement().asString().contains("row '3', column '3' on lines");
    }

    @Test
    void aVariableIsChosenByName() {
        Path file = file("testmulti_7.4_GLNX86.mat");
        assertThat(grid(Readers.measurements(file, DEFAULTS.withVariable("a")))).isEqualTo(MATLAB);
        assertThat(Readers.vector(file, DEFAULTS.withVariable("theta")))
                .hasSize(9)
                .endsWith(2 * Math.PI);
    }

    @Test
    void aColumnMajorStackBecomesRowMajorMatrices() {
        try (SensingMatrices stack = Readers.operator(
                file("test3dmatrix_7.4_GLNX86.mat"), Backend.scalar().kernels())) {
            double[] second = new double[12];
            stack.matrix().multiplyTransposed(0, 2, new double[] {0, 1}, second);
            assertThat(second).containsExactly(2, 8, 14, 20, 4, 10, 16, 22, 6, 12, 18, 24);
        }
    }
}
