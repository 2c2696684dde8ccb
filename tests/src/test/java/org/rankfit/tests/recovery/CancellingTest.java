package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.rankfit.Backend;
import org.rankfit.Fit;
import org.rankfit.Inspection;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

class CancellingTest {

    @AfterEach
    void clearTheFlag() {
        Thread.interrupted();
    }

    @Test
    void everyStageOfTheSearchEndsWhenAsked() {
        Problem problem = Examples.withOffsets();
        assertThat(endInEachStage(Recovery::builder, problem).keySet()).anyMatch(stage -> stage.contains("sweeping"));
        assertThat(endInEachStage(() -> Recovery.builder().solver(Solver.lbfgs()), problem)
                        .keySet())
                .anyMatch(stage -> stage.contains("sweeping"))
                .anyMatch(stage -> stage.contains("trying"));
        assertThat(endInEachStage(() -> Recovery.builder().plain(true), problem).keySet())
                .anyMatch(stage -> stage.contains("trying"));
    }

    @Test
    void everySolverEndsWhenAsked() {
        Problem problem = Examples.sensing(false, Noise.GAUSSIAN).problem();
        for (String solver : Solver.names()) {
            Supplier<Recovery.Builder> settings =
                    () -> Examples.plain("squared").solver(Solver.named(solver)).maxIterations(20);
            assertThat(endInEachStage(settings, problem)).as(solver).isNotEmpty();
        }
    }

    @Test
    void anInterruptEndsAPassOverTheCellsHalfway() {
        Thread caller = Thread.currentThread();
        AtomicInteger chunks = new AtomicInteger();
        Backend interrupting = Examples.watched((kernel, result) -> {
            if (kernel.equals("sampledDots")) {
                chunks.incrementAndGet();
                caller.interrupt();
            }
        });
        Recovery recovery =
                Examples.plain("adaptive").threads(2).backend(interrupting).build();
        Problem ofManyChunks =
                Simulation.completion(900, 800, 3, 20, Noise.GAUSSIAN, 0.1, 1).problem();
        assertCancelled(() -> recovery.fit(ofManyChunks));
        assertThat(chunks).hasValueBetween(1, 2);
    }

    @Test
    void anInterruptedThreadBeginsNothing() {
        Problem problem = Problem.table(Examples.TABLE);
        Recovery recovery = Examples.exact().build();
        Fit fit = recovery.fit(problem);
        Thread.currentThread().interrupt();
        assertCancelled(() -> recovery.fit(problem));
        Thread.currentThread().interrupt();
        assertCancelled(() -> Inspection.of(fit, problem));
    }

    /** Ends a fit at the first step of each of its stages, in both ways, and returns those steps. */
    private static Map<String, Integer> endInEachStage(Supplier<Recovery.Builder> settings, Problem problem) {
        Map<String, Integer> firstSteps = new LinkedHashMap<>();
        AtomicInteger steps = new AtomicInteger();
        settings.get()
                .progress((stage, iteration, objective) -> {
                    firstSteps.putIfAbsent(stage + callers(), steps.incrementAndGet());
                    return true;
                })
                .build()
                .fit(problem);

        firstSteps.forEach((name, last) -> {
            steps.set(0);
            Fit soFar = settings.get()
                    .progress((stage, iteration, objective) -> steps.incrementAndGet() < last)
                    .build()
                    .fit(problem);
            assertThat(steps).as(name).hasValue(last);
            assertThat(soFar.converged()).as(name).isFalse();
            assertThat(soFar.warnings()).as(name).anyMatch(warning -> warning.contains("cancelled"));
            assertThat(soFar.predict(0, 0)).as(name).isFinite();

            steps.set(0);
            assertCancelled(() -> settings.get()
                    .progress((stage, iteration, objective) -> {
                        if (steps.incrementAndGet() == last) {
                            Thread.currentThread().interrupt();
                        }
                        return true;
                    })
                    .build()
                    .fit(problem));
            assertThat(steps).as(name).hasValue(last);
        });
        return firstSteps;
    }

    /** Returns the classes of the search and of the models that this step was called from. */
    private static List<String> callers() {
        return StackWalker.getInstance()
                .walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                        .filter(name -> name.contains(".internal.choose.") || name.contains(".internal.table."))
                        .distinct()
                        .toList());
    }

    private static void assertCancelled(Runnable work) {
        assertThatThrownBy(work::run).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        Examples.assertNoWorkers();
    }
}
