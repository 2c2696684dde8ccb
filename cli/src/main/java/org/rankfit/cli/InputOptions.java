package org.rankfit.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Recovery;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;
import org.rankfit.spi.Kernels;
import picocli.CommandLine.Option;

/** The options that say what DATA holds, and which files come with it. */
final class InputOptions extends LayoutOptions {

    private static final Path STANDARD_INPUT = Path.of("-");

    @Option(
            names = "--weights",
            paramLabel = "FILE",
            description = "One weight for each measurement, in DATA's shape. 0 leaves it out.")
    private @Nullable Path weights;

    @Option(
            names = "--operator",
            paramLabel = "A.npy",
            description = "Sensing matrices, m x rows x cols. DATA then holds the m measurements.")
    private @Nullable Path operator;

    @Option(
            names = "--left-vectors",
            paramLabel = "FILE",
            description = "Rank-one sensing: an m x rows table of vectors a. Each of DATA's values measures a'Mb.")
    private @Nullable Path leftVectors;

    @Option(
            names = "--right-vectors",
            paramLabel = "FILE",
            description = "The m x cols table of vectors b. For a positive semidefinite M, the default is b = a.")
    private @Nullable Path rightVectors;

    @Option(
            names = "--weights-variable",
            paramLabel = "NAME",
            description = "The array or sheet in the file of --weights.")
    private @Nullable String weightsVariable;

    boolean sensing() {
        return operator != null || leftVectors != null;
    }

    /** Returns the files that these options name and some others, of which at most one may be standard input. */
    Path[] filesWith(@Nullable Path... others) {
        Path[] files = Stream.concat(Stream.of(weights, operator, leftVectors, rightVectors), Arrays.stream(others))
                .filter(Objects::nonNull)
                .toArray(Path[]::new);
        if (Arrays.stream(files).filter(STANDARD_INPUT::equals).count() > 1) {
            throw new IllegalArgumentException("standard input can be read only once; name a file for the other -");
        }
        return files;
    }

    /** Reads the data of a fit. Text is read as categories where the fit can fill them. */
    Input read(
            Path data,
            TextOptions text,
            boolean positiveSemidefinite,
            Recovery recovery,
            RecommenderOptions recommender,
            Kernels kernels) {
        recommender.check(this);
        ReadOptions options = readOptions(text)
                .withClicks(recommender.implicit)
                .withCategories(recovery.servesColumnKinds()
                        && recommender.servesColumnKinds()
                        && !positiveSemidefinite
                        && !sensing());
        return read(data, text, options, positiveSemidefinite, positiveSemidefinite, kernels);
    }

    /** With shared ids, triplets get one list of ids for their rows and their columns. */
    Input read(
            Path data,
            TextOptions text,
            ReadOptions options,
            boolean positiveSemidefinite,
            boolean sharedIds,
            Kernels kernels) {
        checkCombination(data, positiveSemidefinite);
        ReadOptions weightOptions = options.withVariable(weightsVariable);
        if (!sensing()) {
            CellInput cells = CellInput.read(data, options, columns(), positiveSemidefinite, sharedIds);
            return weights == null ? cells : cells.withWeights(Readers.weights(weights, weightOptions, cells.cells()));
        }
        double[] values = Readers.vector(data, options);
        double[] weightOfEach = weights == null ? null : Readers.weightVector(weights, weightOptions, values.length);
        SensingInput.Measured measured = new SensingInput.Measured(data, values, weightOfEach, positiveSemidefinite);
        return operator != null
                ? SensingInput.ofMatrices(measured, operator, kernels)
                : SensingInput.ofVectors(
                        measured, Objects.requireNonNull(leftVectors), rightVectors, text.ofOtherFiles());
    }

    private void checkCombination(Path data, boolean positiveSemidefinite) {
        refuseIf(weightsVariable != null && weights == null, "--weights-variable needs --weights FILE");
        refuseIf(operator != null && leftVectors != null, "give either --operator or --left-vectors, not both");
        refuseIf(rightVectors != null && leftVectors == null, "--right-vectors needs --left-vectors");
        refuseIf(
                leftVectors != null && rightVectors == null && !positiveSemidefinite,
                "--left-vectors needs --right-vectors, unless the matrix is positive semidefinite (--psd)");
        refuseIf(
                sensing() && namesLayout(),
                "in a sensing problem, " + data + " is a vector of measurements; drop --layout");
        refuseIf(sensing() && namesKinds(), "a sensing problem has no columns of its own; drop --column");
    }

    private static void refuseIf(boolean fault, String sentence) {
        if (fault) {
            throw new IllegalArgumentException(sentence);
        }
    }
}
