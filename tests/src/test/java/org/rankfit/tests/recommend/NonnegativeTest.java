package org.rankfit.tests.recommend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.Fit;
import org.rankfit.Problem;

class NonnegativeTest {
    private final SplittableRandom random = new SplittableRandom(4);
    private final double[][] parts =
            Sample.matrix(50, 3, (col, c) -> Math.exp(-Math.pow((col - 10 - 15 * c) / 5.0, 2)));
    private final double[][] truth = Sample.product(
            Sample.matrix(80, 3, (row, c) -> random.nextInt(3) == 0 ? 0 : random.nextExponential()), parts);

    private Problem problem(double noise, double unit) {
        SplittableRandom gaps = new SplittableRandom(5);
        return Sample.of(Sample.matrix(
                        80,
                        50,
                        (row, col) -> gaps.nextDouble() < 0.3
                                ? Double.NaN
                                : unit * (truth[row][col] + noise * gaps.nextGaussian())))
                .asNonnegative();
    }

    @Test
    void findsThePartsOfNoisySpectraWithGaps(@TempDir Path folder) throws IOException {
        Fit fit = Sample.reloaded(Sample.fit(problem(0.05, 1)), folder);

        assertThat(fit.rank()).isEqualTo(3);
        assertThat(Sample.error(fit, truth, 0, 50)).isLessThan(0.025);
        double[][] right = fit.rightFactor();
        assertThat(Stream.of(fit.leftFactor(), right)
                        .flatMap(Arrays::stream)
                        .flatMapToDouble(Arrays::stream)
                        .min()
                        .orElseThrow())
                .isNotNegative();
        assertThat(IntStream.range(0, 3)
                        .mapToObj(c -> IntStream.range(0, 50)
                                .boxed()
                                .max(Comparator.comparingDouble(col -> right[col][c]))
                                .orElseThrow()))
                .containsExactlyInAnyOrder(10, 25, 40);
        assertThat(fit.transform(truth[0])).containsExactly(truth[0], within(0.1));
        double[] below = new double[50];
        Arrays.fill(below, -5);
        assertThat(fit.estimateRow(below).factor()).containsExactly(new double[3], within(0.001));
    }

    @Test
    void exactDataAreFittedExactly() {
        assertThat(Sample.error(Sample.fit(problem(0, 1)), truth, 0, 50)).isLessThan(1e-5);
    }

    @Test
    void unitsDoNotMatter() {
        assertThat(Sample.fit(problem(0.05, 1e40)).predict(1, 10) / 1e40)
                .isCloseTo(Sample.fit(problem(0.05, 1)).predict(1, 10), within(1e-6));
    }

    @Test
    void negativeDataAreWarnedOf() {
        assertThat(Sample.fit(problem(0.05, -1)).warnings()).anyMatch(warning -> warning.contains("below 0"));
    }
}
