package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.Inspection;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Start;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** A sensing fit with no options does not depend on the units of the design's lines, or on how collinear they are. */
class UnevenDesignTest {

    private final Recovery auto = Recovery.builder().build();
    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"31, 3, 0", "1000, 3, 0", "31, 4, 0", "31, 3, 0.1", "1000, 4, 0.1"})
    void aPolynomialInYearsIsFittedToItsNoise(int count, int terms, double noise) {
        double[][] powers = powers(count, terms);
        double[] values = Arrays.stream(powers)
                .mapToDouble(year -> trend(year[1]) + noise * random.nextGaussian())
                .toArray();
        for (Problem problem : new Problem[] {
            Problem.sensing(terms, 1, powers, values),
            Problem.sensing(1, terms, powers, values),
            Problem.rankOneSensing(powers, powers(count, 1), values)
        }) {
            Fit fit = auto.fit(problem);
            assertThat(fit.converged()).isTrue();
            for (double[] year : powers) {
                assertThat(measure(fit, year)).isCloseTo(trend(year[1]), within(1e-5 + 8 * noise / Math.sqrt(count)));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theUnitsOfRowsAndColumnsChangeNothing(boolean semidefinite) {
        Simulation even = Simulation.sensing(10, 10, 2, semidefinite, 6, Noise.OUTLIERS, 0.1, 3);
        IntToDoubleFunction unit = cell -> {
            int row = cell / 10;
            return Math.pow(10, row + (semidefinite ? 1 : -1) * (cell % 10));
        };
        double[][] matrices = Arrays.stream(even.matrices())
                .map(matrix -> IntStream.range(0, 100)
                        .mapToDouble(cell -> matrix[cell] * unit.applyAsDouble(cell))
                        .toArray())
                .toArray(double[][]::new);
        Problem problem = Problem.sensing(10, 10, matrices, even.values());
        Fit expected = auto.fit(even.problem());
        Fit fit = auto.fit(semidefinite ? problem.asPositiveSemidefinite() : problem);

        assertThat(fit.rank()).isEqualTo(2);
        assertThat(fit.outliers().size()).isCloseTo(expected.outliers().size(), within(2));
        for (int cell = 0; cell < 100; cell++) {
            assertThat(fit.predict(cell / 10, cell % 10) * unit.applyAsDouble(cell))
                    .isCloseTo(expected.predict(cell / 10, cell % 10), within(0.01));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 300})
    void equalLinesShareAlikeAndAnEmptyOneGetsNothing(int lines) {
        double[][] design = new double[4 * lines][lines];
        double[] values = new double[design.length];
        for (int i = 0; i < values.length; i++) {
            Arrays.setAll(design[i], line -> random.nextGaussian());
            design[i][1] = design[i][0];
            design[i][2] = 0;
            design[i][3] *= 1e9;
            values[i] = 6 * design[i][0] + 2e-9 * design[i][3] + design[i][4] + 0.01 * random.nextGaussian();
        }
        Fit fit = Recovery.builder().loss(Loss.squared()).build().fit(Problem.sensing(1, lines, design, values));
        assertThat(Arrays.copyOf(fit.predictRow(0), 5)).containsExactly(new double[] {3, 3, 0, 0, 1}, within(0.01));
        assertThat(fit.predict(0, 3)).isCloseTo(2e-9, withinPercentage(1));
    }

    @Test
    void startsWeightsAndInspectionsAreInTheUsersUnits() {
        double[][] powers = powers(60, 3);
        double[] values = Arrays.stream(powers)
                .mapToDouble(year -> trend(year[1]) + 0.1 * random.nextGaussian())
                .toArray();
        double[] weights = IntStream.range(0, 60).mapToDouble(i -> i % 3).toArray();
        values[0] = 1e6;
        values[7] += 50;
        Problem problem = Problem.sensing(3, 1, powers, values).withWeights(weights);
        Fit fit = auto.fit(problem);
        assertThat(fit.outliers().get(0).measurement()).isEqualTo(7);
        assertThat(fit.outliers().get(0).value()).isEqualTo(values[7]);
        assertThat(fit.outliers().get(0).expected()).isCloseTo(trend(powers[7][1]), within(0.1));
        assertThat(fit.singularValues()[0]).isCloseTo(Math.abs(fit.predict(0, 0)), withinPercentage(0.1));

        Inspection inspection = Inspection.of(fit, problem);
        assertThat(inspection.verdict()).isEqualTo("local-minimum");
        assertThat(inspection.warnings()).isEmpty();

        for (Start start : new Start[] {Start.from(fit), Start.from(fit.leftFactor(), fit.rightFactor())}) {
            Fit resumed = Recovery.builder()
                    .loss(Loss.cauchy())
                    .start(start)
                    .maxIterations(1)
                    .build()
                    .fit(problem);
            assertThat(measure(resumed, powers[30])).isCloseTo(measure(fit, powers[30]), within(0.02));
        }
    }

    private static double trend(double year) {
        return 5 + 0.3 * (year - 2005) + 0.05 * (year - 2005) * (year - 2005);
    }

    private static double[][] powers(int count, int terms) {
        return IntStream.range(0, count)
                .mapToObj(i -> IntStream.range(0, terms)
                        .mapToDouble(power -> Math.pow(1990 + 30.0 * i / count, power))
                        .toArray())
                .toArray(double[][]::new);
    }

    private static double measure(Fit fit, double[] matrix) {
        return IntStream.range(0, matrix.length)
                .mapToDouble(cell -> matrix[cell] * fit.predict(cell / fit.cols(), cell % fit.cols()))
                .sum();
    }
}
