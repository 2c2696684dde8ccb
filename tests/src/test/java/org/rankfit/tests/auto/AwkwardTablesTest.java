package org.rankfit.tests.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.rankfit.tests.auto.Tables.GAP;

import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.Inspection;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

class AwkwardTablesTest {

    @ParameterizedTest
    @ValueSource(doubles = {0, 1, -7.5})
    void aConstantIsKept(double constant) {
        Fit fit = Tables.fit(Tables.mapped(
                new Tables(40, 30, 1, 1).values, (row, col, value) -> Double.isNaN(value) ? GAP : constant));
        assertThat(fit.predictRow(3)).containsOnly(new double[] {constant}, within(1e-7));
        assertThat(fit.outliers()).isEmpty();
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("no pattern"));
    }

    @Test
    void aConstantRowDoesNotSpoilTheRest() {
        Tables table = new Tables(40, 30, 0.1, 2);
        Arrays.fill(table.truth[7], 48);
        Arrays.setAll(table.values[7], col -> col % 5 == 0 ? GAP : 48);
        Fit fit = Tables.fit(table.values);
        assertThat(fit.predict(7, 5)).isCloseTo(48, within(0.1));
        assertThat(table.error(fit)).isLessThan(0.1);
    }

    @Test
    void mostlyEqualValuesKeepTheirBlock() {
        double[][] table = Tables.mapped(
                new double[40][30], (row, col, zero) -> (row + 2 * col) % 7 == 0 ? GAP : row < 14 && col < 12 ? 5 : 0);
        Fit fit = Tables.fit(table);
        assertThat(fit.predict(3, 2)).isCloseTo(5, within(1e-3));
        assertThat(fit.predict(21, 14)).isCloseTo(0, within(1e-3));
    }

    @Test
    void aSingleRowGetsAnAnswerAndAWarning() {
        Fit fit = Tables.fit(new double[][] {{2, 4, GAP, 6}});
        assertThat(fit.predictRow(0)).containsExactly(new double[] {2, 4, 4, 6}, within(1e-6));
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("one row"));
    }

    @Test
    void aTableTooSmallToHoldAnythingOutSaysSo() {
        Fit fit = Tables.fit(new double[][] {{1, 2.1, 4}, {2, 4.2, 7.9}, {3.1, 5.9, GAP}});
        assertThat(fit.predict(2, 2)).isCloseTo(12, within(1.0));
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("too few measurements to hold any out"));
    }

    @Test
    void thinRowsAndSeparateGroupsAreNamed() {
        double[][] table = Tables.mapped(
                new Tables(30, 20, 0.1, 3).values,
                (row, col, value) ->
                        (row < 15) == (col < 10) && (row > 0 || col == 1) ? 50 + col % 3 + row * col / 40.0 : GAP);
        assertThat(Recovery.builder().rank(2).build().fit(Problem.table(table)).warnings())
                .anyMatch(warning -> warning.startsWith("1 row (0) has fewer than 2"))
                .anyMatch(warning -> warning.contains("2 groups"));
    }

    @Test
    void aRankThatCanPassThroughHalfTheCellsStillSeesTheNoise() {
        Fit fit = Recovery.builder()
                .rank(4)
                .plain(true)
                .loss(Loss.cauchy())
                .build()
                .fit(Problem.table(new Tables(300, 8, 0.1, 8).values));
        assertThat(fit.noiseScale()).isGreaterThan(0.02);
        assertThat(fit.outliers()).hasSizeLessThan(fit.measurements() / 10);
    }

    @Test
    void pureNoiseIsCalledSo() {
        Tables table = new Tables(40, 30, 0, 4);
        Fit fit = Tables.fit(Tables.mapped(table.values, (row, col, value) -> table.gaussian()));
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("no low-rank pattern"));
    }

    @Property(tries = 40, seed = "5", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void anyTableGivesFiniteAnswers(
            @ForAll @IntRange(min = 1, max = 14) int rows,
            @ForAll @IntRange(min = 1, max = 12) int cols,
            @ForAll @IntRange(max = 5) int kind,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double gaps = 0.7 * random.nextDouble();
        double[][] table = Tables.mapped(
                new double[rows][cols],
                (row, col, zero) -> row + col > 0 && random.nextDouble() < gaps
                        ? GAP
                        : switch (kind) {
                            case 0 -> random.nextGaussian();
                            case 1 -> random.nextInt(2);
                            case 2 -> random.nextInt(8) == 0 ? 9 : 3;
                            case 3 -> Math.exp(20 * random.nextGaussian());
                            case 4 -> 1e9 + row + col * random.nextInt(2);
                            default -> col % 2 == 0 ? 0 : 1e-200 * row * col;
                        });
        Fit fit = Tables.fit(table);
        assertThat(fit.summary() + Arrays.toString(fit.transform(table[0])) + Arrays.toString(fit.predictRow(rows - 1)))
                .doesNotContain("NaN", "Infinity");
        if (!fit.loss().equals("logistic")) {
            assertThat(fit.interval(rows - 1, cols - 1, 0.9).contains(fit.predict(rows - 1, cols - 1)))
                    .isTrue();
        }
    }

    @Test
    void aLevelThatDwarfsTheVariationHidesNoneOfIt() {
        Tables table = new Tables(30, 12, 0.1, 5);
        double level = 1.7e9;
        Problem problem = Problem.table(Tables.mapped(table.values, (row, col, value) -> level + value));
        Fit fit = Recovery.builder().build().fit(problem);
        assertThat(table.overGaps((row, col, exact) -> Math.abs(fit.predict(row, col) - level - exact)))
                .isLessThan(0.2);
        Fit squared = Recovery.builder()
                .plain(true)
                .rank(3)
                .loss(Loss.squared())
                .build()
                .fit(problem);
        assertThat(squared.converged()).isTrue();
        assertThat(Inspection.of(squared, problem).reason()).doesNotContain("zero to rounding");
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-300, 1e300})
    void theCombinedLossRefusesValuesThatItCannotSquare(double unit) {
        Problem problem = Problem.table(new double[][] {{unit, 2 * unit}, {3 * unit, GAP}});
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> Recovery.builder().loss(Loss.combined()).build().fit(problem))
                .withMessageContaining("change their units");
    }

    @Test
    void aColumnOfIdsIsScaledOrNamed() {
        Tables table = new Tables(40, 10, 0.1, 6);
        double[][] values =
                Tables.mapped(table.values, (row, col, value) -> col == 0 && !Double.isNaN(value) ? 1e6 + row : value);
        Fit fit = Tables.fit(values);
        assertThat(fit.interval(1, 3, 0.9).upper()).isCloseTo(table.truth[1][3], within(2.0));
        assertThat(fit.warnings()).noneMatch(warning -> warning.contains("does not scale"));
        assertThat(Recovery.builder()
                        .plain(true)
                        .rank(3)
                        .loss(Loss.squared())
                        .build()
                        .fit(Problem.table(values))
                        .warnings())
                .anyMatch(warning -> warning.startsWith("The values of column 0 are about"));
    }

    @Test
    void outliersAmongFewHeldOutMeasurementsDoNotHideThePattern() {
        Simulation simulation = Simulation.sensing(10, 10, 2, false, 5, Noise.named("outliers"), 0.1, 1);
        assertThat(Recovery.builder().build().fit(simulation.problem()).warnings())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e5, 1e9})
    void anExactTableOnAHighLevelConverges(double level) {
        Tables table = new Tables(30, 12, 0, 5);
        Fit fit = Tables.fit(Tables.mapped(table.values, (row, col, value) -> level + value));
        assertThat(fit.warnings()).isEmpty();
        assertThat(table.overGaps((row, col, exact) -> Math.abs(fit.predict(row, col) - level - exact)))
                .isLessThan(1e-3);
    }
}
