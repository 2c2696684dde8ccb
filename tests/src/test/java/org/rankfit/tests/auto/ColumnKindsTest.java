package org.rankfit.tests.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.rankfit.tests.auto.Tables.GAP;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.ColumnKind;
import org.rankfit.Fit;
import org.rankfit.Interval;
import org.rankfit.Outlier;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.RowEstimate;

/** Columns of several kinds and units: their fills, their limits, and new rows of them. */
class ColumnKindsTest {
    private static final int LOG = 4;
    private static final int COUNT = 5;
    private static final int SIGN = 6;
    private static final int TREE = 7;
    private static final int STARS = 8;
    private static final List<String> TREES = List.of("ash", "elm", "oak");

    private static final double[][] WHOLE = mixed(400, 1);
    private static final double[][] GAPPY = withGaps(WHOLE, 2);
    private static final Fit FIT =
            Recovery.builder().build().fit(Problem.table(GAPPY).withCategory(TREE, TREES));

    @Test
    void kindsAreFoundAndFillsKeepTheirLimits() {
        assertThat(IntStream.range(0, 9).mapToObj(FIT::columnKind))
                .containsExactly(
                        ColumnKind.NUMBER,
                        ColumnKind.NUMBER,
                        ColumnKind.NUMBER,
                        ColumnKind.NUMBER,
                        ColumnKind.LOG,
                        ColumnKind.COUNT,
                        ColumnKind.BINARY,
                        ColumnKind.CATEGORY,
                        ColumnKind.NUMBER);
        for (int row = 0; row < WHOLE.length; row++) {
            assertThat(FIT.fill(row, LOG)).isPositive();
            assertThat(FIT.interval(row, COUNT, 0.99).lower()).isNotNegative();
            assertThat(FIT.fill(row, SIGN)).isBetween(-1.0, 1.0);
            assertThat(FIT.interval(row, STARS, 0.99).lower()).isBetween(1.0, FIT.fill(row, STARS));
            assertThat(FIT.interval(row, STARS, 0.99).upper()).isBetween(FIT.fill(row, STARS), 5.0);
        }
        assertThat(FIT.outliers()).hasSizeLessThan(4);
    }

    @Test
    void everyKindIsFilledFromTheOthers() {
        assertThat(overGaps(TREE, (row, col, exact) -> FIT.fill(row, col) == exact ? 1 : 0))
                .isGreaterThan(0.8);
        assertThat(overGaps(SIGN, (row, col, exact) -> FIT.fill(row, col) * exact > 0 ? 1 : 0))
                .isGreaterThan(0.85);
        assertThat(overGaps(LOG, (row, col, exact) -> Math.abs(Math.log(FIT.fill(row, col) / exact))))
                .isLessThan(0.3);
        assertThat(overGaps(COUNT, (row, col, exact) -> Math.abs(FIT.fill(row, col) - exact)))
                .isLessThan(1.8);
        assertThat(overGaps(3, (row, col, exact) -> Math.abs(FIT.fill(row, col) - exact)))
                .isLessThan(200);
    }

    @Test
    void typicalErrorsAndIntervalsAreInEachColumnsUnits() {
        assertThat(FIT.typicalError(0)).isBetween(0.08, 0.25);
        assertThat(FIT.typicalError(3)).isBetween(80.0, 250.0);
        assertThat(FIT.summary()).contains("typical error", "1 to 5", "3 levels");
        for (int col : new int[] {0, 3, LOG, COUNT}) {
            assertThat(overGaps(
                            col, (row, c, exact) -> FIT.interval(row, c, 0.9).contains(exact) ? 1 : 0))
                    .isBetween(0.78, 1.0);
        }
    }

    @Test
    void newRowsGetWhatOldRowsGet(@TempDir Path folder) throws IOException {
        FIT.save(folder.resolve("model.npz"));
        Fit loaded = Fit.load(folder.resolve("model.npz"));
        assertThat(loaded.summary()).isEqualTo(FIT.summary());
        assertThat(loaded.predictRow(5)).containsExactly(FIT.predictRow(5));
        int trees = 0;
        int covered = 0;
        double[][] others = mixed(100, 3);
        for (double[] exact : others) {
            double[] row = exact.clone();
            row[1] = GAP;
            row[TREE] = GAP;
            RowEstimate estimate = loaded.estimateRow(row);
            assertThat(estimate.filled()).containsExactly(FIT.estimateRow(row).filled());
            assertThat(estimate.filled()[0]).isEqualTo(exact[0]);
            assertThat(estimate.factor()).hasSameSizeAs(FIT.leftFactor()[0]);
            Interval interval = estimate.interval(1, 0.9);
            assertThat(interval.upper() - interval.lower()).isLessThan(1);
            covered += interval.contains(exact[1]) ? 1 : 0;
            trees += estimate.filled()[TREE] == exact[TREE] ? 1 : 0;
        }
        assertThat(covered).isBetween(80, 98);
        assertThat(trees).isGreaterThan(80);
    }

    @Test
    void anOutlierInANewRowIsFlaggedAndCleaned() {
        double[] row = mixed(1, 4)[0];
        double exact = row[2];
        row[2] += 30;
        RowEstimate estimate = FIT.estimateRow(row);
        assertThat(estimate.outliers()).extracting(Outlier::col).containsExactly(2);
        assertThat(estimate.cleaned()[2]).isCloseTo(exact, within(0.6));
    }

