package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankfit.Backend;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Session;
import org.rankfit.Start;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import org.rankfit.spi.Matrix;

class SessionTest {

    private final Simulation cells = Examples.completion(Noise.OUTLIERS);
    private final Simulation sensed = Examples.sensing(false, Noise.OUTLIERS);
    private final Recovery recovery = Examples.plain("adaptive").build();

    @Test
    void eachFitHasTheBitsOfOneOnItsOwn() throws IOException {
        double[] weights = IntStream.range(0, cells.values().length)
                .mapToDouble(i -> i % 7)
                .toArray();
        assertSameBits(Recovery.builder().build(), cells.values(), this::completion);
        assertSameBits(recovery, cells.values(), values -> completion(values).withWeights(weights));
        for (Backend backend : Backend.all()) {
            if (backend.isUsable()) {
                assertSameBits(
                        Examples.plain("adaptive").backend(backend).build(),
                        sensed.values(),
                        values -> Problem.sensing(14, 11, sensed.matrices(), values));
            }
        }
    }

    @Test
    void sensingMatricesAreStoredOnceAndFreedOnClosing() {
        List<Matrix> stored = new ArrayList<>();
        Backend watched = Examples.watched((kernel, result) -> {
            if (result instanceof Matrix matrix) {
                stored.add(matrix);
            }
        });
        Recovery watchedRecovery = Examples.plain("squared").backend(watched).build();
        try (Session session = watchedRecovery.open(sensed.problem())) {
            session.fit(sensed.values());
            session.fit(moved(sensed.values(), 1));
            assertThat(stored).hasSize(1);
        }
        watchedRecovery.fit(sensed.problem());
        assertThat(stored)
                .hasSize(2)
                .allSatisfy(matrix -> assertThatThrownBy(() -> matrix.setRow(0, new double[matrix.cols()]))
                        .hasMessageContaining("closed"));
    }

    @Test
    void aWarmStartNeedsFewerStepsForAsGoodAFit() {
        try (Session session = recovery.open(cells.problem())) {
            Start earlier = Start.from(session.fit(cells.values()));
            double[] values = moved(cells.values(), 1);
            Fit cold = session.fit(values);
            Fit warm = session.fit(values, earlier);
            assertThat(warm.iterations()).isLessThan(cold.iterations());
            assertThat(Examples.error(cells, warm)).isLessThan(1.1 * Examples.error(cells, cold));
        }
    }

    @Test
    void itOutlivesAnInterruptAndHoldsNoThreads() throws IOException {
        Simulation large = Simulation.completion(900, 800, 3, 15, Noise.GAUSSIAN, 0.1, 1);
        AtomicInteger steps = new AtomicInteger();
        Recovery interruptedOnce = Examples.plain("squared")
                .threads(2)
                .progress((stage, iteration, objective) -> {
                    if (steps.incrementAndGet() == 2) {
                        Thread.currentThread().interrupt();
                    }
                    return true;
                })
                .build();
        try (Session session = interruptedOnce.open(large.problem())) {
            assertThatThrownBy(() -> session.fit(large.values())).isInstanceOf(CancellationException.class);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(Examples.saved(session.fit(large.values())))
                    .isEqualTo(Examples.saved(interruptedOnce.fit(large.problem())));
            Examples.assertNoWorkers();
        }
    }

    @Test
    void badValuesAndUseAfterClosingAreRefused() {
        Session session = Examples.exact().build().open(Problem.table(Examples.TABLE));
        assertThatThrownBy(() -> session.fit(new double[9]))
                .hasMessage("values has 9 entries, but there are 8 measurements");
        assertThatThrownBy(() -> session.fit(new double[] {1, 2, Double.NaN, 2, 4, 8, 3, 6}))
                .hasMessageContaining("values[2] is NaN");
        double[] values = {1, 2, 5, 2, 4, 10, 3, 6};
        Fit fit = session.fit(values);
        session.close();
        session.close();
        assertThat(fit.predict(2, 2)).isCloseTo(15, within(1e-6));
        assertThatThrownBy(() -> session.fit(values)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> recovery.open(Problem.minimizing(2, 2, (matrix, gradient) -> 0)))
                .hasMessageContaining("no values to replace");
    }

    private Problem completion(double[] values) {
        return Problem.completion(90, 70, cells.rowIndex(), cells.colIndex(), values);
    }

    private static void assertSameBits(Recovery recovery, double[] first, Function<double[], Problem> problem)
            throws IOException {
        try (Session session = recovery.open(problem.apply(first))) {
            session.fit(moved(first, 1e6));
            double[] values = moved(first, 1);
            assertThat(Examples.saved(session.fit(values)))
                    .isEqualTo(Examples.saved(recovery.fit(problem.apply(values))));
        }
    }

    private static double[] moved(double[] values, double scale) {
        return IntStream.range(0, values.length)
                .mapToDouble(i -> scale * values[i] + 0.01 * Math.sin(i))
                .toArray();
    }
}
