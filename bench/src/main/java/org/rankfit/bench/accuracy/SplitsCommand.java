package org.rankfit.bench.accuracy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.rankfit.Choice;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.bench.accuracy.LabelledCells.Cell;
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

    @Parameters(paramLabel = "FOLDER", description = "One split, or a folder of them.")
    private Path folder;

    @Option(names = "--transposed", description = "Swap rows and columns.")
    private boolean transposed;

    @Option(names = "--only", paramLabel = "TEXT", description = "Only the training files whose path holds this.")
    private String only = "";

    @Option(
            names = "--losses",
            split = ",",
            description =
                    "The losses to compare (default: ${DEFAULT-VALUE}). In the sweep, auto learns the noise's density,"
                            + " squared is a Gaussian likelihood, and cauchy a Student-t one.")
    private List<String> losses = List.of("auto");

    @Option(names = "--seed", description = "The fit's seed (default: ${DEFAULT-VALUE}).")
    private long seed;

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
                "| Data | Loss asked | MAE | RMSE | Log-loss | 90% intervals cover | Outliers | Precision, recall "
                        + "| Rank | Model | Loss used | Seconds |");
        System.out.println("|---|---|--:|--:|--:|--:|--:|--:|--:|---|---|--:|");
        for (Path file : files) {
            losses.forEach(loss -> System.out.println("| " + String.join(" | ", row(file, loss)) + " |"));
        }
        return ExitCode.OK;
    }

    private boolean isTraining(Path file) {
        return String.valueOf(file.getFileName()).matches("train.*\\.csv")
                && Files.exists(file.resolveSibling("test.csv"))
                && file.toString().contains(only);
    }

    private List<String> row(Path file, String loss) {
        Problem problem = LabelledCells.read(file, transposed).problem();
        long started = System.nanoTime();
        Fit fit = Recovery.builder().loss(Loss.named(loss)).seed(seed).build().fit(problem);
        double seconds = (System.nanoTime() - started) / 1e9;

        HeldOut test = new HeldOut(fit, LabelledCells.read(file.resolveSibling("test.csv"), transposed));
        return List.of(
                folder.relativize(file).toString(),
                loss,
                format("%.4g", test.mae()),
                format("%.4g", test.rmse()),
                test.isBinary() ? format("%.4f", test.logLoss()) : "",
                test.isBinary() ? "" : format("%.1f%%", 100 * test.coverage(LEVEL)),
                format("%.2f%%", 100.0 * fit.outliers().size() / fit.measurements()),
                detection(file, fit),
                Integer.toString(fit.rank()),
                fit.choices().stream()
                        .filter(choice -> choice.name().equals("model"))
                        .map(Choice::used)
                        .findFirst()
                        .orElse(""),
                fit.loss(),
                format("%.1f", seconds));
    }

    private String detection(Path file, Fit fit) {
        Path list = file.resolveSibling("spiked-cells.csv");
        if (!file.endsWith("train-spikes.csv") || !Files.exists(list)) {
            return "";
        }
        Set<Cell> spiked = new HashSet<>(LabelledCells.read(list, transposed).cells());
        double found = (double) fit.outliers().stream()
                .filter(outlier -> spiked.contains(new Cell(
                        fit.rowLabels().get(outlier.row()), fit.colLabels().get(outlier.col()))))
                .count();
        return format("%.3f", found / Math.max(fit.outliers().size(), 1)) + ", "
                + format("%.3f", found / spiked.size());
    }

    private static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
