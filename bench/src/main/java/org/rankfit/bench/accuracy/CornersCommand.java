package org.rankfit.bench.accuracy;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints each loss's error on problems where learning one noise density for all cells is at a disadvantage. */
@Command(name = "corners", description = "Errors where a learned noise density has least to go on.")
public final class CornersCommand implements Runnable {

    private static final double NOISE_LEVEL = 0.1;
    private static final List<String> LOSSES = List.of("adaptive", "squared", "huber", "cauchy");

    @Option(
            names = "--seeds",
            description = "Problems drawn for each row, whose median counts (default: ${DEFAULT-VALUE}).")
    private int seeds = 15;

    @Override
    public void run() {
        System.out.println("| Problem | " + String.join(" | ", LOSSES) + " |");
        System.out.println("|---|" + "--:|".repeat(LOSSES.size()));
        print(
                "76 Gaussian measurements of 10 × 10, rank 2",
                seed -> Simulation.sensing(10, 10, 2, true, 4, Noise.named("gaussian"), NOISE_LEVEL, seed),
                Simulation::problem);
        print(
                "Completion at 10p, with a log-normal noise scale for each row",
                seed -> Simulation.completion(300, 300, Setting.RANK, 10, Noise.NONE, NOISE_LEVEL, seed),
                CornersCommand::withUnevenNoise);
    }

    private void print(String title, LongFunction<Simulation> draw, Function<Simulation, Problem> problem) {
        List<Simulation> simulations =
                LongStream.rangeClosed(1, seeds).mapToObj(draw).toList();
        System.out.println(LOSSES.stream()
                .map(loss -> Trials.median(simulations.stream()
                        .mapToDouble(simulation -> error(simulation, problem.apply(simulation), loss))))
                .map(error -> String.format(Locale.ROOT, "%.4f", error))
                .collect(Collectors.joining(" | ", "| " + title + " | ", " |")));
    }

    private static double error(Simulation simulation, Problem problem, String loss) {
        Fit fit = Trials.plain()
                .rank(simulation.leftFactor()[0].length)
                .loss(Loss.named(loss))
                .build()
                .fit(problem);
        return simulation.relativeError(fit.leftFactor(), fit.rightFactor());
    }

    private static Problem withUnevenNoise(Simulation clean) {
        double[] values = clean.values().clone();
        int[] rowIndex = clean.rowIndex();
        int rows = clean.leftFactor().length;
        Random random = new Random(Arrays.hashCode(rowIndex));
        double[] scales = new double[rows];
        Arrays.setAll(scales, row -> NOISE_LEVEL * clean.cleanDeviation() * Math.exp(random.nextGaussian()));
        Arrays.setAll(values, i -> values[i] + scales[rowIndex[i]] * random.nextGaussian());
        return Problem.completion(rows, clean.rightFactor().length, rowIndex, clean.colIndex(), values);
    }
}
