package org.rankfit.internal.predict;

import java.util.Arrays;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.algebra.TopProducts;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Side;
import org.rankfit.spi.Kernels;

/**
 * How alike the lines of one side are: the cosine of their rows in U Σ^½ or V Σ^½, where U Σ Vᵀ is the estimate less any
 * offsets. The direction of a line with few cells is mostly chance, so each line is shortened by √(n / (n + 8)).
 */
public final class Similarity {
    /** A line of so many cells has shown half of its direction. One cell then caps a similarity at a third. */
    private static final double HALF_SHOWN = 8;

    private final Axis axis;
    private final Factor directions;
    private final Kernels kernels;

    public Similarity(Result result, boolean ofRows, Kernels kernels) {
        this.kernels = kernels;
        Model model = result.model();
        int rank = result.criterion().ridge().length;
        axis = (ofRows ? model.rows() : model.cols()).axis();
        Svd svd =
                Svd.ofProduct(components(model.rows(), rank, rank + 1), components(model.cols(), rank, rank), kernels);
        double largest = Math.max(Sizes.max(svd.values()), Double.MIN_NORMAL);
        directions = (ofRows ? svd.left() : svd.right()).scaleColumns(c -> Math.sqrt(svd.values()[c] / largest));
        int[] counts = ofRows ? result.counts().rows() : result.counts().cols();
        directions.scaleRows(slot -> {
            double length = Math.sqrt(directions.rowDot(slot, directions, slot));
            // Features alone count as one cell.
            double shown = counts.length == 0 ? 1 : 1 / (1 + HALF_SHOWN / Math.max(counts[slot], 1));
            return length > 0 ? Math.sqrt(shown) / length : 0;
        });
    }

    public boolean knows(int index) {
        return axis.slotOf(index) >= 0;
    }

    /** Returns the similarity of two lines, by index. */
    public double between(int index, int other) {
        return directions.rowDot(slot(index), directions, slot(other));
    }

    /** Returns the nearest others of each of some lines, by index. */
    public int[][] nearest(int[] indices, int count, Workers workers) {
        int[] slots = Arrays.stream(indices).map(this::slot).toArray();
        int[][] lists = TopProducts.of(
                directions.pickRows(slots.length, i -> slots[i]),
                directions,
                count,
                i -> other -> other != slots[i],
                new Machine(kernels, workers));
        Arrays.stream(lists).forEach(axis::toIndices);
        return lists;
    }

    private int slot(int index) {
        int slot = axis.slotOf(index);
        if (slot < 0) {
            throw new IllegalArgumentException(
                    "'" + axis.label(index) + "' had no measurement, so nothing is known to be like it");
        }
        return slot;
    }

    /** A model with offsets keeps each line's spread in one of its last two columns, and a level belongs to the offsets. */
    private static Factor components(Side side, int rank, int spread) {
        Factor slots = side.slots();
        Factor components = slots.withRank(rank);
        if (slots.rank() > rank) {
            components.scaleRows(slot -> slots.get(slot, spread) > 0 ? 1 / slots.get(slot, spread) : 0);
            double[] levels = components.columnMeans();
            Arrays.setAll(components.values(), at -> components.values()[at] - levels[at % rank]);
        }
        return components;
    }
}
