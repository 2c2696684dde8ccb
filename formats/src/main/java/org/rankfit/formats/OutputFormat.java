package org.rankfit.formats;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The formats that can be written, each named after its extension. */
enum OutputFormat {
    CSV,
    TSV,
    PARQUET,
    NPY,
    NPZ,
    MTX,
    MAT;

    static OutputFormat of(Path file) {
        return among(file, List.of(values()));
    }

    static OutputFormat ofText(Path file) {
        return among(file, List.of(CSV, TSV));
    }

    static OutputFormat ofRows(Path file) {
        return among(file, List.of(CSV, TSV, PARQUET));
    }

    private static OutputFormat among(Path file, List<OutputFormat> formats) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return formats.stream()
                .filter(format -> name.endsWith(format.extension()))
                .findFirst()
                .orElseThrow(() -> new InputException("Cannot write " + file + ": its name must end in one of "
                        + formats.stream().map(OutputFormat::extension).collect(Collectors.joining(", ")) + "."));
    }

    /** Whether the whole matrix must be in memory before it is written. */
    boolean isHeldWhole() {
        return this == NPZ || this == MAT;
    }

    private String extension() {
        return "." + name().toLowerCase(Locale.ROOT);
    }
}
