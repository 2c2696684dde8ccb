package org.rankfit.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.cli.page.Page;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.Outputs;
import org.rankfit.formats.Privacy;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;
import picocli.CommandLine.Option;

/** The options that say what a fit leaves behind. */
final class OutputOptions {

    @Option(names = "--model", paramLabel = "OUT.npz", description = "The fitted model, for predict and --start.")
    private @Nullable Path model;

    @Option(
            names = "--estimate",
            paramLabel = "OUT",
            description =
                    "The low-rank estimate of every cell. The format follows the extension, such as .csv, .parquet or .npy.")
    private @Nullable Path estimate;

    @Option(names = "--filled", paramLabel = "OUT", description = "DATA with only its gaps filled, likewise.")
    private @Nullable Path filled;

    @Option(names = "--cleaned", paramLabel = "OUT", description = "As --filled, with the outliers replaced too.")
    private @Nullable Path cleaned;

    @Option(
            names = "--factors",
            paramLabel = "FOLDER",
            description = "rows.csv and cols.csv: each id with its factors and offset.")
    private @Nullable Path factors;

    @Option(
            names = "--outliers",
            paramLabel = "OUT.csv",
            description = "row,col,value,expected,score, the most surprising first. Also as .parquet.")
    private @Nullable Path outliers;

    @Option(
            names = "--sparse",
            paramLabel = "OUT",
            description = "Robust PCA's sparse part: value less estimate at each outlier, and 0 elsewhere.")
    private @Nullable Path sparse;

    @Option(
            names = "--report",
            paramLabel = "OUT.html",
            description = "One offline page: series, maps, outliers, the noise, and each choice with its reason.")
    private @Nullable Path report;

    @Option(
            names = "--test",
            paramLabel = "FILE",
            description = "Score held-out triplets, or a matrix. They play no part in the fit.")
    private @Nullable Path test;

    @Option(names = "--json", description = "Print the summary as one JSON object, alone on standard output.")
    boolean json;

    /**
     * Refuses paths that cannot be written, and returns who may read what is written. A warm start's model may be
     * replaced, but only by the new model.
     */
    Privacy checkPaths(Path data, InputOptions inputs, RecommenderOptions recommender, @Nullable Path startModel) {
        if ((filled != null || cleaned != null) && inputs.sensing()) {
            throw new IllegalArgumentException((filled != null ? "--filled" : "--cleaned")
                    + " fills a table's gaps, and a sensing problem has none; use --estimate");
        }
        if (sparse != null && inputs.sensing()) {
            throw new IllegalArgumentException(
                    "--sparse is a table's outliers, and a sensing problem has no cells; use --outliers");
        }
        checkResults(Outputs.besides(inputs.filesWith(data, test, recommender.rowFeatures, recommender.colFeatures))
                .file(model));
        checkResults(Outputs.besides(startModel));
        return Privacy.of(inputs.filesWith(data, test, recommender.rowFeatures, recommender.colFeatures, startModel));
    }

    private void checkResults(Outputs outputs) {
        outputs.matrix(estimate)
                .matrix(filled)
                .matrix(cleaned)
                .matrix(sparse)
                .rows(outliers)
                .folder(factors, FactorFiles.NAMES)
                .file(report);
    }

    @Nullable
    Measurements readTest(TextOptions text, Input input, boolean ofClicks) {
        if (test == null) {
            return null;
        }
        ReadOptions options = text.ofOtherFiles().withClicks(ofClicks);
        return Readers.heldOut(
                test,
                input instanceof CellInput data && data.cells().isTextTable()
                        ? options.withKnownColumns(data.cells().colLabels(), data.cells()::levels)
                        : options);
    }

    void checkRoom(Problem problem) {
        Outputs.checkRoom(estimate, problem.rows(), problem.cols());
        Outputs.checkRoom(sparse, problem.rows(), problem.cols());
        Outputs.checkRoom(cleaned, problem.rows(), problem.cols());
        Outputs.checkRoom(filled, problem.rows(), problem.cols());
    }

    boolean wantsReport() {
        return report != null;
    }

    void write(Input input, Fit fit, Supplier<Page> page, Privacy privacy) throws IOException {
        try (OutputBatch batch = new OutputBatch(privacy)) {
            batch.write(model, fit::save);
            batch.write(estimate, file -> input.writeEstimate(file, fit));
            if (input instanceof CellInput cells) {
                batch.write(filled, file -> cells.writeFilled(file, fit));
                batch.write(cleaned, file -> cells.writeCleaned(file, fit));
                batch.write(sparse, file -> cells.writeSparse(file, fit));
            }
            batch.write(outliers, file -> OutlierFile.write(file, fit));
            if (factors != null) {
                new FactorFiles(fit).write(batch, factors);
            }
            batch.write(report, file -> page.get().write(file));
            batch.commit();
        }
    }
}
