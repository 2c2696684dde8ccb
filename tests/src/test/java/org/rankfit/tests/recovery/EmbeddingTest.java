package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Start;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import org.rankfit.spi.LinearOperator;
import org.rankfit.spi.LossFunction;

class EmbeddingTest {

    private final Simulation simulation = Examples.completion(Noise.LAPLACE);

    @Test
    void threadsChangeNoByteAndDoNotOutliveTheFit() throws IOException {
        for (Simulation large : List.of(
                Simulation.completion(900, 800, 3, 15, Noise.OUTLIERS, 0.1, 1),
                Simulation.sensing(30, 30, 3, false, 6, Noise.OUTLIERS, 0.1, 1))) {
            byte[] serial =
                    Examples.saved(Examples.plain("adaptive").threads(1).build().fit(large.problem()));
            for (int threads : new int[] {2, 7}) {
                assertThat(Examples.saved(Examples.plain("adaptive")
                                .threads(threads)
                                .build()
                                .fit(large.problem())))
                        .isEqualTo(serial);
            }
        }
        Examples.assertNoWorkers();
    }

    @Test
    void concurrentFitsShareARecoveryAndTheirProblems() throws Exception {
        Problem completion = simulation.problem();
        Problem sensing = Examples.sensing(false, Noise.OUTLIERS).problem();
        Recovery warm = Recovery.builder()
                .threads(2)
                .start(Start.from(simulation.leftFactor(), simulation.rightFactor()))
                .build();
        Recovery auto = Recovery.builder().threads(2).build();
        Problem offsets = Examples.withOffsets();
        assertSameAtOnce(List.of(
                () -> Examples.saved(auto.fit(offsets)),
                () -> Examples.saved(auto.fit(sensing)),
                () -> Examples.saved(warm.fit(completion))));
    }

    @Test
    void aFitAnswersManyThreadsAtOnce() throws Exception {
        Fit fit = Examples.plain("adaptive")
                .build()
                .fit(Examples.completion(Noise.OUTLIERS).problem());
        assertSameAtOnce(IntStream.range(0, 20)
                .<Callable<?>>mapToObj(row -> () -> new double[][] {
                    fit.transform(fit.predictRow(row)),
                    fit.sparseRow(row),
                    {fit.interval(row, 1, 0.9).upper()}
                })
                .toList());
    }

    @Test
    void onlyTheThreadsAskedForWorkAndCallbacksStayOnTheCallers() {
        Problem large =
                Simulation.completion(900, 800, 3, 15, Noise.GAUSSIAN, 0.1, 1).problem();
        for (int threads : new int[] {1, 3}) {
            Set<Thread> working = ConcurrentHashMap.newKeySet();
            Set<Thread> calledBack = ConcurrentHashMap.newKeySet();
            Examples.plain("squared")
                    .threads(threads)
                    .backend(Examples.watched((kernel, result) -> working.add(Thread.currentThread())))
                    .progress((stage, iteration, objective) -> calledBack.add(Thread.currentThread()))
                    .build()
                    .fit(large);
            assertThat(calledBack).containsExactly(Thread.currentThread());
            assertThat(working)
                    .hasSizeLessThanOrEqualTo(threads)
                    .filteredOn(Thread::isAlive)
                    .containsExactly(Thread.currentThread());
        }
    }

    @Test
    void aUsersLossSeesMeasuredMinusPredictedInTheUsersOrder() {
        // The cells of {{1, 2}, {2, 4}} out of order, with errors that only the loss knows.
        double[] known = {1000, 0, -30, 7};
        Problem problem = Problem.completion(
                2, 2, new int[] {1, 0, 1, 0}, new int[] {1, 0, 0, 1}, new double[] {1004, 1, -28, 9});
        LossFunction shifted = (residuals, gradient) -> {
            Arrays.setAll(gradient, i -> residuals[i] - known[i]);
            return Arrays.stream(gradient).map(slope -> slope * slope / 2).sum();
        };
        Fit fit = Examples.exact().loss(Loss.of(shifted)).tolerance(0).build().fit(problem);
        assertThat(fit.predictRow(1)).containsExactly(new double[] {2, 4}, within(1e-6));
    }

    @Test
    void aLossWithAWrongGradientIsNotCalledConverged() {
        LossFunction uphill = (residuals, gradient) -> {
            Arrays.setAll(gradient, i -> -residuals[i]);
            return Arrays.stream(residuals)
                    .map(residual -> residual * residual / 2)
                    .sum();
        };
        assertThat(Examples.plain("squared")
                        .loss(Loss.of(uphill))
                        .ridge(0)
                        .build()
                        .fit(simulation.problem())
                        .converged())
                .isFalse();
    }

    @Test
    void aUsersOperatorIsFittedAndItsAdjointChecked() {
        double[] sums = {1, 3, 7, 9, 13, 21};
        Fit fit = Examples.exact().build().fit(Problem.sensing(new RunningSums(1), sums));
        assertThat(fit.predictRow(1)).containsExactly(new double[] {2, 4, 8}, within(1e-8));
        assertThatThrownBy(() -> Examples.exact().build().fit(Problem.sensing(new RunningSums(2), sums)))
                .hasMessageContaining("adjoint");
    }

    /** Runs each job twice over on several threads, and then alone. */
    private static void assertSameAtOnce(List<Callable<?>> jobs) throws Exception {
        ExecutorService executor = Executors.newFixedThreadPool(6);
        try {
            List<Future<?>> atOnce = Stream.concat(jobs.stream(), jobs.stream())
                    .<Future<?>>map(executor::submit)
                    .toList();
            for (int job = 0; job < jobs.size(); job++) {
                Object first = atOnce.get(job).get();
                assertThat(jobs.get(job).call())
                        .isEqualTo(first)
                        .isEqualTo(atOnce.get(jobs.size() + job).get());
            }
        } finally {
            executor.shutdown();
        }
    }

    /** Measurement i is the sum of the first i + 1 entries. */
    private record RunningSums(double adjointFactor) implements LinearOperator {
        @Override
        public int rows() {
            return 2;
        }

        @Override
        public int cols() {
            return 3;
        }

        @Override
        public int measurements() {
            return 6;
        }

        @Override
        public void apply(double[] matrix, double[] out) {
            Arrays.setAll(out, i -> Arrays.stream(matrix, 0, i + 1).sum());
        }

        @Override
        public void adjoint(double[] values, double[] out) {
            Arrays.setAll(out, i -> adjointFactor * Arrays.stream(values, i, 6).sum());
        }
    }
}
