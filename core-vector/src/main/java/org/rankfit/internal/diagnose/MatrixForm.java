package org.rankfit.internal.diagnose;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.solver.Budget;
import org.rankfit.spi.Kernels;

/**
 * A quadratic form on matrices, q(E) = ⟨A(E), W A(E)⟩ + η‖E‖², and a search for its extremes over unit matrices of low
 * rank. Finding them is NP-hard, so the true range can only be wider than the one found.
 *
 * @param weigh applies W, and may return an array that its next call reuses
 */
record MatrixForm(Objective objective, UnaryOperator<double[]> weigh, double eta) {

    /** On Gaussian sensing, the range after so many steps is within a few percent of where it ends. */
    private static final int STEPS = 25;

    /** The least and the greatest value that were found. */
    record Range(double low, double high) {

        Range with(double value) {
            return new Range(Math.min(low, value), Math.max(high, value));
        }

        double size() {
            return Math.max(Math.abs(low), Math.abs(high));
        }

        /** Returns the δ for which the range, at its best scale, is 1 − δ to 1 + δ. It is 1 if it reaches zero. */
        double isometryConstant() {
            return low > 0 ? (high - low) / (high + low) : 1;
        }
    }

    /** Returns ‖A(E)‖². */
    static MatrixForm ofOperator(Objective objective) {
        return new MatrixForm(objective, UnaryOperator.identity(), 0);
    }

    /** Returns the Hessian of f(M) at the objective's point. */
    static MatrixForm ofLoss(Objective objective) {
        return new MatrixForm(
                objective, objective::outputHessianProduct, objective.penalty().matrixRidge());
    }

    /** Returns q(left · rightᵀ). */
    double value(Factor left, Factor right) {
        double[] measured = measure(left, right);
        return objective.machine().dot(measured, weigh.apply(measured)) + eta * squaredNorm(left, right);
    }

    /** Searches matrices of at most this rank, symmetric ones if M is. */
    Range range(int rank, SplittableRandom random) {
        Range range = new Range(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
        Cells cells = objective.operator().cells().orElse(null);
        if (cells != null) {
            range = singleCells(cells, range, random);
            // No loss sees a matrix that is zero but for one gap, which settles the low end.
            if (hasGap(cells, objective.shape().semidefinite())) {
                return range.with(eta);
            }
        }
        Shape shape = objective.shape();
        int width = Math.min(rank, Math.min(shape.rows(), shape.cols()));
        return climb(-1, width, climb(1, width, range, random), random);
    }

    static boolean hasGap(Cells cells, boolean symmetric) {
        long needed = symmetric ? cells.rows() * (cells.rows() + 1L) / 2 : (long) cells.rows() * cells.cols();
        if (cells.measurements() < needed) {
            return true;
        }
        BitSet seen = new BitSet();
        for (int i = 0; i < cells.measurements(); i++) {
            long outer = Math.max(cells.row(i), cells.col(i));
            seen.set((int)
                    (symmetric
                            ? outer * (outer + 1) / 2 + Math.min(cells.row(i), cells.col(i))
                            : (long) cells.row(i) * cells.cols() + cells.col(i)));
        }
        return seen.cardinality() < needed;
    }

    /** Returns matrix + scale · left · rightᵀ. */
    static ImplicitMatrix plusProduct(ImplicitMatrix matrix, double scale, Factor left, Factor right, Kernels kernels) {
        return ImplicitMatrix.of(
                matrix.rows(),
                matrix.cols(),
                (in, out) -> {
                    matrix.addProduct(in, out);
                    out.add(scale, left.times(right.transposeTimes(in, kernels), kernels), kernels);
                },
                (in, out) -> {
                    matrix.addTransposeProduct(in, out);
                    out.add(scale, right.times(left.transposeTimes(in, kernels), kernels), kernels);
                });
    }

    /**
     * Tries the cells at both ends of W's diagonal, which random signs s show as s·(W s). For a sum of terms they are
     * the extremes.
     */
    private Range singleCells(Cells cells, Range soFar, SplittableRandom random) {
        double[] signs = new double[cells.measurements()];
        Arrays.setAll(signs, i -> random.nextBoolean() ? 1 : -1);
        double[] weighed = weigh.apply(signs);
        int least = 0;
        int greatest = 0;
        for (int i = 0; i < signs.length; i++) {
            least = signs[i] * weighed[i] < signs[least] * weighed[least] ? i : least;
            greatest = signs[i] * weighed[i] > signs[greatest] * weighed[greatest] ? i : greatest;
        }
        Range range = soFar;
        for (int position : new int[] {least, greatest}) {
            Factor left = Factor.zeros(cells.rows(), 2);
            Factor right = Factor.zeros(cells.cols(), 2);
            left.set(cells.row(position), 0, 1);
            right.set(cells.col(position), 0, 1);
            if (objective.shape().semidefinite()) {
                left.set(cells.col(position), 1, 1);
                right.set(cells.row(position), 1, 1);
            }
            range = range.with(value(left, right) / squaredNorm(left, right));
        }
        return range;
    }

    /** The power method on E ± ∇q(E)/size, cut back to the rank by one step of subspace iteration each time. */
    private Range climb(int sign, int rank, Range soFar, SplittableRandom random) {
        Kernels kernels = objective.machine().kernels();
        boolean symmetric = objective.shape().semidefinite();
        Factor left = Factor.random(objective.shape().rows(), rank, random);
        Factor right = symmetric
                ? left.withRank(rank)
                : Factor.random(objective.shape().cols(), rank, random);
        Range range = soFar;
        for (int step = 0; step < STEPS; step++) {
            Budget.checkInterrupt();
            double norm = Math.sqrt(squaredNorm(left, right));
            if (!(norm > 0 && Double.isFinite(norm))) {
                break;
            }
            right.scaleColumns(c -> 1 / norm);
            double[] measured = measure(left, right);
            double[] weighed = weigh.apply(measured);
            range = range.with(objective.machine().dot(measured, weighed) + eta);
            double pace = range.size() > 0 ? sign / range.size() : 0;
            ImplicitMatrix next = plusProduct(
                    objective
                            .operator()
                            .adjoint(Arrays.stream(weighed).map(w -> pace * w).toArray()),
                    1 + pace * eta,
                    left,
                    right,
                    kernels);
            next = symmetric ? next.plusTranspose() : next;
            left = Svd.ofTall(next.times(Svd.ofTall(right, kernels).left()), kernels)
                    .left();
            right = next.transposeTimes(left);
            if (symmetric) {
                right = left.times(left.transposeTimes(right, kernels), kernels);
            }
        }
        return range;
    }

    private double[] measure(Factor left, Factor right) {
        double[] measured = new double[objective.operator().measurements()];
        objective.operator().measure(left, right, measured);
        return measured;
    }

    private double squaredNorm(Factor left, Factor right) {
        Kernels kernels = objective.machine().kernels();
        return left.gram(kernels).dot(right.gram(kernels), kernels);
    }
}
