package org.rankfit.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankfit.formats.ReadOptions;
import picocli.CommandLine.Option;

/** The options that settle how a text file is read. Whatever is absent is worked out from the file. */
final class TextOptions {

    static final String HEADING = "%nText files (needed only where a file is ambiguous):%n";

    @Option(names = "--header", negatable = true, description = "Whether the first line names the columns.")
    private @Nullable Boolean header;

    @Option(names = "--skip-lines", paramLabel = "N", description = "Pass over the first N lines.")
    private @Nullable Integer skipLines;

    @Option(
            names = "--columns",
            paramLabel = "NAMES",
            split = ",",
            hideParamSyntax = true,
            description = "The columns that hold the row, the column and the value, by name or by number from 1, "
                    + "as in user,item,rating.")
    private @Nullable List<String> columns;

    @Option(
            names = "--delimiter",
            paramLabel = "TEXT",
            description = "comma, semicolon, tab, space, whitespace, or the text itself.")
    private @Nullable String delimiter;

    @Option(names = "--decimal", paramLabel = "point|comma", description = "The decimal mark.")
    private @Nullable String decimal;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252. The default is UTF-8.")
    private @Nullable String encoding;

    @Option(
            names = "--missing",
            paramLabel = "TEXT",
            description = "One more spelling or code of a gap, such as n.d. or -1. May be repeated.")
    private @Nullable List<String> missing;

    @Option(names = "--keep-codes", description = "A value such as -999 is a measurement, even far outside the rest.")
    private boolean keepCodes;

    boolean namesColumns() {
        return columns != null;
    }

    /** Returns the options of the command's main file. */
    ReadOptions ofMainFile() {
        return ofOtherFiles().withHeader(header).withSkipLines(skipLines);
    }

    /** Returns the options that hold for every file that one program wrote. */
    ReadOptions ofOtherFiles() {
        return ReadOptions.defaults()
                .withColumns(columns)
                .withDelimiter(delimiter)
                .withDecimal(decimal)
                .withEncoding(encoding)
                .withMissing(missing)
                .withCodesKept(keepCodes);
    }
}
