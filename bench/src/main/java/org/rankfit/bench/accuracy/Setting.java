package org.rankfit.bench.accuracy;

import java.util.List;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** One of the five test problems, all of rank 5 and with a noise scale of a tenth of the measurements' deviation. */
record Setting(boolean sensing, int oversampling) {

    static final int RANK = 5;

    static final List<Setting> ALL = List.of(
            new Setting(true, 10),
            new Setting(true, 4),
            new Setting(false, 20),
            new Setting(false, 10),
            new Setting(false, 4));

    static final List<Setting> SENSING = ALL.stream().filter(Setting::sensing).toList();
    static final List<Setting> COMPLETION =
            ALL.stream().filter(setting -> !setting.sensing).toList();

    private static final int SENSING_SIZE = 40;
    private static final int COMPLETION_SIZE = 300;
    private static final double NOISE_LEVEL = 0.1;

    Simulation draw(Noise noise, long seed) {
        return sensing
                ? Simulation.sensing(SENSING_SIZE, SENSING_SIZE, RANK, true, oversampling, noise, NOISE_LEVEL, seed)
                : Simulation.completion(COMPLETION_SIZE, COMPLETION_SIZE, RANK, oversampling, noise, NOISE_LEVEL, seed);
    }

    @Override
    public String toString() {
        return (sensing ? "sensing " : "completion ") + oversampling + "p";
    }
}
