package org.rankfit.internal.likelihood;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.OptionalDouble;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelDensityTest {

    /** The density's definition: the knee of its axis, the errors' worth under it, and the reach of their centre. */
    private static final double KNEE = 5;

    private static final double FLOOR = 2;
    private static final double CENTRE_REACH = 10;

    private static final double STEP = 1e-4;

    /** What binning leaves at the narrowest kernel here, which is 14 bins wide. */
    private static final double TOLERANCE = 0.01;

    enum Shape {
        NORMAL,
        BIMODAL,
        SKEWED,
        CAUCHY;

        double draw(Random random) {
            return switch (this) {
                case NORMAL -> random.nextGaussian();
                case BIMODAL -> (random.nextBoolean() ? 1 : -1) + 0.2 * random.nextGaussian();
                case SKEWED -> random.nextExponential();
                case CAUCHY -> Math.tan(Math.PI * random.nextDouble());
            };
        }
    }

    @ParameterizedTest
    @CsvSource({
        "NORMAL, 0.2", "NORMAL, 1", "BIMODAL, 0.2", "BIMODAL, 0.6",
        "SKEWED, 0.2", "SKEWED, 1", "CAUCHY, 0.2", "CAUCHY, 1"
    })
    void theSlopeIsThatOfASumOverAllErrors(Shape shape, double bandwidth) {
        Batch sample = sample(shape, 2000);
        KernelDensity density = new KernelDensity(0, OptionalDouble.of(bandwidth));
        density.learn(sample, true);

        assertThat(density.bandwidth()).isCloseTo(bandwidth, within(1e-6));
        for (float x = -12; x <= 12; x += 0.07f) {
            double expected =
                    (logDensity(sample, bandwidth, x - STEP) - logDensity(sample, bandwidth, x + STEP)) / (2 * STEP);
            assertThat((double) density.slope(x))
                    .as("at %s", x)
                    .isCloseTo(expected, within(TOLERANCE * (1 + Math.abs(expected))));
        }
    }

    /** A standard normal's slope is x, whatever the density's definition. */
    @Test
    void manyNormalErrorsGiveLeastSquares() {
        Batch sample = sample(Shape.NORMAL, 200_000);
        KernelDensity density = new KernelDensity(0, OptionalDouble.of(0.3));
        density.learn(sample, true);

        for (float x = -2; x <= 2; x += 0.25f) {
            assertThat(density.slope(x)).isCloseTo(x, within(0.05f + 0.1f * Math.abs(x)));
        }
    }

    @Test
    void aGrossErrorPullsNextToNothing() {
        KernelDensity density = new KernelDensity(0, OptionalDouble.empty());
        density.learn(sample(Shape.NORMAL, 2000), true);

        for (float x : new float[] {1e3f, -1e3f, 1e6f, -1e6f, 0x1p60f, -0x1p60f}) {
            assertThat(Math.signum(x) * density.slope(x)).as("at %s", x).isBetween(0f, 0.01f);
            assertThat(density.trust(x)).as("at %s", x).isBetween(0f, 1e-4f);
        }
    }

    /** Each error's noise is its share of a variance of 1. */
    private static Batch sample(Shape shape, int size) {
        Random random = new Random(1);
        Batch sample = new Batch(size);
        for (int k = 0; k < size; k++) {
            sample.surprise[k] = (float) shape.draw(random);
            sample.share[k] = 0.5f + 0.5f * random.nextFloat();
            sample.noise[k] = sample.share[k];
        }
        return sample;
    }

    /** The density of q, by one kernel for each error, times dq/dx. */
    private static double logDensity(Batch sample, double bandwidth, double x) {
        double centre = centre(sample);
        double sum = FLOOR;
        for (int k = 0; k < sample.size; k++) {
            double distance = KNEE * (axis(x) - axis(sample.surprise[k] - centre)) / bandwidth;
            sum += sample.share[k] * Math.exp(-distance * distance);
        }
        return Math.log(sum) - 1.5 * Math.log(x * x + KNEE * KNEE);
    }

    private static double axis(double x) {
        return x / Math.sqrt(x * x + KNEE * KNEE);
    }

    private static double centre(Batch sample) {
        double sum = 0;
        double total = 0;
        for (int k = 0; k < sample.size; k++) {
            double tukey = Math.pow(Math.max(1 - Math.pow(sample.surprise[k] / CENTRE_REACH, 2), 0), 2);
            sum += tukey * sample.share[k] * sample.surprise[k];
            total += tukey * sample.share[k];
        }
        return sum / total;
    }
}
