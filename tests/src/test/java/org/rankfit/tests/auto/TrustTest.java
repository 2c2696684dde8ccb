package org.rankfit.tests.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.rankfit.tests.auto.Tables.GAP;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.Interval;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;

/** Outliers, intervals and new rows. */
class TrustTest {

    private static final int COLS = 60;

    /** Every fourth row is five times as noisy. */
    private static final Tables TABLE = new Tables(120, COLS, 0, 7);

    private static final double[][] CLEAN = Tables.mapped(TABLE.values, (row, col, value) -> value + noise(row));
    private static final Fit FIT = Tables.fit(CLEAN);

    @Test
    void cleanDataHaveAlmostNoOutliers() {
        assertThat(FIT.outliers()).hasSizeLessThan(4);
    }

    @Test
    void spikesAreFoundAndDoNotBendTheFit() {
        Fit fit = Tables.fit(
                Tables.mapped(CLEAN, (row, col, value) -> isSpiked(row, col) ? value + 10 + col % 7 : value));
        long spikes = IntStream.range(0, 120 * COLS)
                .filter(i -> isSpiked(i / COLS, i % COLS) && !Double.isNaN(CLEAN[i / COLS][i % COLS]))
                .count();
        assertThat(fit.outliers())
                .filteredOn(outlier -> isSpiked(outlier.row(), outlier.col()))
                .hasSize((int) spikes);
        assertThat(fit.outliers()).hasSizeLessThan((int) (1.05 * spikes));
        assertThat(fit.outliers()).isSortedAccordingTo(Comparator.comparingDouble(outlier -> -outlier.score()));
        assertThat(TABLE.error(fit)).isLessThan(1.25 * TABLE.error(FIT));
    }

    @Test
    void intervalsCoverTheirShareAndWidenInNoisyAndUnknownRows() {
        SplittableRandom random = new SplittableRandom(1);
        assertThat(TABLE.overGaps((row, col, exact) ->
                        FIT.interval(row, col, 0.9).contains(exact + deviation(row) * random.nextGaussian()) ? 1 : 0))
                .isBetween(0.86, 0.94);
        assertThat(width(FIT.interval(4, 0, 0.9))).isGreaterThan(2 * width(FIT.interval(5, 0, 0.9)));
        assertThat(width(FIT.interval("new", "0", 0.9))).isGreaterThan(2 * width(FIT.interval(4, 0, 0.9)));
    }

    @Test
    void aNewRowIsNotBentByItsOutliers() {
        double[] row = new double[COLS];
        Arrays.setAll(row, col -> col % 3 > 0 ? GAP : TABLE.truth[9][col] + (col % 15 == 0 ? 40 : 0));
        assertThat(FIT.transform(row)).containsExactly(TABLE.truth[9], within(0.2));
    }

    @Test
    void aNewRowOfAnExactModelIsExact() {
        Fit fit = Recovery.builder()
                .rank(1)
                .plain(true)
                .loss(Loss.squared())
                .ridge(0)
                .build()
                .fit(Problem.table(new double[][] {{1, 2, 4}, {2, 4, 8}, {3, 6, GAP}}));
        assertThat(fit.transform(new double[] {5, GAP, GAP})).containsExactly(new double[] {5, 10, 20}, within(1e-8));
        assertThat(fit.bestCols(0, 2)).containsExactly(2, 1);
        assertThat(fit.bestCols(0, 5, col -> col != 2)).containsExactly(1, 0);
    }

    @Test
    void aSavedModelGivesTheSameIntervalsAndNewRows(@TempDir Path folder) throws IOException {
        FIT.save(folder.resolve("model.npz"));
        Fit loaded = Fit.load(folder.resolve("model.npz"));
        assertThat(loaded.interval(3, 4, 0.8).upper())
                .isEqualTo(FIT.interval(3, 4, 0.8).upper());
        assertThat(loaded.transform(CLEAN[2])).containsExactly(FIT.transform(CLEAN[2]));
        assertThat(loaded.summary()).isEqualTo(FIT.summary());
    }

    @ParameterizedTest
    @ValueSource(doubles = {0x1p-60, 0x1p60})
    void newAndUnknownRowsFollowTheUnitsOfAModelWithOffsets(double unit) {
        double[][] table =
                Tables.mapped(new Tables(40, 12, 0.3, 2).values, (row, col, value) -> value * (1 + col * col));
        Fit fit = Tables.fit(table);
        double[][] others = Tables.mapped(table, (row, col, value) -> unit * value);
        Fit scaled = Tables.fit(others);
        assertThat(fit.summary()).contains("offsets");
        assertThat(Arrays.stream(scaled.transform(others[3]))
                        .map(value -> value / unit)
                        .toArray())
                .containsExactly(fit.transform(table[3]), within(1e-6));
        assertThat(width(scaled.interval("new", "0", 0.9)) / unit)
                .isCloseTo(width(fit.interval("new", "0", 0.9)), within(1e-6));
    }

    @Test
    void anUnknownRowIsAsUncertainAsTheRowsDifferWhateverTheirLevel() {
        Fit fit = Tables.fit(Tables.mapped(new Tables(30, 12, 0.1, 3).values, (row, col, value) -> value + 1e4));
        // The rows' levels have a standard deviation of 3.
        assertThat(width(fit.interval("new", "0", 0.9))).isBetween(6.0, 18.0);
    }

    private static boolean isSpiked(int row, int col) {
        return Math.floorMod((row * 7919 + col * 104_729) * (row + col + 3), 101) < 8;
    }

    private static double deviation(int row) {
        return row % 4 == 0 ? 0.5 : 0.1;
    }

    private static double noise(int row) {
        return deviation(row) * TABLE.gaussian();
    }

    private static double width(Interval interval) {
        return interval.upper() - interval.lower();
    }
}
