package org.rankfit.bench.experiments;

import java.lang.management.ManagementFactory;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.cli.simulate.Simulation;
import org.rankfit.spi.Progress;

/** Times solvers on one problem, in the CPU seconds of one thread, up to the point where the matrix is recovered. */
final class Race {

    /** A run that ends within this factor of the goal has wasted only a few percent of its steps. */
    private static final double CLOSE = 2;

    /** Runs shorter than this are timed again, and the best counts. */
    private static final double SHORT_SECONDS = 5;

    private static final int REPEATS = 2;

    /** Jain, Meka and Dhillon's step is 1/((1 + δ)·density), with δ = 1/3. */
    private static final double PUBLISHED_STEP = 0.75;

    private static final double SHORTER_STEP = 0.7;

    private final Simulation truth;
    private final Problem problem;
    private final double limit;

    /**
     * A fit that was ended after so many iterations.
     *
     * @param seconds from the call to the end of the last iteration, so with the start
     * @param secondsWithSummary to the call's return, after the search for outliers and the other figures of a summary
     */
    record Run(int iterations, double seconds, double secondsWithSummary, double error) {
        boolean arrived() {
            return error <= Task.RECOVERED;
        }
    }

    Race(Simulation truth, double limitSeconds) {
        this.truth = truth;
        problem = truth.problem();
        limit = limitSeconds;
    }

    /** Returns the shortest run that arrives, or the one that did not within the limits. */
    Run time(Recovery.Builder settings, int mostIterations) {
        return shortened(settings, upTo(settings, mostIterations));
    }

    /** Times SVP with the longest fixed step that goes downhill all the way. The search for that step is not counted. */
    Run timeFixedStep(Recovery.Builder settings) {
        double density = (double) problem.measurements() / problem.rows() / problem.cols();
        for (double step = PUBLISHED_STEP / density; ; step *= SHORTER_STEP) {
            settings.solver(Solver.svp().withStep(step));
            double[] last = {Double.POSITIVE_INFINITY};
            Run run = run(settings, Integer.MAX_VALUE, (stage, iteration, objective) -> {
                boolean downhill = objective < last[0];
                last[0] = objective;
                return downhill;
            });
            // A step below 1 always descends, so there a failure is not the step's.
            if (run.arrived() || run.seconds >= limit || step < 1) {
                return shortened(settings, run);
            }
        }
    }

    /** A fit shows its factors only at its end, so this repeats it with fewer iterations, interpolating the log error. */
    private Run shortened(Recovery.Builder settings, Run whole) {
        Run before = new Run(0, 0, 0, 1);
        Run after = whole;
        while (after.error < Task.RECOVERED / CLOSE && after.iterations > before.iterations + 1) {
            double share =
                    Math.log(before.error * Math.sqrt(CLOSE) / Task.RECOVERED) / Math.log(before.error / after.error);
            int steps = (int) (share * (after.iterations - before.iterations));
            Run run = upTo(settings, Math.min(before.iterations + steps + 1, after.iterations - 1));
            if (run.arrived()) {
                after = run;
            } else if (run.iterations > before.iterations) {
                before = run;
            } else {
                break;
            }
        }
        for (int repeat = 0; repeat < REPEATS && after.arrived() && after.seconds < SHORT_SECONDS; repeat++) {
            Run again = upTo(settings, after.iterations);
            after = again.arrived() && again.seconds < after.seconds ? again : after;
        }
        return after;
    }

    private Run upTo(Recovery.Builder settings, int iterations) {
        return run(settings, iterations, (stage, iteration, objective) -> true);
    }

    private Run run(Recovery.Builder settings, int iterations, Progress watcher) {
        double start = cpuSeconds();
        double[] solving = {0};
        Fit fit = settings.maxIterations(iterations)
                .progress((stage, iteration, objective) -> {
                    solving[0] = cpuSeconds() - start;
                    return watcher.keepGoing(stage, iteration, objective) && solving[0] < limit;
                })
                .build()
                .fit(problem);
        return new Run(fit.iterations(), solving[0], cpuSeconds() - start, Task.error(truth, fit));
    }

    private static double cpuSeconds() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
    }
}
