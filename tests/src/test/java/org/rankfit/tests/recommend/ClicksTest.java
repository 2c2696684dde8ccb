package org.rankfit.tests.recommend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.Features;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;

class ClicksTest {
    private static final int ROWS = 120;
    private static final int COLS = 60;

    /** A row mostly clicks the columns of its own remainder by 4, up to three times. */
    private static final double[][] CLICKS = clicks();

    private static final Problem PROBLEM = Sample.of(CLICKS).asImplicit();
    private static final Fit FIT = Sample.fit(PROBLEM);

    private static double[][] clicks() {
        SplittableRandom random = new SplittableRandom(2);
        return Sample.matrix(
                ROWS,
                COLS,
                (row, col) ->
                        random.nextDouble() < (row % 4 == col % 4 ? 0.45 : 0.02) ? random.nextInt(1, 4) : Double.NaN);
    }

    @Test
    void listsFindTheUnclickedColumnsOfARowsOwnGroup() {
        long right = IntStream.range(0, ROWS)
                .mapToLong(row -> Arrays.stream(FIT.bestCols(row, 3, col -> Double.isNaN(CLICKS[row][col])))
                        .filter(col -> col % 4 == row % 4)
                        .count())
                .sum();
        assertThat(right).isGreaterThan(3 * ROWS * 95 / 100);
    }

    /** A new row is solved exactly, so this holds the sweep's conjugate gradients to the normal equations. */
    @Test
    void aSavedModelGivesItsOwnRowsTheirScoresAgain(@TempDir Path folder) throws IOException {
        Fit loaded = Sample.reloaded(FIT, folder);
        assertThat(loaded.isImplicit()).isTrue();
        for (int row = 0; row < ROWS; row++) {
            assertThat(loaded.transform(CLICKS[row])).containsExactly(FIT.predictRow(row), within(0.01));
        }
    }

    @Test
    void countsRaiseConfidence() {
        double[] row = new double[COLS];
        row[0] = 1;
        row[1] = 20;
        assertThat(FIT.estimateRow(row).bestCols(1, col -> col > 1)[0] % 4).isEqualTo(1);
        row[0] = 400;
        assertThat(FIT.estimateRow(row).bestCols(1, col -> col > 1)[0] % 4).isZero();
    }

    @Test
    void repeatsAddUpAndNeitherZerosNorUnitsNorThreadsMatter() {
        Sample log = new Sample(ROWS, COLS);
        for (int row = 0; row < ROWS; row++) {
            for (int col = 0; col < COLS; col++) {
                log.add(row, col, 0);
                for (int click = 0; click < CLICKS[row][col]; click++) {
                    log.add(row, col, 1e60);
                }
            }
        }
        Problem problem = log.problem().asImplicit();
        Fit fit = Recovery.builder().threads(3).build().fit(problem);
        assertThat(fit.predictRow(7)).containsExactly(FIT.predictRow(7), within(1e-3));
        assertThat(fit.predictRow(7)).isEqualTo(Sample.fit(problem).predictRow(7));
    }

    @Test
    void aColumnWithOnlyFeaturesRanksWithItsGroup() {
        List<String> groups =
                IntStream.range(0, COLS + 4).mapToObj(col -> "g" + col % 4).toList();
        Fit fit = Sample.fit(
                PROBLEM.withColFeatures(Features.of(Sample.ids(COLS + 4)).withCategory(groups)));
        for (int row = 0; row < 20; row++) {
            assertThat(fit.bestCols(row, 1, col -> col >= COLS)).containsExactly(COLS + row % 4);
        }
        assertThat(fit.similarCols().nearest(COLS + 1, 1)[0] % 4).isEqualTo(1);
    }

    @Test
    void aHandfulOfClicksStillRanks() {
        double n = Double.NaN;
        Fit fit = Sample.fit(Sample.of(new double[][] {{1, 1, n, n}, {1, n, n, n}, {n, n, 1, 1}, {n, n, 1, n}})
                .asImplicit());
        assertThat(fit.bestCols(1, 1, col -> col != 0)).containsExactly(1);
        assertThat(fit.bestCols(3, 1, col -> col != 2)).containsExactly(3);
    }

    @Test
    void whatClicksCannotBeIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Sample.fit(Sample.of(new double[][] {{1, -2}}).asImplicit()))
                .withMessageContaining("row 0, column 1 is -2.0, but a count cannot be negative");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Sample.fit(Sample.of(new double[2][2]).asImplicit()))
                .withMessageContaining("no clicks");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Recovery.builder().loss(Loss.cauchy()).build().fit(PROBLEM))
                .withMessageContaining("cauchy");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FIT.interval(0, 0, 0.9))
                .withMessageContaining("clicks");
    }
}
