package org.rankfit.bench.race;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.rankfit.Fit;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints the processor time and memory that a cell takes as one matrix fills, each fit in a JVM of its own. */
@Command(
        name = "scale",
        description = "Time and memory for each cell of a fit with no options, up to 10^8 cells in a fixed heap.",
        footer = "Memory is the peak resident size of the process, with the JVM and the caller's copy of the cells.")
public final class ScaleCommand implements Callable<Integer> {

    private static final int RANK = 10;
    private static final double NOISE_LEVEL = 0.1;

    /** The launcher's collector, which leaves nearly all of the heap to a fit's few large arrays. */
    private static final List<String> FLAGS =
            List.of("--add-modules=jdk.incubator.vector", "-XX:+UseSerialGC", "-Xmn16m");

    @Option(names = "--cells", split = ",", description = "The numbers of cells (default: ${DEFAULT-VALUE}).")
    private List<Integer> counts = List.of(10_000_000, 100_000_000);

    @Option(names = "--size", description = "The rows, and the columns (default: ${DEFAULT-VALUE}).")
    private int size = 50_000;

    @Option(names = "--noise", description = "The noise, as in rankfit simulate (default: ${DEFAULT-VALUE}).")
    private String noise = "outliers";

    @Option(names = "--heap", description = "The heap's limit (default: ${DEFAULT-VALUE}).")
    private String heap = "6g";

    @Option(names = "--threads", description = "The fit's threads (default: ${DEFAULT-VALUE}).")
    private int threads = 1;

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.out.println(
                "| Cells | Rank | Iterations | Error | Seconds | Processor seconds | ns a cell | Over the first "
                        + "| Peak MB | Bytes a cell |");
        System.out.println("|" + "--:|".repeat(10));
        List<Double> paces = new ArrayList<>();
        for (int count : counts) {
            Child child = fitInOwnJvm(count);
            double[] figures = Stream.of(child.output().strip().split(" "))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            double pace = figures[4] * 1e9 / count;
            paces.add(pace);
            System.out.printf(
                    Locale.ROOT,
                    "| %,d | %.0f | %.0f | %.4f | %.1f | %.1f | %.0f | %.2f | %d | %.0f |%n",
                    count,
                    figures[0],
                    figures[1],
                    figures[2],
                    figures[3],
                    figures[4],
                    pace,
                    pace / paces.get(0),
                    child.peakMegabytes(),
                    child.peakMegabytes() * 0x1p20 / count);
        }
        return 0;
    }

    private Child fitInOwnJvm(int count) throws IOException, InterruptedException {
        List<String> flags = new ArrayList<>(FLAGS);
        flags.add("-Xmx" + heap);
        return Child.run(Child.java(flags, OneFit.class, size, count, noise, threads));
    }

    /** The child's program. The simulation keeps its own copy of the cells throughout, as a caller would. */
    public static final class OneFit {

        private OneFit() {}

        /** Takes the size, the cells, the noise and the threads; prints rank, iterations, error and both times. */
        public static void main(String[] arguments) {
            int size = Integer.parseInt(arguments[0]);
            double oversampling = Integer.parseInt(arguments[1]) / (RANK * (2.0 * size - RANK));
            Simulation simulation =
                    Simulation.completion(size, size, RANK, oversampling, Noise.named(arguments[2]), NOISE_LEVEL, 1);
            Recovery recovery =
                    Recovery.builder().threads(Integer.parseInt(arguments[3])).build();
            double usedBefore = processorSeconds();
            long started = System.nanoTime();
            Fit fit = recovery.fit(simulation.problem());
            double seconds = (System.nanoTime() - started) / 1e9;
            double used = processorSeconds() - usedBefore;
            System.out.println(fit.rank() + " " + fit.iterations() + " "
                    + simulation.relativeError(fit.leftFactor(), fit.rightFactor()) + " " + seconds + " " + used);
        }

        /** That of the whole process, with its compiler and collector. Other work on the machine changes it less. */
        private static double processorSeconds() {
            return ProcessHandle.current()
                            .info()
                            .totalCpuDuration()
                            .orElseThrow()
                            .toNanos()
                    / 1e9;
        }
    }
}
