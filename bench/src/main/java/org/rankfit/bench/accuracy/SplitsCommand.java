package org.rankfit.bench.accuracy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Fits each training file of a folder with no options, and prints its errors on the test file as a Markdown table. */
@Command(
        name = "splits",
        description = {
            "Held-out errors of the default fit, on a folder of splits.",
            "Each split is a folder with test.csv and any number of train*.csv, all row,col,value. Where it also lists"
                    + " the corrupted cells of train-spikes.csv in spiked-cells.csv, the outliers are scored too."
        })
public final class SplitsCommand implements Callable<Integer> {

    private static final double LEVEL = 0.9;
    private static final ReadOptions TRIPLETS = ReadOptions.defaults().withLayout("triplets");

    @Parameters(paramLabel = "FOLDER", description = "One split, or a folder of them.")
    private Path folder;

    @Option(names = "--transposed", description = "Swap rows and columns.")
    private boolean transposed;

    @Option(names = "--only", paramLabel = "TEXT", description = "Only the training files whose path holds this.")
    private String only = "";

    @Option(names = "--loss", description = "Fix the loss (default: ${DEFAULT-VALUE}).")
    private String loss = "auto";

    @Option(names = "--seed", description = "The fit's seed (default: ${DEFAULT-VALUE}).")
    private long seed;

    private record Cell(String row, String col) {}

    @Override
    public Integer call() throws IOException {
        List<Path> files;
        try (Stream<Path> found = Files.find(folder, 2, (file, attributes) -> isTraining(file))) {
            files = found.sorted().toList();
        }
        if (files.isEmpty()) {
            System.err.println(folder + " holds no train*.csv beside a test.csv.");
            return ExitCode.USAGE;
        }
        System.out.println(
                "| Data | MAE | RMSE | Log-loss | 90% intervals cover | Outliers | Precision, recall | Rank | Model | Loss | Seconds |");
        System.out.println("|---|--:|--:|--:|--:|--:|--:|--:|---|---|--:|");
        files.forEach(file -> System.out.println("| " + String.join(" | ", row(file)) + " |"));
        return ExitCode.OK;
    }

    private boolean isTraining(Path file) {
        return String.valueOf(file.getFileName()).matches("train.*\\.csv")
                && Files.exists(file.resolveSibling("test.csv"))
                && file.toString().contains(only);
    }

    private List<String> row(Path file) {
        Problem problem = problem(Readers.measurements(file, TRIPLETS));
        long started = System.nanoTime();
        Fit fit = Recovery.builder().loss(Loss.named(loss)).seed(seed).build().fit(problem);
        double seconds = (System.nanoTime() - started) / 1e9;

        Measurements test = Readers.measurements(file.resolveSibling("test.csv"), TRIPLETS);
        List<Cell> cells = cells(test);
        boolean binary = fit.loss().equals("logistic");
        double[] errors = new double[cells.size()];
        Arrays.setAll(
                errors,
                i -> Math.abs((binary ? Math.max(test.values()[i], 0) : test.values()[i])
                        - fit.predict(cells.get(i).row, cells.get(i).col)));
        IntToDoubleFunction covered =
                i -> fit.interval(cells.get(i).row, cells.get(i).col, LEVEL).contains(test.values()[i]) ? 100 : 0;
        return List.of(
                folder.relativize(file).toString(),
                format("%.4g", mean(errors.length, i -> errors[i])),
                format("%.4g", Math.sqrt(mean(errors.length, i -> errors[i] * errors[i]))),
                binary ? format("%.4f", mean(errors.length, i -> -Math.log1p(-errors[i]))) : "",
                binary ? "" : format("%.1f%%", mean(errors.length, covered)),
                format("%.2f%%", 100.0 * fit.outliers().size() / fit.measurements()),
                detection(file, fit),
                Integer.toString(fit.rank()),
                fit.choices().stream()
                        .filter(choice -> choice.name().equals("model"))
                        .findFirst()
                        .orElseThrow()
                        .used(),
                fit.loss(),
                format("%.1f", seconds));
    }

    private String detection(Path file, Fit fit) {
        Path list = file.resolveSibling("spiked-cells.csv");
        if (!file.endsWith("train-spikes.csv") || !Files.exists(list)) {
            return "";
        }
        Set<Cell> spiked = new HashSet<>(cells(Readers.measurements(list, TRIPLETS)));
        double found = (double) fit.outliers().stream()
                .filter(outlier -> spiked.contains(new Cell(
                        fit.rowLabels().get(outlier.row()), fit.colLabels().get(outlier.col()))))
                .count();
        return format("%.3f", found / Math.max(fit.outliers().size(), 1)) + ", "
                + format("%.3f", found / spiked.size());
    }

    private Problem problem(Measurements data) {
        return transposed
                ? Problem.completion(data.cols(), data.rows(), data.colIndex(), data.rowIndex(), data.values())
                        .withLabels(data.colLabels(), data.rowLabels())
                : Problem.completion(data.rows(), data.cols(), data.rowIndex(), data.colIndex(), data.values())
                        .withLabels(data.rowLabels(), data.colLabels());
    }

    private List<Cell> cells(Measurements data) {
        return IntStream.range(0, data.count())
                .mapToObj(i -> new Cell(
                        data.rowLabels().get(data.rowIndex()[i]),
                        data.colLabels().get(data.colIndex()[i])))
                .map(cell -> transposed ? new Cell(/* row= */ cell.col, /* col= */ cell.row) : cell)
                .toList();
    }

    private static double mean(int count, IntToDoubleFunction value) {
        return IntStream.range(0, count).mapToDouble(value).average().orElseThrow();
    }

    private static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
