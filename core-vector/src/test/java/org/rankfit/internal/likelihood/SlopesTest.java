package org.rankfit.internal.likelihood;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.internal.loss.Link;

/** Each likelihood's slope against central differences of its loss. A weight counts a loss so many times. */
class SlopesTest {

    /** A power of two, so that a step is exact in single precision. It leaves an error near 1e-5. */
    private static final float STEP = 0x1p-7f;

    private static final double TOLERANCE = 1e-4;

    @ParameterizedTest
    @CsvSource({
        "LOGISTIC, 0, 1", "LOGISTIC, 0, 2.5", "LOGISTIC, 0.5, 1", "LOGISTIC, 20, 1",
        "PROBIT, 0, 1", "PROBIT, 0, 2.5", "PROBIT, 0.5, 1", "PROBIT, 20, 1"
    })
    void ofAnOutcome(Link link, float doubt, float weight) {
        for (float estimate = -6; estimate <= 6; estimate += 0.375f) {
            for (int value = 0; value <= 1; value++) {
                Batch cell = cell(value, estimate, weight);
                cell.doubt[0] = doubt;
                assertAgrees(new BinaryLikelihood(link), cell, 0, TOLERANCE);
            }
        }
    }

    /** Poisson's loss is taken at a dispersion of 1e-6, which moves its slope by so much for each unit of the mean. */
    @ParameterizedTest
    @ValueSource(floats = {1, 2.5f})
    void ofAPoissonCount(float weight) {
        for (float estimate = -4; estimate <= 3; estimate += 0.5f) {
            for (int count : new int[] {0, 1, 2, 7, 30, 1000}) {
                assertAgrees(new CountLikelihood(false), cell(count, estimate, weight), 0, TOLERANCE);
            }
        }
    }

    /** A dispersed count loses trust as it gets rarer: next to none within one deviation, and nearly all when gross. */
    @ParameterizedTest
    @ValueSource(floats = {0.01f, 0.3f, 2})
    void ofADispersedCount(float dispersion) {
        Likelihood likelihood = new CountLikelihood(true);
        int ordinary = 0;
        for (float estimate = -4; estimate <= 5; estimate += 0.25f) {
            for (int count : new int[] {0, 1, 2, 7, 30, 100, 1000}) {
                Batch cell = cell(count, estimate, 1);
                cell.noise[0] = dispersion;
                double expected = difference(likelihood, cell, 0);
                double rarity = Math.abs(likelihood.rarity(cell, 0));
                if (rarity < 1) {
                    assertAgrees(likelihood, cell, 0, 4 * TOLERANCE);
                    ordinary++;
                } else {
                    assertThat(cell.slope[0] / expected).isBetween(0.0, rarity > 20 ? 0.05 : 1);
                }
            }
        }
        assertThat(ordinary).isGreaterThan(20);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "0, 2.5", "0.5, 1", "20, 1"})
    void ofEachLevelOfACategory(float doubt, float weight) {
        float[] estimates = {0.5f, -2, 3, 0};
        int firstCol = 3;
        for (int taken = 0; taken < estimates.length; taken++) {
            Batch run = new Batch(estimates.length);
            for (int level = 0; level < run.size; level++) {
                run.col[level] = firstCol + level;
                run.value[level] = level == taken ? 1 : 0;
                run.estimate[level] = estimates[level];
                run.doubt[level] = doubt;
                run.weight[level] = weight;
            }
            for (int level = 0; level < run.size; level++) {
                assertAgrees(new CategoryLikelihood(firstCol, run.size), run, level, TOLERANCE);
            }
        }
    }

    private static Batch cell(float value, float estimate, float weight) {
        Batch cell = new Batch(1);
        cell.value[0] = value;
        cell.estimate[0] = estimate;
        cell.weight[0] = weight;
        return cell;
    }

    private static void assertAgrees(Likelihood likelihood, Batch cells, int k, double tolerance) {
        double expected = difference(likelihood, cells, k);
        assertThat((double) cells.slope[k])
                .as("%s at the estimate %s", cells.value[k], cells.estimate[k])
                .isCloseTo(expected, within(tolerance * (1 + Math.abs(expected))));
        assertThat(cells.precision[k]).isPositive().isFinite();
    }

    /** Returns minus the loss's slope in one cell's estimate, and leaves the cells with the answers at that estimate. */
    private static double difference(Likelihood likelihood, Batch cells, int k) {
        float estimate = cells.estimate[k];
        double fall = loss(likelihood, cells, k, estimate - STEP) - loss(likelihood, cells, k, estimate + STEP);
        cells.estimate[k] = estimate;
        likelihood.respond(cells, 0, cells.size);
        return fall / (2 * STEP);
    }

    private static double loss(Likelihood likelihood, Batch cells, int k, float estimate) {
        cells.estimate[k] = estimate;
        likelihood.respond(cells, 0, cells.size);
        return IntStream.range(0, cells.size)
                .mapToDouble(cell -> cells.weight[cell] * likelihood.loss(cells, cell))
                .sum();
    }
}
