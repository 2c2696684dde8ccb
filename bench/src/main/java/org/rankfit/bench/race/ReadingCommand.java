package org.rankfit.bench.race;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times the reading of triplets against numpy.loadtxt, each reader and file in a process of its own. */
@Command(name = "reading", description = "Time the reading of 10^6 and 10^7 triplets, against numpy.loadtxt.")
public final class ReadingCommand implements Callable<Integer> {
    private static final int GROWTH = 10;

    /** The larger file is meant to take at most this many times as long. */
    private static final double GROWTH_TARGET = 12;

    private static final int READS = 3;
    private static final int CELLS_IN_A_ROW = 100;

    /** The columns of a row's cells lie one in each block of so many, so that no cell repeats. */
    private static final int BLOCK = 200;

    /** Takes the file and the number of reads, and prints as {@link Reads} does. */
    private static final String LOADTXT = """
            import sys, time, numpy
            for _ in range(int(sys.argv[2])):
                started = time.perf_counter()
                table = numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
                print(time.perf_counter() - started)
            print(table[:, 2].sum())
            """;

    @Option(names = "--triplets", description = "The smaller file's lines (default: ${DEFAULT-VALUE}).")
    private int triplets = 1_000_000;

    @Option(names = "--python", description = "A Python that has NumPy (default: ${DEFAULT-VALUE}).")
    private String python = "python3";

    /** The seconds of a process's first read and of its quickest, and the sum of the values that it read. */
    private record Times(double first, double best, double sum) {
        static Times of(Path file, List<String> program) throws IOException, InterruptedException {
            List<String> command = Stream.concat(program.stream(), Stream.of(file.toString(), "" + READS))
                    .toList();
            double[] printed = Child.run(command)
                    .output()
                    .lines()
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            return new Times(printed[0], Arrays.stream(printed, 0, READS).min().orElseThrow(), printed[READS]);
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.out.println("| Values | Triplets | First read, s | Best read, s | numpy.loadtxt, s |");
        System.out.println("|---|--:|--:|--:|--:|");
        List<String> verdicts = new ArrayList<>();
        verdicts.addAll(race("ratings", random -> random.nextInt(1, 11) / 2.0));
        verdicts.addAll(race("17 digits", SplittableRandom::nextGaussian));
        System.out.println();
        verdicts.forEach(System.out::println);
        return 0;
    }

    private List<String> race(String values, ToDoubleFunction<SplittableRandom> value)
            throws IOException, InterruptedException {
        Path file = Files.createTempFile("rankfit-reading", ".csv");
        try {
            write(file, triplets, value);
            Times small = time(file, values, triplets).get(0);
            write(file, GROWTH * triplets, value);
            List<Times> large = time(file, values, GROWTH * triplets);
            Times ours = large.get(0);
            return List.of(
                    verdict(values + ", larger over smaller, first reads", ours.first / small.first, GROWTH_TARGET),
                    verdict(values + ", larger over smaller, best reads", ours.best / small.best, GROWTH_TARGET),
                    verdict(values + ", larger, our first read over NumPy's best", ours.first / large.get(1).best, 1));
        } finally {
            Files.delete(file);
        }
    }

    /** Returns our times, then NumPy's. */
    private List<Times> time(Path file, String values, int count) throws IOException, InterruptedException {
        // The collector is the launcher's.
        Times ours = Times.of(file, Child.java(List.of("-XX:+UseSerialGC"), Reads.class));
        Times numpy = Times.of(file, List.of(python, "-c", LOADTXT));
        if (!(Math.abs(ours.sum - numpy.sum) <= 1e-12 * count)) {
            throw new IllegalStateException("our values sum to " + ours.sum + ", and NumPy's to " + numpy.sum);
        }
        System.out.printf(
                Locale.ROOT, "| %s | %,d | %.2f | %.2f | %.2f |%n", values, count, ours.first, ours.best, numpy.best);
        return List.of(ours, numpy);
    }

    private static String verdict(String what, double ratio, double target) {
        return String.format(
                Locale.ROOT, "%s: %.2f (target %.0f, %s)", what, ratio, target, ratio <= target ? "met" : "MISSED");
    }

    private static void write(Path file, int count, ToDoubleFunction<SplittableRandom> value) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        // Printing a double is slower than reading it, so the values are drawn from a stock.
        String[] stock = new String[1 << 16];
        Arrays.setAll(stock, i -> Double.toString(value.applyAsDouble(random)));
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("row,col,value\n");
            for (int cell = 0; cell < count; cell++) {
                int col = cell % CELLS_IN_A_ROW * BLOCK + random.nextInt(BLOCK);
                out.write(cell / CELLS_IN_A_ROW + "," + col + "," + stock[random.nextInt(stock.length)] + "\n");
            }
        }
    }

    /** The child's program. */
    public static final class Reads {
        private Reads() {}

        /** Takes the file and the number of reads; prints the seconds of each, then the sum of the values. */
        public static void main(String[] arguments) {
            double sum = 0;
            for (int read = 0; read < Integer.parseInt(arguments[1]); read++) {
                long started = System.nanoTime();
                Measurements cells = Readers.measurements(Path.of(arguments[0]), ReadOptions.defaults());
                System.out.println((System.nanoTime() - started) / 1e9);
                sum = Arrays.stream(cells.values()).sum();
            }
            System.out.println(sum);
        }
    }
}
