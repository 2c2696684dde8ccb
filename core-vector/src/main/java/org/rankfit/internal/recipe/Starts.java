package org.rankfit.internal.recipe;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.rankfit.internal.algebra.Balancing;
import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.StartSpec;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.solver.Budget;
import org.rankfit.spi.Kernels;

/** Starting points. */
public final class Starts {

    /** Measurements beyond so many times the typical size would take over the singular vectors, and are zeroed. */
    private static final double TRIM = 3;

    /** Extra vectors let the last wanted one converge even where the next singular value is close. */
    private static final int SPARE_VECTORS = 2;

    /** Subspace iteration ends when the leading singular values grow by less than this share. */
    private static final double SETTLED = 0.01;

    private static final int MAX_ITERATIONS = 20;

    /** The noise added to a spectral start, as a share of its entries. */
    private static final double NUDGE = 1e-3;

    /** A component of a warm start whose singular value is below this share of the largest has died. */
    private static final double DEAD = 1e-10;

    private Starts() {}

    /** Returns the start that the settings ask for. */
    public static double[] asked(Descent descent, Data data) {
        Context context = descent.context();
        StartSpec start = context.settings().start().orElseGet(StartSpec.Spectral::new);
        if (start instanceof StartSpec.Warm warm) {
            return warm(descent, warm.model(), data);
        }
        if (start instanceof StartSpec.Given given) {
            Shape shape = descent.objective().shape();
            return shape.stack(
                    given(given.left(), data.rows(), shape, context.units()),
                    given(given.right(), data.cols(), shape, context.units()));
        }
        return start instanceof StartSpec.Random ? random(descent) : spectral(descent);
    }

    public static double[] spectral(Descent descent) {
        return grown(descent, new double[descent.objective().shape().size()], 0);
    }

    /** Returns the rank-k spectral estimate of the trimmed measurements, rescaled by least squares. */
    private static double[] spectral(Objective objective, double[] values, Shape shape, SplittableRandom random) {
        double limit = TRIM * Sizes.typical(values);
        double[] trimmed = objective.vacate();
        Machine machine = objective.machine();
        machine.forRanges(trimmed.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                trimmed[i] = Math.abs(values[i]) < limit ? values[i] : 0;
            }
        });
        ImplicitMatrix matrix = objective.operator().adjoint(trimmed);
        double[] point = shape.semidefinite()
                ? leadingEigenvectors(matrix, shape, random, machine.kernels())
                : leadingTriplets(matrix, shape.rank(), random, machine.kernels())
                        .balanced(shape);
        double[] fitted =
                Sizes.sample(values.length, objective.operator().outputs(shape.left(point), shape.right(point)));
        double[] measured = Sizes.sample(values.length, i -> trimmed[i]);
        double size = machine.dot(fitted, fitted);
        double scale = size > 0 ? Math.sqrt(Math.abs(machine.dot(fitted, measured)) / size) : 0;
        shape.stacked(point).scaleColumns(c -> scale);
        return nudged(point, shape, random);
    }

    static double[] random(Descent descent) {
        Shape shape = descent.objective().shape();
        return Factor.random(
                        shape.stackedRows(), shape.rank(), descent.context().random())
                .scaleColumns(c -> Math.sqrt(descent.entryVariance()))
                .values();
    }

    private static Factor given(Factor factor, Axis axis, Shape shape, Units units) {
        if (factor.rows() != axis.size() || factor.rank() != shape.rank()) {
            throw new IllegalArgumentException("a factor of the start is " + factor.rows() + " x " + factor.rank()
                    + ", but must be " + axis.size() + " x " + shape.rank());
        }
        return scaled(axis.slotRows(factor), units);
    }

    private static Factor scaled(Factor factor, Units units) {
        if (Sizes.max(factor.scaleColumns(c -> 1 / units.factor()).values()) > Math.sqrt(Units.LARGEST_VALUE)) {
            throw new IllegalArgumentException("the start is out of all proportion to the values");
        }
        return factor;
    }

    /** Takes an earlier model's rows by label, with its mean row for labels that it does not know. */
    private static double[] warm(Descent descent, Model model, Data data) {
        Objective objective = descent.objective();
        Shape shape = objective.shape();
        int width = Math.max(model.rows().slots().rank(), shape.rank());
        Factor left = model.rows().factorFor(data.rows());
        Factor right = model.cols().factorFor(data.cols());
        Balancing.evenOut(left, right);
        scaled(left, descent.context().units());
        scaled(right, descent.context().units());
        Svd svd = Svd.ofProduct(
                left.withRank(width), right.withRank(width), objective.machine().kernels());
        int alive = Sizes.countAbove(svd.values(), DEAD * Math.max(svd.values()[0], 1));
        return grown(descent, svd.balanced(shape), alive);
    }

    /** Returns the start that cuts an earlier point to a descent's rank, or grows it to that. */
    public static Function<Descent, double[]> resized(Shape earlier, double[] point) {
        return descent -> {
            int rank = descent.objective().shape().rank();
            return grown(descent, earlier.stacked(point).withRank(rank).values(), Math.min(earlier.rank(), rank));
        };
    }

    /**
     * Fills a point's components from {@code kept} on, which must be zero, from what the others leave unexplained. The
     * objective must be moved afterwards.
     */
    static double[] grown(Descent descent, double[] point, int kept) {
        Objective objective = descent.objective();
        Shape shape = objective.shape();
        if (kept < shape.rank()) {
            double[] unexplained =
                    descent.evidence().guesses(descent.context().settings().loss());
            if (kept > 0) {
                unexplained = unexplained.clone();
                objective.machine().axpy(-1, descent.evidence().outputs(shape, point), unexplained);
            }

            Shape rest = shape.withRank(shape.rank() - kept);
            rest.stacked(spectral(
                            objective, unexplained, rest, descent.context().random()))
                    .copyColumns(0, rest.rank(), shape.stacked(point), kept);
        }
        return point;
    }

    private static Svd leadingTriplets(ImplicitMatrix matrix, int rank, SplittableRandom random, Kernels kernels) {
        // Rows are padded anyway, so the vectors that fill the padding cost nothing.
        int width = Math.min(Cells.paddedWidth(rank + SPARE_VECTORS), Math.min(matrix.rows(), matrix.cols()));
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
        double size = NUDGE * Sizes.rms(point);
        double[] noise =
                Factor.random(shape.stackedRows(), shape.rank(), random).values();
        Arrays.setAll(point, i -> point[i] + size * noise[i]);
        return point;
    }
}
