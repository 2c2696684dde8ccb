package org.rankfit.bench.accuracy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.rankfit.Fit;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints how often the default fit finds the true rank, and its error over the oracle's, as a Markdown table. */
@Command(name = "auto", description = "The default fit's rank and error, beside an oracle that knows rank and noise.")
public final class AutoCommand implements Runnable {

    @Mixin
    private Seeds seeds = new Seeds();

    @Option(names = "--oversampling", description = "Measurements for each unknown (default: ${DEFAULT-VALUE}).")
    private int oversampling = 10;

    private record Trial(int rank, String loss, double ratio) {}

    @Override
    public void run() {
        System.out.println("| Problem | Noise | Ranks | Losses | Error over the oracle's |");
        System.out.println("|---|---|---|---|--:|");
        List<Trial> all = new ArrayList<>();
        List<Double> medians = new ArrayList<>();
        for (Setting setting : List.of(new Setting(true, oversampling), new Setting(false, oversampling))) {
            for (Noise noise : Noise.families()) {
                List<Trial> trials = seeds.inParallel()
                        .mapToObj(seed -> trial(setting.draw(noise, seed), noise))
                        .toList();
                double median = Trials.median(trials.stream().mapToDouble(Trial::ratio));
                all.addAll(trials);
                medians.add(median);
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %s | %s | %s | %.2f |%n",
                        setting,
                        noise,
                        trials.stream()
                                .map(trial -> Integer.toString(trial.rank))
                                .collect(Collectors.joining(" ")),
                        trials.stream().map(Trial::loss).distinct().collect(Collectors.joining(", ")),
                        median);
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%nRank %d in %d of %d fits. Error over the oracle's: geometric mean %.3f, worst %.2f.%n",
                Setting.RANK,
                all.stream().filter(trial -> trial.rank == Setting.RANK).count(),
                all.size(),
                Trials.geometricMean(medians.stream().mapToDouble(ratio -> ratio)),
                Collections.max(medians));
    }

    private static Trial trial(Simulation simulation, Noise noise) {
        Fit fit = Recovery.builder().threads(1).build().fit(simulation.problem());
        double error = simulation.relativeError(fit.leftFactor(), fit.rightFactor());
        return new Trial(fit.rank(), fit.loss(), error / Oracle.error(simulation, noise));
    }
}
