package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.solver.Budget;
import org.rankfit.spi.Kernels;

/** Starting points. */
final class Starts {

    /** Measurements beyond so many times the typical size would take over the singular vectors, and are zeroed. */
    private static final double TRIM = 3;

    /** Extra vectors let the last wanted one converge even where the next singular value is close. */
    private static final int SPARE_VECTORS = 3;

    /** Subspace iteration ends when the leading singular values grow by less than this share. */
    private static final double SETTLED = 0.01;

    private static final int MAX_ITERATIONS = 20;

    /** New components of a warm start begin at this share of the old entries: small, but off the saddle at zero. */
    private static final double SEEDLING = 1e-3;

    private Starts() {}

    /** Returns the rank-k spectral estimate of the trimmed measurements, rescaled by least squares. */
    static double[] spectral(Objective objective, SplittableRandom random) {
        double limit = TRIM * Sizes.typical(objective.targets());
        double[] trimmed = objective.targets().clone();
        for (int i = 0; i < trimmed.length; i++) {
            trimmed[i] = Math.abs(trimmed[i]) < limit ? trimmed[i] : 0;
        }
        Shape shape = objective.shape();
        Kernels kernels = objective.machine().kernels();
        ImplicitMatrix matrix = objective.operator().adjoint(trimmed);
        double[] point = shape.semidefinite()
                ? leadingEigenvectors(matrix, shape, random, kernels)
                : leadingTriplets(matrix, shape.rank(), random, kernels).balanced(shape);
        objective.moveTo(point);
        double[] fitted = objective.residuals().clone();
        objective.machine().axpy(1, objective.targets(), fitted);
        double size = objective.machine().dot(fitted, fitted);
        double scale = size > 0 ? Math.sqrt(Math.abs(objective.machine().dot(fitted, trimmed)) / size) : 0;
        shape.stacked(point).scaleColumns(c -> scale);
        return nudged(point, shape, random);
    }

    static double[] random(Shape shape, double entryVariance, SplittableRandom random) {
        return Factor.random(shape.stackedRows(), shape.rank(), random)
                .scaleColumns(c -> Math.sqrt(entryVariance))
                .values();
    }

    /** Takes an earlier model's rows by label, with its mean row for labels that it does not know. */
    static double[] warm(Model model, Data data, Shape shape, Units units, SplittableRandom random, Kernels kernels) {
        Factor left = model.rows().factorFor(data.rows()).scaleColumns(c -> 1 / units.factor());
        Factor right = model.cols().factorFor(data.cols()).scaleColumns(c -> 1 / units.factor());
        int width = Math.max(left.rank(), shape.rank());
        double[] point = Svd.ofProduct(left.withRank(width), right.withRank(width), kernels)
                .balanced(shape);
        Factor stacked = shape.stacked(point);
        double[] squares = stacked.columnSquares();
        double size = SEEDLING * (squares[0] > 0 ? Math.sqrt(squares[0] / stacked.rows()) : 1);
        Factor seedlings = Factor.random(stacked.rows(), stacked.rank(), random)
                .scaleColumns(c -> squares[c] <= SEEDLING * SEEDLING * squares[0] ? size : 0);
        return stacked.add(1, seedlings, kernels).values();
    }

    static Svd leadingTriplets(ImplicitMatrix matrix, int rank, SplittableRandom random, Kernels kernels) {
        int width = Math.min(rank + SPARE_VECTORS, Math.min(matrix.rows(), matrix.cols()));
        Svd svd = Svd.refine(matrix, Factor.random(matrix.cols(), width, random), kernels);
        for (int i = 1; i < MAX_ITERATIONS; i++) {
            Budget.checkInterrupt();
            double before = Arrays.stream(svd.values(), 0, rank).sum();
            svd = Svd.refine(matrix, svd.right(), kernels);
            if (Arrays.stream(svd.values(), 0, rank).sum() <= (1 + SETTLED) * before) {
                break;
            }
        }
        return svd;
    }

    /** The largest singular values of G + Gᵀ may be negative eigenvalues, so it takes twice as many as are wanted. */
    private static double[] leadingEigenvectors(
            ImplicitMatrix matrix, Shape shape, SplittableRandom random, Kernels kernels) {
        ImplicitMatrix symmetric = matrix.plusTranspose();
        Factor basis = leadingTriplets(symmetric, Math.min(2 * shape.rank(), shape.rows()), random, kernels)
                .right();
        Eigen eigen = Eigen.of(basis.transposeTimes(symmetric.times(basis), kernels));
        return basis.times(eigen.vectors().withRank(shape.rank()), kernels)
                .scaleColumns(c -> Math.sqrt(Math.abs(eigen.values()[c])))
                .values();
    }

    /** Trimming can leave a whole component at zero, where its gradient is zero too. A little noise frees it. */
    private static double[] nudged(double[] point, Shape shape, SplittableRandom random) {
        double size = SEEDLING * Sizes.rms(point);
        double[] noise =
                Factor.random(shape.stackedRows(), shape.rank(), random).values();
        Arrays.setAll(point, i -> point[i] + size * noise[i]);
        return point;
    }
}
