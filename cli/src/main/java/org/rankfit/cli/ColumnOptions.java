package org.rankfit.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankfit.ColumnKind;
import org.rankfit.formats.ColumnRole;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.ReadOptions;

/** What {@code --column NAME=KIND} declares: first to the reader, and then to the problem. */
final class ColumnOptions {

    static final String LABEL = "label";

    private static final List<String> KINDS = Stream.concat(
                    Arrays.stream(ColumnKind.values()).map(ColumnKind::toString), Stream.of(LABEL))
            .toList();

    /** Each kind by its column's name as typed. */
    private final Map<String, String> kinds = new LinkedHashMap<>();

    /** A name may hold an equals sign, and a kind does not. */
    ColumnOptions(List<String> declarations) {
        for (String declaration : declarations) {
            int sign = declaration.lastIndexOf('=');
            String kind = declaration.substring(sign + 1).strip().toLowerCase(Locale.ROOT);
            if (sign < 0 || !KINDS.contains(kind)) {
                throw new IllegalArgumentException("--column '" + declaration
                        + "' must be NAME=KIND, where KIND is one of " + String.join(", ", KINDS));
            }
            String name = declaration.substring(0, sign).strip();
            String earlier = kinds.put(name, kind);
            if (earlier != null && !earlier.equals(kind)) {
                throw new IllegalArgumentException(
                        "--column gives '" + name + "' two kinds, " + earlier + " and " + kind);
            }
        }
    }

    ReadOptions applyTo(ReadOptions options) {
        ReadOptions all = options;
        for (Map.Entry<String, String> column : kinds.entrySet()) {
            all = all.withRole(
                    column.getKey(),
                    switch (column.getValue()) {
                        case LABEL -> ColumnRole.LABEL;
                        case "category" -> ColumnRole.CATEGORY;
                        case "binary" -> ColumnRole.FITTED;
                        default -> ColumnRole.NUMERIC;
                    });
        }
        return all;
    }

    /** Returns the kinds of the measured columns that were named, by their index. */
    Map<Integer, ColumnKind> declaredIn(Path file, Measurements cells) {
        Map<Integer, ColumnKind> declared = new LinkedHashMap<>();
        kinds.forEach((name, kind) -> {
            int col = cells.colNamed(name);
            if (col >= 0 && !kind.equals(LABEL)) {
                declared.put(col, ColumnKind.valueOf(kind.toUpperCase(Locale.ROOT)));
            }
        });
        declared.forEach((col, kind) -> {
            if (kind == ColumnKind.BINARY && cells.levels(col).size() > 2) {
                refuseThirdLevel(file, cells, col);
            }
        });
        return declared;
    }

    /** The rarest level is the likeliest slip. */
    private static void refuseThirdLevel(Path file, Measurements cells, int col) {
        int[] own = IntStream.range(0, cells.count())
                .filter(i -> cells.colIndex()[i] == col)
                .toArray();
        int[] counts = new int[cells.levels(col).size()];
        Arrays.stream(own).forEach(i -> counts[(int) cells.values()[i]]++);
        int odd = Arrays.stream(own)
                .boxed()
                .min(Comparator.comparingInt(i -> counts[(int) cells.values()[i]]))
                .orElseThrow();
        throw new IllegalArgumentException(file + ": " + cells.place(cells.rowIndex()[odd], col) + " is '"
                + cells.levels(col).get((int) cells.values()[odd]) + "', one of " + counts.length
                + " levels, but a binary column has two; mend the cell, or make the column a category");
    }
}
