package org.rankfit.tests.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.Interval;
import org.rankfit.io.NpzReader;

/** Models that earlier releases wrote, with what they predicted then. Mend the reader, and never the samples. */
class SampleModelsTest {
    static final Path SAMPLES = Path.of("src/test/resources/models/1");

    private static final Path SECOND = SAMPLES.resolveSibling("2");
    private static final Path PAGE = Path.of("../docs/model-file.md");
    private static final double LEVEL = 0.8;

    /** Follows examples/predict.py, and prints how many predictions and intervals it has checked. */
    private static final String CHECK = """
            import csv, pathlib, sys
            predictions = intervals = 0
            for path in pathlib.Path(sys.argv[1]).glob("*/*.npz"):
                model = Model(path)
                for cell in csv.DictReader(path.with_suffix(".expected.csv").read_text("utf-8").splitlines()):
                    ids = cell["row"], cell["col"]
                    kind = model._column(model.cols.get(cell["col"]))[0]
                    if kind == "category":
                        assert model.predict(*ids) == cell["prediction"], cell
                    else:
                        np.testing.assert_allclose(model.predict(*ids), float(cell["prediction"]), rtol=1e-12)
                    predictions += 1
                    if "lower" in cell and cell["known"] == "true" and kind in ("number", "log"):
                        ends = float(cell["lower"]), float(cell["upper"])
                        np.testing.assert_allclose(model.interval(*ids, float(sys.argv[2])), ends, rtol=1e-12)
                        intervals += 1
            print(predictions, intervals)
            """;

    @ParameterizedTest
    @ValueSource(strings = {"1/plain", "1/offsets", "1/binary", "2/mixed", "2/ratings", "2/counts"})
    void aSamplePredictsWhatItDidWhenItWasSaved(String name) throws IOException {
        Fit fit = Fit.load(SAMPLES.resolveSibling(name + ".npz"));
        List<String> lines = Files.readAllLines(SAMPLES.resolveSibling(name + ".expected.csv"));
        assertThat(lines).hasSizeGreaterThan(5);
        assertThat(fit.leftFactor()[0]).hasSize(fit.rank() + (name.matches("1/offsets|2/.*") ? 2 : 0));
        for (String line : lines.subList(1, lines.size())) {
            String[] cell = line.split(",", -1);
            int col = fit.colLabels().indexOf(cell[1]);
            List<String> levels = col < 0 ? List.of() : fit.levels(col);
            assertThat(fit.predict(cell[0], cell[1]))
                    .as(line)
                    .isEqualTo(levels.isEmpty() ? Double.parseDouble(cell[2]) : levels.indexOf(cell[2]));
            assertThat(fit.knows(cell[0], cell[1])).as(line).hasToString(cell[cell.length - 1]);
            if (lines.get(0).contains("lower") && levels.isEmpty()) {
                Interval interval = fit.interval(cell[0], cell[1], LEVEL);
                assertThat(interval.lower()).as(line).isCloseTo(Double.parseDouble(cell[3]), within(1e-9));
                assertThat(interval.upper()).as(line).isCloseTo(Double.parseDouble(cell[4]), within(1e-9));
            }
        }
    }

    @Test
    void thePageNamesEveryArrayThatIsWritten(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("model.npz");
        Fit.load(SECOND.resolve("mixed.npz")).save(file);
        String page = Files.readString(PAGE);
        try (NpzReader archive = new NpzReader(file)) {
            assertThat(archive.names())
                    .contains("neighbours_values")
                    .allMatch(name -> page.contains("`" + name + "`")
                            || page.contains("`" + name.replaceFirst("^col_", "row_") + "`"));
        }
    }

    @Test
    void theExamplePredictsTheSameInNumPy() throws IOException, InterruptedException {
        assumeTrue(hasNumPy(), "python3 with NumPy is not installed");
        String recipe = Files.readString(Path.of("../examples/predict.py"));
        Process python = new ProcessBuilder("python3", "-c", recipe + CHECK, SAMPLES + "/..", "" + LEVEL)
                .redirectErrorStream(true)
                .start();
        assertThat(new String(python.getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualTo("57 21");
    }

    private static boolean hasNumPy() throws InterruptedException {
        try {
            return new ProcessBuilder("python3", "-c", "import numpy").start().waitFor() == 0;
        } catch (IOException noPython) {
            return false;
        }
    }
}
