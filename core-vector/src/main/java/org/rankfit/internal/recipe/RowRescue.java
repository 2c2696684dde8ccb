package org.rankfit.internal.recipe;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.CauchyLoss;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.solver.Budget;

/**
 * As a robust loss narrows, a row that lags behind the rest can be caught in a wrong fit that rejects most of its
 * cells. This fits each such row again, from several starts.
 */
final class RowRescue {

    /** A cell this many noise scales from the fit counts as rejected. */
    private static final double REJECTED = 6;

    /** A row is caught if it rejects this share of the cells beyond those that it could fit in any case. */
    private static final double CAUGHT = 0.5;

    /** A new fit replaces the old only if it takes this share off the row's loss. */
    private static final double CLEAR_GAIN = 0.3;

    private RowRescue() {}

    /** Returns whether any row or column moved. */
    static boolean run(Descent descent, double noiseScale) {
        Objective objective = descent.objective();
        Optional<Cells> cells = objective.operator().cells();
        if (cells.isEmpty() || descent.context().settings().loss().link() != Link.IDENTITY) {
            return false;
        }
        Shape shape = objective.shape();
        double[] point = objective.point().clone();
        boolean moved =
                rescue(descent, noiseScale, cells.get()::row, cells.get()::col, shape.left(point), shape.right(point));
        moved |= rescue(descent, noiseScale, cells.get()::col, cells.get()::row, shape.right(point), shape.left(point));
        if (moved) {
            objective.moveTo(point);
        }
        return moved;
    }

    private static boolean rescue(
            Descent descent,
            double noiseScale,
            IntUnaryOperator own,
            IntUnaryOperator other,
            Factor factor,
            Factor held) {
        Evidence evidence = descent.evidence();
        Machine machine = Machine.serial(descent.objective().machine().kernels());
        double width = Losses.CAUCHY_WIDTH * noiseScale;
        LossTerm loss = new CauchyLoss(machine, width);
        boolean moved = false;
        for (List<Integer> cells : caught(descent.objective().residuals(), noiseScale, own, factor)) {
            Budget.checkInterrupt();
            Factor design = held.pickRows(cells.size(), i -> other.applyAsInt(cells.get(i)))
                    .scaleRows(i -> Math.sqrt(evidence.weight(cells.get(i))));
            double[] targets = cells.stream()
                    .mapToDouble(cell -> Math.sqrt(evidence.weight(cell)) * evidence.values()[cell])
                    .toArray();
            RowFit fit = new RowFit(
                    machine.kernels(), design, targets, descent.objective().ridge());
            int row = own.applyAsInt(cells.get(0));
            double[] best = fit.robustFits(width, descent.context().random())
                    .min(Comparator.comparingDouble(x -> fit.value(loss, x)))
                    .orElseThrow();
            if (fit.value(loss, best) < (1 - CLEAR_GAIN) * fit.value(loss, factor.row(row))) {
                System.arraycopy(best, 0, factor.values(), factor.start(row), best.length);
                moved = true;
            }
        }
        return moved;
    }

    /** Returns the positions of each caught row's cells. */
    private static List<List<Integer>> caught(
            double[] residuals, double noiseScale, IntUnaryOperator own, Factor factor) {
        int[] cells = new int[factor.rows()];
        int[] rejected = new int[factor.rows()];
        for (int cell = 0; cell < residuals.length; cell++) {
            cells[own.applyAsInt(cell)]++;
            rejected[own.applyAsInt(cell)] += Math.abs(residuals[cell]) > REJECTED * noiseScale ? 1 : 0;
        }
        IntPredicate isCaught = row -> rejected[row] > 0 && rejected[row] >= CAUGHT * (cells[row] - factor.rank());
        if (IntStream.range(0, cells.length).noneMatch(isCaught)) {
            return List.of();
        }
        return List.copyOf(IntStream.range(0, residuals.length)
                .filter(cell -> isCaught.test(own.applyAsInt(cell)))
                .boxed()
                .collect(Collectors.groupingBy(own::applyAsInt, LinkedHashMap::new, Collectors.toList()))
                .values());
    }
}
