package org.rankfit.bench.accuracy;

import java.util.stream.DoubleStream;
import org.rankfit.Fit;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Simulation;

/** What the accuracy benchmarks share. */
final class Trials {

    private Trials() {}

    /** Trials run side by side, so each takes one thread. */
    static Recovery.Builder plain() {
        return Recovery.builder().rank(Setting.RANK).plain(true).threads(1);
    }

    static double error(Simulation simulation, Recovery.Builder recovery) {
        Fit fit = recovery.build().fit(simulation.problem());
        return simulation.relativeError(fit.leftFactor(), fit.rightFactor());
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    static double geometricMean(DoubleStream values) {
        return Math.exp(values.map(Math::log).average().orElseThrow());
    }
}
