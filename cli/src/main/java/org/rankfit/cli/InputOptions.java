package org.rankfit.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;
import org.rankfit.spi.Kernels;
import picocli.CommandLine.Option;

/** The options that say what DATA holds, and which files come with it. */
final class InputOptions {

    @Option(
            names = "--operator",
            paramLabel = "A.npy",
            description = "Sensing matrices, m x rows x cols. DATA then holds the m measurements.")
    @Nullable
    Path operator;

    @Option(
            names = "--test",
            paramLabel = "FILE",
            description = "Score held-out triplets, or a .npy array. They play no part in the fit.")
    @Nullable
    Path test;

    @Option(names = "--layout", paramLabel = "table|triplets", description = "Needed only where DATA is ambiguous.")
    private @Nullable String layout;

    @Option(names = "--row-labels", description = "A table's first column holds labels, even if they are numbers.")
    private boolean rowLabels;

    @Option(names = "--label-columns", paramLabel = "N", description = "A table's first N columns hold labels.")
    private @Nullable Integer labelColumns;

    Input read(Path data, TextOptions text, boolean positiveSemidefinite, Kernels kernels) {
        if (rowLabels && labelColumns != null) {
            throw new IllegalArgumentException("--row-labels means --label-columns 1; give only one of them");
        }
        ReadOptions options =
                text.ofMainFile().withLayout(layout).withLabelColumns(rowLabels ? Integer.valueOf(1) : labelColumns);
        if (operator == null) {
            return CellInput.read(data, options, positiveSemidefinite);
        }
        if (layout != null || (text.namesColumns() && test == null)) {
            throw new IllegalArgumentException(
                    "with --operator, " + data + " is a vector of measurements; drop --layout and --columns");
        }
        return SensingInput.read(data, options, operator, positiveSemidefinite, kernels);
    }

    @Nullable
    Measurements readTest(TextOptions text) {
        return test == null
                ? null
                : Readers.measurements(test, text.ofOtherFiles().withLayout("triplets"));
    }
}
