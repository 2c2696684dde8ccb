package org.rankfit.cli.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulationTest {

    @Test
    void everySetOfCellsIsEquallyLikely() {
        Draws draws = new Draws(1);
        Map<Integer, Integer> counts = new HashMap<>();
        for (int trial = 0; trial < 40_000; trial++) {
            SampledCells cells = new SampledCells(2, 3, 3, draws);
            int set = IntStream.range(0, 3)
                    .map(i -> 1 << (3 * cells.rowIndex[i] + cells.colIndex[i]))
                    .sum();
            assertThat(Integer.bitCount(set)).isEqualTo(3);
            counts.merge(set, 1, Integer::sum);
        }
        assertThat(counts.values()).hasSize(20).allMatch(count -> Math.abs(count - 2000) < 180);
    }

    /** The shares of noise below −σ, 0.5σ and 2σ, from each family's distribution function, with sd = 10σ. */
    @ParameterizedTest
    @CsvSource({
        "gaussian, 0.1587, 0.6915, 0.9772",
        "laplace, 0.1216, 0.7535, 0.9704",
        "student, 0.2113, 0.6667, 0.9082",
        "cauchy, 0.25, 0.6476, 0.8524",
        "outliers, 0.2261, 0.6536, 0.8834",
        "one-sided, 0.1271, 0.5543, 0.7850",
        "uniform, 0.2113, 0.6443, 1",
        "bimodal, 0.25, 0.5031, 1",
        "exponential, 0, 0.7769, 0.9502",
        "mixed-scale, 0.1760, 0.7505, 0.9082"
    })
    void noiseFollowsItsDefinition(String name, double low, double middle, double high) {
        double[] clean =
                Simulation.completion(2000, 2000, 5, 5, Noise.NONE, 0.1, 3).values();
        Simulation noisy = Simulation.completion(2000, 2000, 5, 5, Noise.named(name), 0.1, 3);
        double[] shares = Arrays.stream(new double[] {-1, 0.5, 2})
                .map(limit -> IntStream.range(0, clean.length)
                                .filter(i -> noisy.values()[i] - clean[i] < limit * noisy.sigma())
                                .count()
                        / (double) clean.length)
                .toArray();
        assertThat(shares).containsExactly(new double[] {low, middle, high}, within(0.006));
    }

    @Test
    void countsFollowTheDegreesOfFreedom() {
        assertThat(Simulation.completion(300, 300, 5, 4, Noise.NONE, 0, 1).values())
                .hasSize(11_900);
        assertThat(Simulation.sensing(40, 40, 5, true, 4, Noise.NONE, 0, 1).matrices())
                .hasDimensions(760, 1600);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Simulation.completion(10, 10, 2, 4, Noise.NONE, 0, 1))
                .withMessageContaining("up to 2.77");
    }

    @ParameterizedTest
    @CsvSource({"3, 1", "3, 1e-13", "50000, 0", "50000, 1e-13", "300, 1e-6"})
    void errorIsAccurateToRounding(int size, double error) {
        Simulation truth = Simulation.completion(size, size, 2, 1, Noise.NONE, 0, 7);
        // The same product in another basis, stretched by 1 + error.
        double[][] left = Arrays.stream(truth.leftFactor())
                .map(row -> new double[] {(1 + error) * (row[0] + row[1]), 0, (1 + error) * (row[0] - row[1])})
                .toArray(double[][]::new);
        double[][] right = Arrays.stream(truth.rightFactor())
                .map(row -> new double[] {(row[0] + row[1]) / 2, 1, (row[0] - row[1]) / 2})
                .toArray(double[][]::new);
        assertThat(truth.relativeError(left, right)).isCloseTo(error, within(2e-15));
    }

    @Test
    void errorAgreesWithTheDenseMatrices() {
        Simulation truth = Simulation.completion(9, 5, 2, 1, Noise.NONE, 0, 1);
        Simulation other = Simulation.completion(9, 5, 4, 1, Noise.NONE, 0, 2);
        double difference = 0;
        double size = 0;
        for (int row = 0; row < 9; row++) {
            for (int col = 0; col < 5; col++) {
                difference += Math.pow(truth.trueRow(row)[col] - other.trueRow(row)[col], 2);
                size += Math.pow(truth.trueRow(row)[col], 2);
            }
        }
        assertThat(truth.relativeError(other.leftFactor(), other.rightFactor()))
                .isCloseTo(Math.sqrt(difference / size), within(1e-13));
    }
}