    @Test
    void whatAKindCannotHoldIsRefusedWithItsPlace() {
        Problem problem = Problem.table(new double[][] {{1, 2, 3}, {2, -4, 1}, {3, 6, 2}});
        for (ColumnKind kind : List.of(ColumnKind.LOG, ColumnKind.COUNT)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Recovery.builder().build().fit(problem.withColumn(1, kind)))
                    .withMessageContainingAll("row 1, column 1", kind.toString());
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Recovery.builder().plain(true).build().fit(problem.withColumn(0, ColumnKind.LOG)))
                .withMessageContaining("plain");
    }

    @Test
    void aMatrixOfSignsPredictsProbabilitiesAndFillsSigns() {
        Tables table = new Tables(50, 30, 0.3, 5);
        Fit fit = Tables.fit(Tables.mapped(table.values, (row, col, value) -> Math.signum(value - 50)));
        assertThat(table.overGaps((row, col, exact) -> fit.fill(row, col) * (exact - 50) > 0 ? 1 : 0))
                .isGreaterThan(0.85);
        assertThat(fit.fill(3, 4)).isCloseTo(2 * fit.predict(3, 4) - 1, within(1e-12));
    }

    @Test
    void aZeroAmongMostlyZerosIsNoOutlierNorIsARainyDay() {
        Tables table = new Tables(80, 20, 0.3, 6);
        SplittableRandom random = new SplittableRandom(6);
        double[][] counts = Tables.mapped(
                table.values,
                (row, col, value) -> Double.isNaN(value) ? GAP : poisson(Math.exp((value - 54) / 4), random));
        Fit ofCounts = Tables.fit(counts);
        assertThat(ofCounts.columnKind(0)).isEqualTo(ColumnKind.COUNT);
        assertThat(ofCounts.outliers()).hasSizeLessThan(3);
        Fit ofRain = Tables.fit(Tables.mapped(table.values, (row, col, value) -> Math.max(value - 51, 0)));
        assertThat(ofRain.outliers()).hasSizeLessThan(ofRain.measurements() / 100);
        assertThat(table.overGaps((row, col, exact) -> Math.abs(ofRain.predict(row, col) - Math.max(exact - 51, 0))))
                .isLessThan(0.25);
    }

    @Test
    void similarRowsFillACurvedRelation() {
        SplittableRandom random = new SplittableRandom(7);
        double[][] whole = new double[500][];
        Arrays.setAll(whole, row -> {
            double x = random.nextDouble(-2, 2);
            double y = random.nextDouble(-2, 2);
            return Arrays.stream(new double[] {x, y, x + y, x - y, x * x, x * y})
                    .map(value -> value + 0.05 * random.nextGaussian())
                    .toArray();
        });
        double[][] gappy = Tables.mapped(whole, (row, col, value) -> (row + col) % 9 == 0 ? GAP : value);
        Fit fit = Tables.fit(gappy);
        double error = IntStream.range(0, 500)
                .filter(row -> Double.isNaN(gappy[row][5]))
                .mapToDouble(row -> Math.abs(fit.predict(row, 5) - whole[row][5]))
                .average()
                .orElseThrow();
        assertThat(error).isLessThan(0.2);
        assertThat(fit.transform(new double[] {1.5, -1, 0.5, 2.5, 2.25, GAP})[5])
                .isCloseTo(-1.5, within(0.3));
    }

    @Property(tries = 12, seed = "8", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void unitsAndOrderLeaveTheOtherFills(
            @ForAll @IntRange(min = -8, max = 8) int decades,
            @ForAll @IntRange(max = 9) int changed,
            @ForAll long seed) {
        double noise = 0.3;
        Tables table = new Tables(100, 10, noise, seed);
        Fit fit = Tables.fit(table.values);
        double unit = Math.pow(10, decades);
        Fit other = Tables.fit(Tables.mapped(table.values, (row, col, ignored) -> {
            double value = table.values[99 - row][9 - col];
            return 9 - col == changed ? unit * (value - 1000 * (seed % 3)) : value;
        }));
        double change = table.overGaps((row, col, exact) ->
                col == changed ? 0 : Math.abs(other.predict(99 - row, 9 - col) - fit.predict(row, col)));
        assertThat(change).isLessThan(0.25 * noise);
    }

    private static double overGaps(int col, Tables.CellFunction function) {
        return IntStream.range(0, WHOLE.length)
                .filter(row -> Double.isNaN(GAPPY[row][col]))
                .mapToDouble(row -> function.at(row, col, WHOLE[row][col]))
                .average()
                .orElseThrow();
    }

    /** Every column follows the same two hidden numbers. */
    private static double[][] mixed(int rows, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] table = new double[rows][];
        Arrays.setAll(table, row -> {
            double x = random.nextGaussian();
            double y = random.nextGaussian();
            return new double[] {
                x + 0.1 * random.nextGaussian(),
                y - 3 + 0.1 * random.nextGaussian(),
                x - y + 0.1 * random.nextGaussian(),
                1000 * (x + y + 0.1 * random.nextGaussian()),
                Math.exp(5 + 2 * x + 0.1 * random.nextGaussian()),
                poisson(Math.exp(0.7 + y), random),
                Math.signum(x - y + 0.2 * random.nextGaussian()),
                x < -0.5 ? 0 : y < 0 ? 1 : 2,
                Math.max(1, Math.min(Math.rint(3.5 + x + 0.3 * random.nextGaussian()), 5))
            };
        });
        return table;
    }

    private static double[][] withGaps(double[][] table, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return Tables.mapped(table, (row, col, value) -> random.nextInt(7) == 0 ? GAP : value);
    }

    private static double poisson(double mean, SplittableRandom random) {
        int count = 0;
        for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
            count++;
        }
        return count;
    }
}
