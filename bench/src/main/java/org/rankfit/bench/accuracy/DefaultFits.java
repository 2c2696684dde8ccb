package org.rankfit.bench.accuracy;

import java.util.List;
import java.util.stream.Collectors;
import org.rankfit.Fit;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** Fits with no options of one problem under one noise, a fit for each seed, each beside the oracle's. */
record DefaultFits(Setting setting, Noise noise, List<Trial> trials) {

    /** The ratio is that of the predictions' error to the oracle's. */
    record Trial(int rank, String loss, double ratio) {}

    /** Runs each setting under each of the ten noises. */
    static List<DefaultFits> of(List<Setting> settings, List<Long> seeds) {
        return settings.stream()
                .flatMap(setting -> Noise.families().stream().map(noise -> of(setting, noise, seeds)))
                .toList();
    }

    /** The geometric mean, so that half the oracle's error offsets twice it. */
    static double meanRatio(List<DefaultFits> all) {
        return Trials.geometricMean(all.stream().mapToDouble(DefaultFits::ratio));
    }

    static double worstRatio(List<DefaultFits> all) {
        return all.stream().mapToDouble(DefaultFits::ratio).max().orElseThrow();
    }

    /** The median over the seeds. */
    double ratio() {
        return Trials.median(trials.stream().mapToDouble(Trial::ratio));
    }

    String ranks() {
        return trials.stream().map(trial -> Integer.toString(trial.rank)).collect(Collectors.joining(" "));
    }

    String losses() {
        return trials.stream().map(Trial::loss).distinct().collect(Collectors.joining(", "));
    }

    private static DefaultFits of(Setting setting, Noise noise, List<Long> seeds) {
        return new DefaultFits(
                setting,
                noise,
                seeds.parallelStream()
                        .map(seed -> trial(setting.draw(noise, seed), noise))
                        .toList());
    }

    private static Trial trial(Simulation simulation, Noise noise) {
        Fit fit = Recovery.builder().threads(1).build().fit(simulation.problem());
        return new Trial(fit.rank(), fit.loss(), Trials.error(simulation, fit) / Oracle.error(simulation, noise));
    }
}
