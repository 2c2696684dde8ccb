package org.rankfit.bench.accuracy;

import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Start;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** The fit of someone who starts at the truth and maximises the true likelihood, under the same ridge as the rest. */
final class Oracle {

    /** An outlier adds so many deviations of the clean measurements, times a standard normal. */
    private static final double GROSS_DEVIATIONS = 10;

    private Oracle() {}

    static double error(Simulation simulation, Noise noise) {
        double[][] truth = IntStream.range(0, simulation.leftFactor().length)
                .mapToObj(simulation::trueRow)
                .toArray(double[][]::new);
        Fit exact = Trials.plain().loss(Loss.squared()).ridge(0).build().fit(Problem.table(truth));
        return TrueDensity.of(noise, GROSS_DEVIATIONS * simulation.cleanDeviation() / simulation.sigma()).stream()
                .map(density -> Trials.plain()
                        .loss(Loss.of(new Likelihood(density, simulation.sigma())))
                        .start(Start.from(exact)))
                .mapToDouble(recovery -> Trials.error(simulation, recovery))
                .min()
                .orElseThrow();
    }
}
