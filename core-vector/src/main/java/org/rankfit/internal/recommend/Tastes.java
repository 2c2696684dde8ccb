package org.rankfit.internal.recommend;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.LikeliestRidge;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.operator.Cells;
import org.rankfit.spi.Kernels;

/**
 * What a viewer's ratings say of films that are known only by their features, beyond the few components that the fit
 * found: a liking for westerns, say. Each cell is predicted as if its film were cold, and each viewer's errors are
 * regressed on a constant and then on the features. The slopes become further columns of the viewers' factor, and the
 * features those of the cold films, so no other prediction changes. The same holds with the sides exchanged.
 */
final class Tastes {
    /** So many lines show what the ridge should be. */
    private static final int SAMPLE = 1000;

    /** An error beyond so many typical ones is taken at that. */
    private static final double REACH = 4;

    private final Kernels kernels;
    private final double unit;

    /** Where each viewer's cells begin, and each cell's film, root of its weight, and weighted error in units. */
    private final int[] start;

    private final int[] film;
    private final double[] roots;
    private final double[] errors;

    Factor ofViewers;
    Factor ofFilms;

    Tastes(Data data, boolean viewersAreRows, ColdLines viewers, ColdLines films, Machine machine) {
        kernels = machine.kernels();
        Cells cells = data.cells();
        Factor fitted = viewers.side.slots();
        ofViewers = Factor.zeros(fitted.rows(), 0);
        ofFilms = Factor.zeros(films.side.axis().slots(), 0);
        int[] viewerSlots = viewers.slotsOfFitted();
        int[] filmSlots = films.slotsOfFitted();
        IntUnaryOperator viewerOf = cell -> viewerSlots[viewersAreRows ? cells.row(cell) : cells.col(cell)];
        int size = films.size() == 0 ? 0 : cells.measurements();
        start = new int[fitted.rows() + 1];
        IntStream.range(0, size).forEach(cell -> start[viewerOf.applyAsInt(cell) + 1]++);
        Arrays.setAll(start, viewer -> viewer == 0 ? 0 : start[viewer - 1] + start[viewer]);
        film = new int[size];
        roots = new double[size];
        errors = new double[size];
        double[] weights = data.weights();
        double typicalWeight = weights == null ? 1 : Sizes.typical(weights);
        int[] next = start.clone();
        for (int cell = 0; cell < size; cell++) {
            int viewer = viewerOf.applyAsInt(cell);
            int at = next[viewer]++;
            film[at] = filmSlots[viewersAreRows ? cells.col(cell) : cells.row(cell)];
            roots[at] = weights == null ? 1 : Math.min(Math.sqrt(weights[cell] / typicalWeight), REACH);
            errors[at] = roots[at] * (data.values()[cell] - fitted.rowDot(viewer, films.asCold(), film[at]));
        }
        unit = size == 0 ? 0 : Sizes.typical(errors);
        if (unit > 0) {
            Arrays.setAll(errors, at -> Sizes.clip(errors[at] / unit, REACH));
            double[] ones = new double[ofFilms.rows()];
            Arrays.fill(ones, 1);
            learn(Factor.of(ones, ones.length, 1), machine.workers());
            learn(films.described(), machine.workers());
            ofFilms.scaleRows(slot -> films.isCold(slot) ? 1 : 0);
        }
    }

    /** Adds slopes on some columns if they clearly gain, and takes what they explain off the errors. */
    private void learn(Factor columns, Workers workers) {
        double ridge = ridge(columns);
        if (Double.isInfinite(ridge)) {
            return;
        }
        int width = columns.rank();
        Factor slopes = Factor.zeros(ofViewers.rows(), width);
        workers.forChunks(slopes.rows(), (from, to) -> {
            for (int viewer = from; viewer < to; viewer++) {
                if (start[viewer + 1] > start[viewer]) {
                    solve(viewer, design(viewer, columns), ridge).copyTo(slopes.rowRange(viewer, viewer + 1));
                }
            }
        });
        ofViewers = ofViewers.beside(slopes.scaleColumns(c -> Math.sqrt(unit)));
        ofFilms = ofFilms.beside(columns.withRank(width).scaleColumns(c -> Math.sqrt(unit)));
    }

    private Factor solve(int viewer, Factor design, double ridge) {
        int width = design.rank();
        Factor inverse = design.gram(kernels);
        Blocks block = new Blocks(inverse.values(), 1, width, width);
        for (int c = 0; c < width; c++) {
            block.addToDiagonal(0, c, ridge);
        }
        block.invert(0);
        Factor slopes = errors(viewer).times(design, kernels).times(inverse, kernels);
        for (int k = 0; k < design.rows(); k++) {
            errors[start[viewer] + k] -= design.rowDot(k, slopes, 0);
        }
        return slopes;
    }

    /** The viewers' regressions together are one whose Gram matrix is made of theirs, in blocks. */
    private double ridge(Factor columns) {
        DoubleStream.Builder eigenvalues = DoubleStream.builder();
        DoubleStream.Builder products = DoubleStream.builder();
        double total = 0;
        int count = 0;
        int[] measured = IntStream.range(0, ofViewers.rows())
                .filter(viewer -> start[viewer + 1] > start[viewer])
                .toArray();
        for (int place : Sizes.positions(measured.length, Math.min(measured.length, SAMPLE))) {
            Factor design = design(measured[place], columns);
            Factor own = errors(measured[place]);
            Eigen eigen = Eigen.of(design.gram(kernels));
            Arrays.stream(eigen.values()).forEach(eigenvalues);
            Arrays.stream(own.times(design, kernels)
                            .times(eigen.vectors(), kernels)
                            .values())
                    .forEach(products);
            total += own.dot(own, kernels);
            count += design.rows();
        }
        return LikeliestRidge.of(eigenvalues.build().toArray(), products.build().toArray(), total, count);
    }

    private Factor design(int viewer, Factor columns) {
        int first = start[viewer];
        return columns.pickRows(start[viewer + 1] - first, k -> film[first + k]).scaleRows(k -> roots[first + k]);
    }

    private Factor errors(int viewer) {
        return new Factor(errors, start[viewer], 1, start[viewer + 1] - start[viewer]);
    }
}
