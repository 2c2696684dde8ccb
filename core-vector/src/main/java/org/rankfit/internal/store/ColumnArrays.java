package org.rankfit.internal.store;

import static org.rankfit.internal.store.ModelArrays.require;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Curvature;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.neighbours.Neighbours;
import org.rankfit.io.NpzWriter;

/** The arrays of a model file that give its columns' kinds, limits and levels, and any correction by neighbours. */
final class ColumnArrays {
    private static final String NEIGHBOURS = "neighbours_";
    private static final List<String> NEIGHBOUR_ARRAYS = List.of("group", "values", "doubts", "metrics", "blends");

    private ColumnArrays() {}

    /** Returns whether a reader that passes over these arrays would predict wrongly. */
    static boolean matter(Result result) {
        Model model = result.model();
        return TraitArrays.matter(result)
                || model.curvature() != null
                || !model.columns().distinct().stream().allMatch(column -> switch (column.kind()) {
                    case NUMBER -> column.equals(Column.NUMBER);
                    case BINARY -> model.columns().isShared();
                    case COUNT -> !result.criterion().averaged();
                    case LOG, CATEGORY -> false;
                });
    }

    static void write(NpzWriter out, Model model) throws IOException {
        List<Column> columns = model.columns().distinct();
        out.flag("of_table", !model.columns().isShared());
        out.texts(
                "col_kind",
                columns.stream().map(column -> column.kind().label()).toList());
        out.vector("col_low", columns.stream().mapToDouble(Column::low).toArray());
        out.vector("col_high", columns.stream().mapToDouble(Column::high).toArray());
        out.texts(
                "levels",
                columns.stream().flatMap(column -> column.levels().stream()).toList());
        boolean hasLevels = model.columns().entries() > model.columns().size();
        write(
                out,
                "right_entries",
                hasLevels ? model.entries() : Factor.zeros(0, model.entries().rank()));
        Curvature curvature = model.curvature();
        write(
                out,
                "corrections",
                curvature == null ? Factor.zeros(0, model.columns().entries()) : curvature.corrections());
        if (curvature != null) {
            out.vector(NEIGHBOURS + "centres", curvature.centres());
            out.vector(NEIGHBOURS + "spreads", curvature.spreads());
            for (Map.Entry<String, double[]> array :
                    curvature.neighbours().toArrays().entrySet()) {
                out.vector(NEIGHBOURS + array.getKey(), array.getValue());
            }
        }
    }

    /** Returns the model with its columns. */
    static Model read(ModelArrays in, Model plain) throws IOException {
        Columns columns = columns(in, plain.cols().axis().slots());
        Factor entries =
                columns.entries() > columns.size() ? in.factor("right_entries", columns.entries()) : plain.entries();
        require(entries.rank() == plain.entries().rank(), "right_entries and right differ in their columns");
        int[] shape = in.archive().shape("corrections");
        return plain.with(columns, entries, shape.length == 2 && shape[0] == 0 ? null : curvature(in, plain, columns));
    }

    private static Columns columns(ModelArrays in, int slots) throws IOException {
        in.requireOneLength("col_kind", "col_low", "col_high");
        boolean ofTable = in.flag("of_table");
        List<String> kinds = in.texts("col_kind");
        double[] lows = in.doubles("col_low");
        double[] highs = in.doubles("col_high");
        List<String> levels = in.texts("levels");
        require(kinds.size() == (ofTable ? slots : 1), "col_kind has the wrong length");
        List<Column> columns = new ArrayList<>();
        int used = 0;
        for (int slot = 0; slot < kinds.size(); slot++) {
            Kind kind = ModelArrays.named("col_kind", kinds.get(slot), Kind.class);
            require(lows[slot] <= highs[slot], "col_low exceeds col_high");
            require(
                    kind != Kind.BINARY || (highs[slot] == 1 && Math.abs(lows[slot]) <= 1),
                    "a binary column has other limits");
            if (kind == Kind.CATEGORY) {
                require(ofTable && highs[slot] >= 0 && used + highs[slot] < levels.size(), "levels is too short");
                columns.add(Column.category(levels.subList(used, used + (int) highs[slot] + 1)));
                used += columns.get(slot).entries();
            } else {
                columns.add(new Column(kind, lows[slot], highs[slot], List.of()));
            }
        }
        return ofTable ? Columns.each(columns) : Columns.shared(columns.get(0), slots);
    }

    private static Curvature curvature(ModelArrays in, Model model, Columns columns) throws IOException {
        Map<String, double[]> arrays = new HashMap<>();
        for (String name : NEIGHBOUR_ARRAYS) {
            arrays.put(name, in.doubles(NEIGHBOURS + name));
        }
        in.requireOneLength(NEIGHBOURS + "group", NEIGHBOURS + "centres", NEIGHBOURS + "spreads");
        Curvature curvature = new Curvature(
                Neighbours.fromArrays(arrays),
                in.doubles(NEIGHBOURS + "centres"),
                in.doubles(NEIGHBOURS + "spreads"),
                in.factor("corrections", model.rows().axis().slots()));
        require(
                curvature.neighbours().cols() == columns.entries()
                        && curvature.corrections().rank() == columns.entries(),
                "the neighbours do not match the columns");
        require(
                Double.isFinite(Sizes.max(curvature.centres()) + Sizes.max(curvature.spreads()))
                        && Arrays.stream(curvature.spreads()).allMatch(spread -> spread > 0),
                "the neighbours' centres or spreads are out of range");
        return curvature;
    }

    static void write(NpzWriter out, String name, Factor factor) throws IOException {
        out.doubles(name, Arrays.copyOf(factor.values(), factor.size()), factor.rows(), factor.rank());
    }
}
