package org.rankfit.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rankfit.Features;
import org.rankfit.Problem;
import org.rankfit.formats.FeatureColumns;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.Numbering;
import org.rankfit.formats.Places;
import org.rankfit.formats.Readers;
import picocli.CommandLine.Option;

/** The options that say that the cells are clicks, or give features, or keep the factors from going below 0. */
final class RecommenderOptions {
    @Option(
            names = "--implicit",
            description =
                    "The cells are clicks, plays or purchases, and absent cells are weak negatives. DATA may be row,col alone.")
    boolean implicit;

    @Option(
            names = "--row-features",
            paramLabel = "FILE",
            description = "A table of row ids, then numbers or categories. An id without cells is predicted from them.")
    @Nullable
    Path rowFeatures;

    @Option(names = "--col-features", paramLabel = "FILE", description = "The same for the columns.")
    @Nullable
    Path colFeatures;

    @Option(names = "--nonnegative", description = "Keep both factors at 0 or above, for parts that people can read.")
    private boolean nonnegative;

    /** Returns whether a table's columns may be of several kinds. */
    boolean servesColumnKinds() {
        return !implicit && !nonnegative && colFeatures == null;
    }

    /** Returns the input with what these options say of it. */
    Input applyTo(Input input, TextOptions text, Consumer<List<String>> warn) {
        if (!(input instanceof CellInput data)) {
            return input;
        }
        Measurements cells = data.cells();
        Problem problem = implicit ? data.problem().asImplicit() : data.problem();
        problem = nonnegative ? problem.asNonnegative() : problem;
        if (rowFeatures != null) {
            problem = problem.withRowFeatures(read(rowFeatures, cells.rowLabels(), "row", text, warn));
        }
        if (colFeatures != null) {
            problem = problem.withColFeatures(read(colFeatures, cells.colLabels(), "column", text, warn));
        }
        if (!implicit
                && cells.count() < (long) cells.rows() * cells.cols()
                && Arrays.stream(cells.values()).allMatch(value -> value == 1)) {
            warn.accept(List.of(
                    "The cells hold only ones. If they are clicks, plays or purchases, give --implicit, which takes"
                            + " the absent cells as weak negatives."));
        }
        return new CellInput(cells, problem, data.declared());
    }

    void check(InputOptions inputs) {
        if (inputs.sensing() && (!servesColumnKinds() || rowFeatures != null)) {
            throw new IllegalArgumentException(
                    "a sensing problem has no cells; drop --implicit, --nonnegative, --row-features and --col-features");
        }
    }

    private static Features read(
            Path file, List<String> ids, String noun, TextOptions text, Consumer<List<String>> warn) {
        FeatureColumns columns = Readers.features(file, text.ofOtherFiles(), ids);
        warn.accept(columns.warnings());
        long lacking = Arrays.stream(Places.of(ids, columns.ids()))
                .filter(place -> place < 0)
                .count();
        if (lacking == ids.size()) {
            throw new IllegalArgumentException(
                    file + " has no id in common with the data: its first column starts with '"
                            + columns.ids().get(0) + "', and the data's first " + noun + " is '" + ids.get(0) + "'");
        }
        if (lacking > 0) {
            warn.accept(List.of(String.format(
                    Locale.ROOT,
                    "%s lacks %,d of the data's %,d %s ids, which get the mean features.%s",
                    file,
                    lacking,
                    ids.size(),
                    noun,
                    Numbering.hint(columns.ids(), ids))));
        }
        Features features = Features.of(columns.ids());
        for (double[] column : columns.numbers()) {
            features = features.withNumbers(column);
        }
        for (List<String> column : columns.categories()) {
            features = features.withCategory(column);
        }
        return features;
    }
}
