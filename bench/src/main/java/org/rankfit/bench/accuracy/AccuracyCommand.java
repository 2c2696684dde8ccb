package org.rankfit.bench.accuracy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rankfit.Loss;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints each loss's error over the oracle's, for five problems under ten noises, as a Markdown table. */
@Command(name = "accuracy", description = "Each loss's error over that of an oracle that knows the noise.")
public final class AccuracyCommand implements Runnable {

    @Mixin
    private Seeds seeds = new Seeds();

    @Option(names = "--losses", split = ",", description = "The losses to compare (default: ${DEFAULT-VALUE}).")
    private List<String> losses = List.of("adaptive", "squared", "huber", "cauchy");

    private record Trial(double oracleError, List<Double> errors) {}

    @Override
    public void run() {
        System.out.println("| Problem | Noise | Oracle's error | " + String.join(" | ", losses) + " |");
        System.out.println("|---|---|" + "--:|".repeat(losses.size() + 1));
        List<double[]> cells = new ArrayList<>();
        for (Setting setting : Setting.ALL) {
            for (Noise noise : Noise.families()) {
                List<Trial> trials = seeds.inParallel()
                        .mapToObj(seed -> trial(setting.draw(noise, seed), noise))
                        .toList();
                double[] ratios = new double[losses.size()];
                Arrays.setAll(
                        ratios,
                        loss -> Trials.median(
                                trials.stream().mapToDouble(trial -> trial.errors.get(loss) / trial.oracleError)));
                cells.add(ratios);
                double oracle = Trials.median(trials.stream().mapToDouble(Trial::oracleError));
                print(
                        String.format(Locale.ROOT, "%s | %s | %.4f", setting, noise, oracle),
                        "%.2f",
                        loss -> ratios[loss]);
            }
        }
        print(
                "all | geometric mean | ",
                "%.3f",
                loss -> Trials.geometricMean(cells.stream().mapToDouble(cell -> cell[loss])));
        print(
                "all | worst | ",
                "%.2f",
                loss -> cells.stream().mapToDouble(cell -> cell[loss]).max().orElseThrow());
        for (Setting setting : Setting.ALL) {
            print(
                    setting + " | none: the worst error itself | ",
                    "%.0e",
                    loss -> seeds.inParallel()
                            .mapToDouble(seed -> error(setting.draw(Noise.NONE, seed), losses.get(loss)))
                            .max()
                            .orElseThrow());
        }
    }

    private Trial trial(Simulation simulation, Noise noise) {
        return new Trial(
                Oracle.error(simulation, noise),
                losses.stream().map(loss -> error(simulation, loss)).toList());
    }

    private static double error(Simulation simulation, String loss) {
        return Trials.error(simulation, Trials.plain().loss(Loss.named(loss)));
    }

    private void print(String heading, String format, IntToDoubleFunction ofLoss) {
        System.out.println(IntStream.range(0, losses.size())
                .mapToObj(loss -> String.format(Locale.ROOT, format, ofLoss.applyAsDouble(loss)))
                .collect(Collectors.joining(" | ", "| " + heading + " | ", " |")));
    }
}
