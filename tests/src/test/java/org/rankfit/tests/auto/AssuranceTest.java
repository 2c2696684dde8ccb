package org.rankfit.tests.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rankfit.tests.auto.Tables.GAP;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** A fit that is worth less than it seems must say so, and its intervals must hold. */
class AssuranceTest {
    private static final int SIZE = 60;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void copiesOfACellDoNotNarrowTheIntervals(boolean asSecondTriangle) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] points = new double[SIZE][];
        Arrays.setAll(points, i -> random.doubles(3, -2, 2).toArray());
        double[][] noisy = Tables.mapped(
                new double[SIZE][SIZE],
                (row, col, zero) -> IntStream.range(0, 3)
                                .mapToDouble(c -> points[row][c] * points[col][c])
                                .sum()
                        + 0.5 * random.nextGaussian());
        int[] cells = IntStream.range(0, SIZE * SIZE)
                .filter(cell -> !asSecondTriangle || cell / SIZE < cell % SIZE)
                .toArray();
        int[] seen = Arrays.stream(cells).filter(cell -> random.nextInt(3) == 0).toArray();
        int[] rows = Arrays.stream(seen).map(cell -> cell / SIZE).toArray();
        int[] cols = Arrays.stream(seen).map(cell -> cell % SIZE).toArray();
        Problem twice = Problem.completion(
                SIZE,
                SIZE,
                both(rows, asSecondTriangle ? cols : rows),
                both(cols, asSecondTriangle ? rows : cols),
                Arrays.stream(both(seen, seen))
                        .mapToDouble(cell -> noisy[cell / SIZE][cell % SIZE])
                        .toArray());
        Fit fit = Recovery.builder().build().fit(asSecondTriangle ? twice.asPositiveSemidefinite() : twice);
        double covered = Arrays.stream(cells)
                .filter(cell -> Arrays.binarySearch(seen, cell) < 0)
                .map(cell ->
                        fit.interval(cell / SIZE, cell % SIZE, 0.9).contains(noisy[cell / SIZE][cell % SIZE]) ? 1 : 0)
                .average()
                .orElseThrow();
        assertThat(covered).isBetween(0.82, 0.96);
        assertThat(fit.measurements()).isEqualTo(2 * seen.length);
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("counted once"));
    }

    @Test
    void noRidgeOnThinDataIsDoubted() {
        Simulation thin = Simulation.completion(100, 100, 4, 1.2, Noise.GAUSSIAN, 0.3, 2);
        Fit fit = Recovery.builder()
                .plain(true)
                .rank(4)
                .loss(Loss.squared())
                .ridge(0)
                .maxIterations(300)
                .build()
                .fit(thin.problem());
        assertThat(thin.relativeError(fit.leftFactor(), fit.rightFactor())).isGreaterThan(1);
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("columns' centres"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void coinTossesAreDoubted(boolean plain) {
        SplittableRandom random = new SplittableRandom(3);
        Problem tosses = Problem.table(Tables.mapped(
                new double[SIZE][40], (row, col, zero) -> random.nextInt(3) == 0 ? GAP : random.nextInt(2)));
        Recovery.Builder builder = plain ? Recovery.builder().plain(true).rank(3) : Recovery.builder();
        assertThat(builder.build().fit(tosses).warnings()).anyMatch(warning -> warning.contains("columns' centres"));
    }

    @Test
    void cellsFarFromABandAreCalledExtrapolated() {
        Tables table = new Tables(SIZE, SIZE, 0.1, 4);
        assertThat(Tables.fit(table.values).warnings()).isEmpty();
        assertThat(Tables.fit(Tables.mapped(table.values, (row, col, value) -> Math.abs(row - col) < 9 ? value : GAP))
                        .warnings())
                .anyMatch(warning -> warning.contains("extrapolated"));
    }

    @Test
    void weightsThatDoNotMatchTheNoiseAreNamed() {
        SplittableRandom random = new SplittableRandom(5);
        Tables table = new Tables(SIZE, 30, 0, 5);
        double[] weights = random.doubles(Problem.table(table.values).measurements(), -3, 3)
                .map(Math::exp)
                .toArray();
        int[] next = {0};
        Problem matching = Problem.table(Tables.mapped(
                table.values,
                (row, col, value) ->
                        Double.isNaN(value) ? GAP : value + 0.1 * table.gaussian() / Math.sqrt(weights[next[0]++])));
        assertThat(Recovery.builder().build().fit(matching.withWeights(weights)).warnings())
                .isEmpty();
        double[] wild = random.doubles(weights.length, -10, 10)
                .map(decades -> Math.pow(10, decades))
                .toArray();
        assertThat(Recovery.builder().build().fit(matching.withWeights(wild)).warnings())
                .anyMatch(warning -> warning.contains("weights do not match"));
    }

    @Test
    void scatteredCellsOfOneValuePredictThatValue() {
        SplittableRandom random = new SplittableRandom(6);
        Fit fit =
                Tables.fit(Tables.mapped(new double[100][SIZE], (row, col, zero) -> random.nextInt(30) == 0 ? 7 : GAP));
        assertThat(IntStream.range(0, 100).mapToObj(fit::predictRow).flatMapToDouble(Arrays::stream))
                .allMatch(value -> Math.abs(value - 7) < 1e-3);
    }

    private static int[] both(int[] first, int[] second) {
        return IntStream.concat(IntStream.of(first), IntStream.of(second)).toArray();
    }
}
