package org.rankfit.tests.objective;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.rankfit.Backend;
import org.rankfit.internal.gauss.LogDensity;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.CauchyLoss;
import org.rankfit.internal.loss.CombinedLoss;
import org.rankfit.internal.loss.CovarianceLoss;
import org.rankfit.internal.loss.ExponentialLoss;
import org.rankfit.internal.loss.HuberLoss;
import org.rankfit.internal.loss.KernelTerm;
import org.rankfit.internal.loss.LogisticLoss;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.loss.PinnedOffset;
import org.rankfit.internal.loss.PoissonLoss;
import org.rankfit.internal.loss.ProbitLoss;
import org.rankfit.internal.loss.SmoothedL1Loss;
import org.rankfit.internal.loss.SquaredLoss;
import org.rankfit.internal.loss.UsersLoss;
import org.rankfit.internal.loss.WarpedKernelTerm;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Design;
import org.rankfit.internal.operator.RankOneSensing;
import org.rankfit.internal.operator.Sensing;
import org.rankfit.spi.LossFunction;

/** Small losses and designs of every kind. */
final class Parts {

    static final int SIZE = 6;
    static final int MEASUREMENTS = 30;

    private Parts() {}

    static Stream<Machine> machines() {
        return Backend.all().stream().filter(Backend::isUsable).map(backend -> Machine.serial(backend.kernels()));
    }

    static Stream<Named<LossTerm>> losses(Machine machine) {
        LossFunction logCosh = (residuals, gradient) -> {
            Arrays.setAll(gradient, i -> (i + 1) * Math.tanh(residuals[i] - 0.3));
            return IntStream.range(0, residuals.length)
                    .mapToDouble(i -> (i + 1) * Math.log(Math.cosh(residuals[i] - 0.3)))
                    .sum();
        };
        WarpedKernelTerm warped = new WarpedKernelTerm(machine, density(machine, 5));
        warped.setKnee(1.2);
        double[] signedWeights = new Random(8).doubles(MEASUREMENTS, -2, 2).toArray();
        double[] counts =
                new Random(9).ints(MEASUREMENTS, 0, 6).asDoubleStream().toArray();
        return Stream.<Named<LossTerm>>of(
                        Named.of("logistic", new LogisticLoss(machine, signedWeights)),
                        Named.of("probit", new ProbitLoss(machine, signedWeights, 0.7)),
                        Named.of("poisson", new PoissonLoss(machine, counts, i -> 1 + i % 3)),
                        Named.of("covariance", new PinnedOffset(machine, new CovarianceLoss(machine, 1.5), 0.5)),
                        Named.of(
                                "exponential",
                                new PinnedOffset(machine, new ExponentialLoss(machine, MEASUREMENTS, 0.8, 1e-13), 0.5)),
                        Named.of("combined", new CombinedLoss(machine, 0.2, 0.8, new KernelTerm(density(machine, 0)))),
                        Named.of("squared", new SquaredLoss(machine)),
                        Named.of("huber", new HuberLoss(machine, 0.9)),
                        Named.of("cauchy", new CauchyLoss(machine, 0.7)),
                        Named.of("l1", new SmoothedL1Loss(machine, 0.3)),
                        Named.of("kernel", new PinnedOffset(machine, new KernelTerm(density(machine, 0)), 0.25)),
                        Named.of("adaptive", new PinnedOffset(machine, warped, 0.4)),
                        Named.of("custom", new UsersLoss(logCosh, i -> MEASUREMENTS - 1 - i, MEASUREMENTS, 0.25)))
                .map(loss ->
                        Named.of(loss.getName() + " on " + machine.kernels().name(), loss.getPayload()));
    }

    static Stream<Named<Design>> designs(int rows, int cols, int measurements) {
        Random random = new Random(3);
        int[] rowIndex = random.ints(measurements, 0, rows).toArray();
        int[] colIndex = random.ints(measurements, 0, cols).toArray();
        double[][] matrices = vectors(measurements, rows * cols, random);
        return Stream.of(
                Named.of("cells", new Cells(rows, cols, measurements, i -> rowIndex[i], i -> colIndex[i], i -> i)),
                Named.of(
                        "rank-one sensing",
                        new RankOneSensing(vectors(measurements, rows, random), vectors(measurements, cols, random))),
                Named.of("sensing", Sensing.of(rows, cols, matrices)));
    }

    private static double[][] vectors(int count, int length, Random random) {
        return Stream.generate(() -> Derivatives.gaussians(length, random))
                .limit(count)
                .toArray(double[][]::new);
    }

    private static LogDensity density(Machine machine, double floor) {
        return LogDensity.fastest(machine, 0.8, floor, 1e-13);
    }
}
