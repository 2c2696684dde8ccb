package org.rankfit.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.formats.ReadOptions;
import picocli.CommandLine.Option;

/** The options that say where in DATA the values stand. */
class LayoutOptions {

    @Option(names = "--layout", paramLabel = "table|triplets", description = "Needed only where DATA is ambiguous.")
    private @Nullable String layout;

    @Option(names = "--row-labels", description = "A table's first column holds labels, even if they are numbers.")
    private boolean rowLabels;

    @Option(
            names = "--label-columns",
            paramLabel = "N",
            description = "A table's first N columns hold labels. With 0, ids and years are fitted too.")
    private @Nullable Integer labelColumns;

    @Option(
            names = "--variable",
            paramLabel = "NAME",
            description = "DATA's array or sheet, in a .mat, .npz or .xlsx file that holds several.")
    private @Nullable String variable;

    @Option(
            names = "--column",
            paramLabel = "NAME=KIND",
            description =
                    "A column's kind: number, log, count, binary, category, or label to pass it through. May be repeated.")
    private @Nullable List<String> columns;

    boolean namesKinds() {
        return columns != null;
    }

    ColumnOptions columns() {
        return new ColumnOptions(columns == null ? List.of() : columns);
    }

    /** Returns the options for data that are to be read as a model's own were. */
    ReadOptions readOptions(TextOptions text, Fit fit) {
        return readOptions(text).withKnownColumns(fit.colLabels(), fit::levels).withClicks(fit.isImplicit());
    }

    boolean namesLayout() {
        return layout != null;
    }

    ReadOptions readOptions(TextOptions text) {
        if (rowLabels && labelColumns != null) {
            throw new IllegalArgumentException("--row-labels means --label-columns 1; give only one of them");
        }
        return columns()
                .applyTo(text.ofMainFile())
                .withLayout(layout)
                .withLabelColumns(rowLabels ? Integer.valueOf(1) : labelColumns)
                .withVariable(variable);
    }
}
