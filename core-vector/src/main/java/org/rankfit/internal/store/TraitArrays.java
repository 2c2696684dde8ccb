package org.rankfit.internal.store;

import static org.rankfit.internal.store.ModelArrays.require;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.model.CellCounts;
import org.rankfit.internal.model.ClickWeights;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Side;
import org.rankfit.io.NpzWriter;

/** The arrays of a model file that give its lines' numbers of cells, and say if it is of clicks or is nonnegative. */
final class TraitArrays {
    private TraitArrays() {}

    /** Returns whether a reader of version 1 would estimate new rows wrongly, or take the model for damaged. */
    static boolean matter(Result result) {
        return result.clicks() != null || result.nonnegative() || result.hasTastes();
    }

    static void write(NpzWriter out, Result result) throws IOException {
        out.vector("row_cells", result.counts().rows());
        out.vector("col_cells", result.counts().cols());
        out.flag("nonnegative", result.nonnegative());
        ClickWeights clicks = result.clicks();
        out.vector(
                "click_weights",
                clicks == null
                        ? new double[0]
                        : new double[] {clicks.weight(), clicks.usualCount(), clicks.rowRidge()});
    }

    static CellCounts counts(ModelArrays in, Model model) throws IOException {
        if (!isPresent(in) || in.ints("row_cells").length == 0) {
            return CellCounts.UNKNOWN;
        }
        return new CellCounts(counts(in, "row_cells", model.rows()), counts(in, "col_cells", model.cols()));
    }

    static @Nullable ClickWeights clicks(ModelArrays in) throws IOException {
        double[] numbers = isPresent(in) ? in.doubles("click_weights") : new double[0];
        if (numbers.length == 0) {
            return null;
        }
        require(
                numbers.length == 3 && Arrays.stream(numbers).allMatch(number -> number > 0 && Double.isFinite(number)),
                "click_weights is not three positive numbers");
        require(in.ints("row_cells").length > 0, "a model of clicks needs row_cells");
        return new ClickWeights(numbers[0], numbers[1], numbers[2]);
    }

    static boolean nonnegative(ModelArrays in, Model model) throws IOException {
        boolean nonnegative = isPresent(in) && in.flag("nonnegative");
        require(
                !nonnegative || in.doubles("ridge").length == model.entries().rank(),
                "a nonnegative model has offsets");
        return nonnegative;
    }

    /** The first release wrote none of these arrays. Any one of them calls for the rest. */
    private static boolean isPresent(ModelArrays in) throws IOException {
        return !Collections.disjoint(
                in.archive().names(), List.of("row_cells", "col_cells", "nonnegative", "click_weights"));
    }

    private static int[] counts(ModelArrays in, String name, Side side) throws IOException {
        int[] counts = in.ints(name);
        require(
                counts.length == side.axis().slots() && Arrays.stream(counts).allMatch(count -> count >= 0),
                name + " has the wrong length or a negative value");
        return counts;
    }
}
