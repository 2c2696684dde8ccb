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
        return error(simulation, recovery.build().fit(simulation.problem()));
    }

    /** Returns ‖predictions − M‖ / ‖M‖ over all cells, so that offsets, links and limits count. */
    static double error(Simulation simulation, Fit fit) {
        double errors = 0;
        double squares = 0;
        for (int row = 0; row < fit.rows(); row++) {
            double[] truth = simulation.trueRow(row);
            double[] predictions = fit.predictRow(row);
            for (int col = 0; col < truth.length; col++) {
                errors += Math.pow(predictions[col] - truth[col], 2);
                squares += truth[col] * truth[col];
            }
        }
        return Math.sqrt(errors / squares);
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    static double geometricMean(DoubleStream values) {
        return Math.exp(values.map(Math::log).average().orElseThrow());
    }
}
