package org.rankfit.spark.command;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.rankfit.Choice;
import org.rankfit.Trial;
import org.rankfit.spark.Rankfit;
import org.rankfit.spark.RankfitModel;
import org.rankfit.spark.RankfitSummary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code rankfit fit} for triplets that only a cluster can hold. */
@Command(name = "fit", sortOptions = false, description = "Fits ratings or clicks, with nothing to tune.")
final class FitCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "DATA",
            description = "Triplets in CSV or Parquet: a file or a folder that Spark can reach.")
    private String data;

    @Option(names = "--test", paramLabel = "FILE", description = "Held-out triplets to score the fit on.")
    private @Nullable String test;

    @Option(
            names = "--columns",
            paramLabel = "NAME",
            split = ",",
            description = "The row id's, the column id's and the value's columns, by name or number.")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--implicit", description = "The cells are clicks, and absent ones weak negatives.")
    private boolean implicit;

    @Option(names = "--rank", paramLabel = "K", description = "The number of components; found by default.")
    private @Nullable Integer rank;

    @Option(names = "--max-iterations", paramLabel = "N", description = "The most sweeps.")
    private @Nullable Integer sweeps;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the random start.")
    private long seed;

    @Option(names = "--blocks", paramLabel = "N", description = "The most blocks of rows; chosen by default.")
    private @Nullable Integer blocks;

    @Option(names = "--model", paramLabel = "OUT.npz", description = "Saves the ordinary model file on this machine.")
    private @Nullable Path modelFile;

    @Option(
            names = "--save",
            paramLabel = "FOLDER",
            description = "Saves the model as Spark ML does, with its factors and outliers in Parquet.")
    private @Nullable String folder;

    @Option(names = "--json", description = "Prints the summary as JSON.")
    private boolean json;

    @Mixin
    private SessionOptions sessionOptions;

    /** The methods of a choice that give its keys in JSON. */
    private interface ChoiceKeys {
        @JsonProperty
        String name();

        @JsonProperty
        String asked();

        @JsonProperty
        String used();

        @JsonProperty
        String reason();
    }

    private interface TrialKeys {
        @JsonProperty
        String model();

        @JsonProperty
        int rank();

        @JsonProperty
        double error();
    }

    @Override
    public Integer call() throws IOException {
        Rankfit estimator = estimator();
        checkModelFile();
        try (SessionOptions.Session session = sessionOptions.open()) {
            SparkSession spark = session.spark();
            checkFolder(spark);
            long start = System.nanoTime();
            Triplets triplets = Triplets.read(spark, data, columns, implicit);
            Triplets held = test == null ? null : Triplets.read(spark, test, columns, implicit);
            long opened = System.nanoTime();
            RankfitModel model = estimator.fit(triplets.frame());
            Map<String, Double> seconds =
                    Map.of("read", (opened - start) / 1e9, "fit", (System.nanoTime() - opened) / 1e9);
            // The model is safe before anything else can fail.
            if (folder != null) {
                model.save(folder);
            }
            if (modelFile != null) {
                model.toFit().save(modelFile);
            }
            RankfitSummary summary = model.summary();
            Map<String, Object> scores = held == null
                    ? Map.of()
                    : implicit
                            ? Scores.ofClicks(model, held.frame(), triplets.frame())
                            : Scores.ofRatings(
                                    model, held.frame(), summary.loss().equals("logistic"));
            PrintWriter out = spec.commandLine().getOut();
            out.println(json ? json(summary, triplets, seconds, scores) : text(summary, triplets, scores));
            summary.warnings().forEach(warning -> spec.commandLine().getErr().println("Warning: " + warning));
        }
        return 0;
    }

    private Rankfit estimator() {
        Rankfit estimator = new Rankfit()
                .setUserCol("row")
                .setItemCol("col")
                .setRatingCol("value")
                .setImplicitPrefs(implicit)
                .setSeed(seed);
        if (rank != null) {
            estimator.setRank(positive("--rank", rank));
        }
        if (sweeps != null) {
            estimator.setMaxIter(positive("--max-iterations", sweeps));
        }
        return blocks == null ? estimator : estimator.setNumBlocks(positive("--blocks", blocks));
    }

    private static int positive(String option, int value) {
        if (value < 1) {
            throw new IllegalArgumentException(option + " must be at least 1, not " + value);
        }
        return value;
    }

    /** Outputs are checked before the fit, which may take hours. No input can end in .npz. */
    private void checkModelFile() {
        if (modelFile == null) {
            return;
        }
        Path parent = modelFile.toAbsolutePath().getParent();
        if (!modelFile.toString().endsWith(".npz") || Files.isDirectory(modelFile)) {
            throw new IllegalArgumentException("--model must name a file that ends in .npz, not " + modelFile);
        }
        if (parent == null || !Files.isDirectory(parent) || !Files.isWritable(parent)) {
            throw new IllegalArgumentException("--model cannot be written, since " + parent + " is no writable folder");
        }
    }

    private void checkFolder(SparkSession spark) throws IOException {
        if (folder != null) {
            var path = new org.apache.hadoop.fs.Path(folder);
            if (path.getFileSystem(spark.sparkContext().hadoopConfiguration()).exists(path)) {
                throw new IllegalArgumentException(
                        "--save names " + folder + ", which exists; remove it, or name another");
            }
        }
    }

    private static String json(
            RankfitSummary summary, Triplets triplets, Map<String, Double> seconds, Map<String, Object> scores) {
        ObjectMapper mapper =
                new ObjectMapper().addMixIn(Choice.class, ChoiceKeys.class).addMixIn(Trial.class, TrialKeys.class);
        ObjectNode all = mapper.createObjectNode().put("rows", summary.users()).put("cols", summary.items());
        ObjectNode figures = mapper.valueToTree(summary);
        all.setAll(figures.remove(List.of("users", "items")));
        all.putNull("time").put("input", triplets.description()).set("seconds", mapper.valueToTree(seconds));
        if (!scores.isEmpty()) {
            all.set("test", mapper.valueToTree(scores));
        }
        return all.toString();
    }

    private static String text(RankfitSummary summary, Triplets triplets, Map<String, Object> scores) {
        String fit = String.format(
                Locale.ROOT,
                "%s%nFitted %,d cells of %,d rows and %,d columns at rank %d, in %d sweeps on the %s backend.%n"
                        + "The noise is about %.4g, and %,d cells are outliers.",
                triplets.description(),
                summary.measurements(),
                summary.users(),
                summary.items(),
                summary.rank(),
                summary.iterations(),
                summary.backend(),
                summary.noiseScale(),
                summary.outliers());
        return scores.isEmpty()
                ? fit
                : scores.entrySet().stream()
                        .map(score -> score.getKey() + " "
                                + (score.getValue() instanceof Double figure
                                        ? String.format(Locale.ROOT, "%.5g", figure)
                                        : score.getValue()))
                        .collect(Collectors.joining(", ", fit + System.lineSeparator() + "Test: ", "."));
    }
}
