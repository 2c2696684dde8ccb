package org.rankfit.tests.recommend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.Features;
import org.rankfit.Fit;
import org.rankfit.Problem;

class FeaturesTest {
    private static final int ROWS = 100;
    private static final int WARM = 160;
    private static final int COLS = 200;

    private final SplittableRandom random = new SplittableRandom(3);
    private final double[] years = random.doubles(COLS, 1950, 2020).toArray();
    private final List<String> genres =
            random.ints(COLS, 0, 2).mapToObj(genre -> "g" + genre).toList();
    private final double[][] truth = Sample.product(
            Sample.matrix(ROWS, 2, (row, c) -> random.nextGaussian()),
            Sample.matrix(
                    COLS,
                    2,
                    (col, c) -> (c == 0
                                    ? Math.abs(years[col] - 1985) / 10
                                    : genres.get(col).equals("g0") ? 1 : -1)
                            + 0.1 * random.nextGaussian()));
    private final double[][] seen = Sample.matrix(
            ROWS,
            WARM,
            (row, col) -> random.nextInt(6) == 0 ? truth[row][col] + 0.5 * random.nextGaussian() : Double.NaN);

    private Features features() {
        double[] withGaps = years.clone();
        withGaps[3] = Double.NaN;
        return Features.of(Sample.ids(COLS)).withNumbers(withGaps).withCategory(genres);
    }

    @Test
    void featuresPredictColumnsWithoutCellsAndHelpTheRest(@TempDir Path folder) throws IOException {
        Fit without = Sample.fit(Sample.of(seen));
        Fit fit = Sample.reloaded(Sample.fit(Sample.of(seen).withColFeatures(features())), folder);

        assertThat(Sample.error(fit, truth, WARM, COLS)).isLessThan(0.35 * Sample.error(without, truth, WARM, COLS));
        assertThat(Sample.error(fit, truth, 0, WARM)).isLessThan(0.95 * Sample.error(without, truth, 0, WARM));
        assertThat(fit.knows("0", "199")).isTrue();
        assertThat(fit.bestCols(0, COLS)).hasSize(COLS);
        assertThat(fit.interval(0, COLS - 1, 0.9).upper()).isGreaterThan(fit.predict(0, COLS - 1));
        double[] row = Arrays.copyOf(truth[0], COLS);
        Arrays.fill(row, WARM, COLS, Double.NaN);
        assertThat(fit.transform(row)).containsExactly(truth[0], within(1.5));
    }

    @Test
    void rowsAreServedAsColumnsAre() {
        Problem turned = Sample.of(Sample.matrix(WARM, ROWS, (row, col) -> seen[col][row]));
        double[][] whole = Sample.matrix(/* rows= */ COLS, /* cols= */ ROWS, (row, col) -> truth[col][row]);
        assertThat(Sample.error(Sample.fit(turned.withRowFeatures(features())), whole, 0, ROWS))
                .isLessThan(0.6 * Sample.error(Sample.fit(turned), whole, 0, ROWS));
    }

    @Test
    void featuresOfPureNoiseDoNoHarm() {
        Features noise = Features.of(Sample.ids(WARM));
        for (int feature = 0; feature < 30; feature++) {
            noise = noise.withNumbers(random.doubles(WARM).toArray());
        }
        assertThat(Sample.error(Sample.fit(Sample.of(seen).withColFeatures(noise)), truth, 0, WARM))
                .isLessThan(1.005 * Sample.error(Sample.fit(Sample.of(seen)), truth, 0, WARM));
    }

    @Test
    void idsMustBeDistinctAndShared() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Features.of(List.of("a", "a")))
                .withMessageContaining("'a' twice");
        Features strangers = Features.of(List.of("x")).withNumbers(new double[] {1});
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Sample.fit(Sample.of(seen).withRowFeatures(strangers)))
                .withMessageContaining("no id in common");
    }
}
