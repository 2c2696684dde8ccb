package org.rankfit.bench.jmh;

import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.objective.Response;
import org.rankfit.internal.operator.Operator;

/** What a solver asks for at each step: the value and gradient of least squares, here at random factors U and V. */
final class Gradient {

    private final Objective objective;
    private final double[] point;
    private final Factor left;
    private final Factor right;

    Gradient(Machine machine, Operator operator, int rank, double[] values) {
        Shape shape = new Shape(operator.rows(), operator.cols(), rank, false);
        objective = new Objective(machine, operator, shape, Response.of(values));
        point = new Inputs(2).signed(shape.size());
        left = shape.left(point);
        right = shape.right(point);
    }

    Workload workload() {
        double[] gradient = new double[point.length];
        return new Workload(gradient, () -> {
            objective.moveTo(point);
            objective.value();
            objective.gradient(gradient);
        });
    }

    /** An entry of U Vᵀ. */
    double entry(int row, int col) {
        double sum = 0;
        for (int k = 0; k < left.rank(); k++) {
            sum += left.get(row, k) * right.get(col, k);
        }
        return sum;
    }

    /** Adds what one cell of the loss's slope G gives to ∇U = G V and to ∇V = Gᵀ U. */
    void addCell(Terms terms, int row, int col, double slope) {
        for (int k = 0; k < left.rank(); k++) {
            terms.add(left.start(row) + k, slope * right.get(col, k));
            terms.add(right.start(col) + k, slope * left.get(row, k));
        }
    }
}
