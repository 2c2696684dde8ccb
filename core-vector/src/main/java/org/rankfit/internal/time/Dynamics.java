package org.rankfit.internal.time;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;

/** The prior of a whole panel: loadings that split it into channels, and a process for each channel. */
public record Dynamics(Memory memory, Loadings loadings, List<Autoregression> processes) {

    /** Learns from a panel without gaps, starting from some directions for the components. */
    static Dynamics learn(double[][] panel, Memory memory, double[][] directions, Machine machine) {
        Loadings loadings = Loadings.learn(panel, directions, machine);
        double[][] channels = loadings.split(panel, machine.workers());
        int rank = loadings.rank();
        Regression regression = new Regression(memory, panel[0].length, machine);
        List<Autoregression> processes = new ArrayList<>(List.of(regression.learn(Arrays.copyOf(channels, rank))));
        processes.addAll(List.of(regression.learn(Arrays.copyOfRange(channels, rank, channels.length))));
        // The remainders are more than the directions that they span, and would count each of those too often.
        for (int channel = rank; channel < channels.length; channel++) {
            double[] variances = processes.get(channel).variances();
            double kept = loadings.kept(channel - rank);
            Arrays.setAll(variances, stage -> variances[stage] / kept);
        }
        return new Dynamics(memory, loadings, List.copyOf(processes));
    }

    /** Returns the prior's precision times a panel. */
    double[][] precisionTimes(double[][] panel, Workers workers) {
        return pull(panel, false, null, workers);
    }

    /** Returns the gradient of minus the log prior. With standard normal numbers for each channel, it is a draw's. */
    double[][] gradient(double[][] panel, double @Nullable [][] draws, Workers workers) {
        return pull(panel, true, draws, workers);
    }

    /** Returns a panel followed by its forecast, up to so many steps in all. */
    double[][] extend(double[][] panel, int steps, Workers workers) {
        double[][] channels = loadings.split(panel, workers);
        return loadings.join(
                Panels.map(channels.length, workers, c -> processes.get(c).extend(memory, channels[c], steps)),
                workers);
    }

    private double[][] pull(double[][] panel, boolean affine, double @Nullable [][] draws, Workers workers) {
        double[][] channels = loadings.split(panel, workers);
        workers.run(
                channels.length,
                c -> channels[c] = processes.get(c).pull(memory, channels[c], affine, draws == null ? null : draws[c]));
        return loadings.adjoint(channels, workers);
    }
}
