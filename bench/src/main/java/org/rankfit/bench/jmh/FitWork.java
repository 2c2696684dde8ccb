package org.rankfit.bench.jmh;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import org.rankfit.Backend;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.bench.race.Cells;
import org.rankfit.bench.race.Course;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.likelihood.KernelDensity;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.RealLikelihood;
import org.rankfit.internal.partitions.Draws;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.sweep.Observations;
import org.rankfit.internal.sweep.SweepCells;
import org.rankfit.internal.sweep.SweepEngine;
import org.rankfit.internal.sweep.SweepPartition;

/** Whole fits with no options, whose deviation is their error, and single sweeps of one. */
final class FitWork {

    private static final double OVERSAMPLING = 6;
    private static final double NOISE_LEVEL = 0.1;

    /** A table has two lanes for the offsets beside its components. */
    private static final int OFFSETS = 2;

    private FitWork() {}

    static Workload sensing(Case of) {
        Simulation simulation =
                Simulation.sensing(of.size(), of.size(), 3, false, OVERSAMPLING, Noise.STUDENT, NOISE_LEVEL, 1);
        return fit(of, simulation.problem(), fit -> simulation.relativeError(fit.leftFactor(), fit.rightFactor()));
    }

    static Workload completion(Case of) {
        Course course = Course.soft(of.size(), 1);
        return fit(of, course.train().problem(), course.test()::rmse);
    }

    /** Each call is the next sweep of one fit at a fixed rank, with all that is learned between two. It gives the loss. */
    static Workload sweep(Case of, int width) {
        Cells train = Course.soft(of.size(), 1).train();
        double mean = Arrays.stream(train.value()).average().orElseThrow();
        var cells = new org.rankfit.internal.operator.Cells(
                train.rows(), train.cols(), of.size(), k -> train.row()[k], k -> train.col()[k], k -> k);
        double[] values = cells.inOwnOrder(train.value());
        Likelihood likelihood = new RealLikelihood(new KernelDensity(0, OptionalDouble.empty()));
        SweepCells whole = SweepCells.whole(new Observations(cells, k -> values[k] - mean, null), likelihood, null);
        Machine machine = of.machine();
        SweepPartition partition = new SweepPartition(whole, Draws.inTurn(new SplittableRandom(1)), machine);
        SweepEngine engine = new SweepEngine(Partitions.of(partition), likelihood, OptionalInt.of(width - OFFSETS));
        double[] loss = new double[1];
        return new Workload(loss, () -> {
                    engine.run(new Budget(1, (stage, iteration, objective) -> true), OptionalDouble.empty());
                    loss[0] = engine.loss();
                })
                .releasing(machine.workers()::close);
    }

    private static Workload fit(Case of, Problem problem, ToDoubleFunction<Fit> errorOf) {
        Recovery recovery = Recovery.builder()
                .backend(Backend.named(of.backend()))
                .threads(of.threads())
                .build();
        Fit[] last = new Fit[1];
        double[] error = new double[1];
        return new Workload(error, () -> last[0] = recovery.fit(problem))
                .collecting(() -> error[0] = errorOf.applyAsDouble(last[0]))
                .checkedBy(() -> error[0]);
    }
}
