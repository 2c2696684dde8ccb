package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Start;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/**
 * The library neither writes to the arrays that it is given, nor sees later changes to those or to any that it returns.
 */
class CallersArraysTest {

    private final Simulation simulation = Examples.completion(Noise.OUTLIERS);

    @Test
    void completionAndItsStart() throws IOException {
        int[] rows = simulation.rowIndex().clone();
        int[] cols = simulation.colIndex().clone();
        double[] values = simulation.values().clone();
        double[] weights = random(1, values.length, 1)[0];
        double[][] left = random(90, 3, 2);
        double[][] right = random(70, 3, 3);
        assertKeptApart(
                new Object[] {rows, cols, values, weights, left, right},
                () -> Problem.completion(90, 70, rows, cols, values).withWeights(weights),
                () -> Examples.plain("huber").start(Start.from(left, right)));
    }

    @Test
    void aTable() throws IOException {
        double[][] table = random(12, 9, 1);
        table[3][4] = Double.NaN;
        assertKeptApart(table, () -> Problem.table(table), Recovery::builder);
    }

    @Test
    void rankOneSensing() throws IOException {
        double[][] left = random(80, 5, 1);
        double[][] right = random(80, 4, 2);
        double[] values = random(1, 80, 3)[0];
        assertKeptApart(
                new Object[] {left, right, values},
                () -> Problem.rankOneSensing(left, right, values),
                () -> Examples.plain("squared"));
    }

    @Test
    void sensingMatricesAreOnlyRead() throws IOException {
        double[][] matrices = random(80, 20, 1);
        double[] values = random(1, 80, 2)[0];
        assertKeptApart(
                new Object[] {values}, () -> Problem.sensing(5, 4, matrices, values), () -> Examples.plain("squared"));
        assertThat(matrices).isDeepEqualTo(random(80, 20, 1));
    }

    @Test
    void whatAFitReturns() throws IOException {
        Fit fit = Examples.plain("adaptive").build().fit(simulation.problem());
        byte[] before = Examples.saved(fit);
        double[] newRow = fit.predictRow(0);
        scribble(new Object[] {
            fit.leftFactor(),
            fit.rightFactor(),
            fit.singularValues(),
            fit.noiseQuantiles(),
            fit.sparseRow(0),
            fit.predictRow(0),
            fit.transform(newRow)
        });
        for (List<?> list : List.of(
                fit.warnings(), fit.rowLabels(), fit.colLabels(), fit.outliers(), fit.choices(), fit.trials())) {
            assertThatThrownBy(() -> list.add(null)).isInstanceOf(UnsupportedOperationException.class);
        }
        Recovery.builder().start(Start.from(fit)).build().fit(simulation.problem());
        assertThat(newRow).isEqualTo(fit.predictRow(0));
        assertThat(Examples.saved(fit)).isEqualTo(before);
    }

    private static void assertKeptApart(Object[] arrays, Supplier<Problem> posed, Supplier<Recovery.Builder> settings)
            throws IOException {
        String before = Arrays.deepToString(arrays);
        Problem problem = posed.get();
        Recovery recovery = settings.get().maxIterations(30).build();
        byte[] first = Examples.saved(recovery.fit(problem));
        assertThat(Arrays.deepToString(arrays)).isEqualTo(before);
        scribble(arrays);
        assertThat(Examples.saved(recovery.fit(problem))).isEqualTo(first);
    }

    private static void scribble(Object array) {
        if (array instanceof double[] doubles) {
            Arrays.fill(doubles, Double.NaN);
        } else if (array instanceof int[] ints) {
            Arrays.fill(ints, -1);
        } else {
            Arrays.stream((Object[]) array).forEach(CallersArraysTest::scribble);
        }
    }

    private static double[][] random(int rows, int cols, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return IntStream.range(0, rows)
                .mapToObj(row -> random.doubles(cols, 0, 9).toArray())
                .toArray(double[][]::new);
    }
}
