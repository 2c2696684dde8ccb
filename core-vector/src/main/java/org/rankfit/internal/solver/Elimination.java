package org.rankfit.internal.solver;

import java.util.Optional;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.objective.BlockPreconditioner;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Operator;

/**
 * A completion problem seen as a kept factor and an eliminated one, which is the larger. With the kept factor held,
 * each row of the other has a small problem of its own.
 */
final class Elimination {
    private final Objective objective;
    private final Operator operator;
    private final Shape shape;
    private final Cells cells;
    private final boolean keepsLeft;

    private Elimination(Objective objective, Cells cells) {
        this.objective = objective;
        this.cells = cells;
        operator = objective.operator();
        shape = objective.shape();
        keepsLeft = shape.rows() <= shape.cols();
    }

    /** Returns nothing where a measurement mixes rows, or the two factors are one. */
    static Optional<Elimination> of(Objective objective) {
        return objective
                .operator()
                .cells()
                .filter(cells -> !objective.shape().semidefinite())
                .map(cells -> new Elimination(objective, cells));
    }

    Factor kept(double[] point) {
        return keepsLeft ? shape.left(point) : shape.right(point);
    }

    Factor eliminated(double[] point) {
        return keepsLeft ? shape.right(point) : shape.left(point);
    }

    int keptRow(int cell) {
        return keepsLeft ? cells.row(cell) : cells.col(cell);
    }

    int eliminatedRow(int cell) {
        return keepsLeft ? cells.col(cell) : cells.row(cell);
    }

    void measure(Factor kept, Factor eliminated, double[] out) {
        operator.measure(keepsLeft ? kept : eliminated, keepsLeft ? eliminated : kept, out);
    }

    /** Returns the matrix that holds the values in its cells, with one row for each kept row. */
    ImplicitMatrix spread(double[] values) {
        ImplicitMatrix matrix = operator.adjoint(values);
        return keepsLeft
                ? matrix
                : ImplicitMatrix.of(
                        /* rows= */ matrix.cols(),
                        /* cols= */ matrix.rows(),
                        matrix::addTransposeProduct,
                        matrix::addProduct);
    }

    Blocks keptBlocks(double[] weights, Factor eliminated) {
        return keepsLeft ? operator.leftBlocks(weights, eliminated) : operator.rightBlocks(weights, eliminated);
    }

    /** Returns the eliminated rows' systems at the objective's point. */
    RowSystems systems(double[] weights) {
        Factor kept = kept(objective.point());
        return new RowSystems(
                keepsLeft ? operator.rightBlocks(weights, kept) : operator.leftBlocks(weights, kept),
                BlockPreconditioner.diagonal(objective, kept));
    }

    /** Takes Newton's step in the eliminated factor alone, if that helps. For the squared loss it lands on the best. */
    void refit() {
        double before = objective.value();
        double[] origin = objective.point().clone();
        double[] gradient = new double[origin.length];
        objective.gradient(gradient);
        Factor change = eliminated(gradient);
        systems(objective.weights()).solve(change, change);
        double[] point = origin.clone();
        eliminated(point).add(-1, change, objective.machine().kernels());
        if (!GaussNewton.tryPoint(objective, point) || !(objective.value() <= before)) {
            objective.moveTo(origin);
        }
    }
}
