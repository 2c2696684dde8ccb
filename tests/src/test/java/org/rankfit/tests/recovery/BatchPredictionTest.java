package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Named.named;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Time;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

class BatchPredictionTest {

    /** More than one block, and no whole number of groups. */
    private static final int CELLS = 1003;

    private static final Simulation SAMPLE = Simulation.completion(40, 20, 2, 5, Noise.GAUSSIAN, 0.1, 1);

    static Stream<Named<Fit>> fits() throws IOException {
        Recovery auto = Recovery.builder().build();
        Problem numbers = problem(1, value -> value);
        Problem outcomes = problem(1, value -> value > 0 ? 1 : 0);
        Problem counts = problem(1, value -> Math.rint(3 * Math.abs(value)));
        return Stream.of(
                named("ratings within limits", saved("2/ratings")),
                named("every kind of column, with neighbours", saved("2/mixed")),
                named("counts", saved("2/counts")),
                named("the first format", saved("1/offsets")),
                named("outcomes", auto.fit(outcomes)),
                named("probit", Examples.plain("probit").build().fit(outcomes)),
                named("some empty lines", auto.fit(problem(2, value -> value))),
                named("nearly all lines empty", auto.fit(problem(100, value -> value))),
                named(
                        "a wide model",
                        Examples.plain("squared")
                                .rank(11)
                                .maxIterations(5)
                                .build()
                                .fit(numbers)),
                named("time", auto.fit(numbers.withTime(Time.rows()))),
                named("clicks", auto.fit(counts.asImplicit())),
                named(
                        "nonnegative",
                        Recovery.builder().rank(2).loss(Loss.squared()).build().fit(counts.asNonnegative())),
                named(
                        "sensing",
                        Examples.plain("squared")
                                .build()
                                .fit(Examples.sensing(true, Noise.GAUSSIAN).problem())));
    }

    @ParameterizedTest
    @MethodSource("fits")
    void aBatchGivesTheBitsOfSingleCellsAndAllocatesNothing(Fit fit) {
        SplittableRandom random = new SplittableRandom(1);
        int[] rows = random.ints(CELLS, 0, fit.rows()).toArray();
        int[] cols = random.ints(CELLS, 0, fit.cols()).toArray();
        double[] out = new double[CELLS];
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        // The first call may load classes, and a later one may meet the JVM's own work on this thread.
        // Commons Numbers' error function makes an object, until the compiler removes it.
        int calls = fit.loss().equals("probit") ? 100_000 : 3;
        for (int call = 0; call < calls && least > 0; call++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            fit.predict(rows, cols, out);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
        assertThat(out)
                .containsExactly(IntStream.range(0, CELLS)
                        .mapToDouble(i -> fit.predict(rows[i], cols[i]))
                        .toArray());
    }

    @Test
    void aBadBatchIsRefusedBeforeAnythingIsWritten() throws IOException {
        Fit fit = saved("1/plain");
        double[] out = new double[2];
        for (int bad : new int[] {-1, fit.rows(), Integer.MIN_VALUE, Integer.MAX_VALUE}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> fit.predict(new int[] {0, bad}, new int[2], out))
                    .withMessageContaining("rowIndex[1] is " + bad);
        }
        assertThat(out).containsOnly(0);
    }

    private static Fit saved(String name) throws IOException {
        return Fit.load(Path.of("src/test/resources/models", name + ".npz"));
    }

    /** Spreads the sample's rows and columns so far apart. */
    private static Problem problem(int step, DoubleUnaryOperator value) {
        return Problem.completion(
                40 * step,
                20 * step,
                Arrays.stream(SAMPLE.rowIndex()).map(row -> row * step).toArray(),
                Arrays.stream(SAMPLE.colIndex()).map(col -> col * step).toArray(),
                Arrays.stream(SAMPLE.values()).map(value).toArray());
    }
}
