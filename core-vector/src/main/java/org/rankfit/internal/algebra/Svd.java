package org.rankfit.internal.algebra;

import java.util.Arrays;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.spi.Kernels;

/** A thin singular value decomposition, left · diag(values) · rightᵀ, with the largest value first. */
@SuppressWarnings("ArrayRecordComponent")
public record Svd(Factor left, double[] values, Factor right) {

    /** A Gram matrix cannot tell eigenvalues below this share of its largest from rounding. */
    private static final double GRAM_RESOLUTION = 1e-16;

    /** Decomposes a stored matrix of few columns, with all its values to the precision of its entries. */
    private static Svd of(Factor matrix) {
        return Jacobi.of(matrix);
    }

    /**
     * Decomposes a tall matrix through its Gram matrix. The product is right to rounding, but values below 1e-8 of the
     * largest are not resolved, and their left vectors are short or zero.
     */
    public static Svd ofTall(Factor tall, Kernels kernels) {
        Svd small = ofGram(tall.gram(kernels));
        return new Svd(tall.times(small.left, kernels), small.values, small.right);
    }

    /** Decomposes left · rightᵀ without forming it. */
    public static Svd ofProduct(Factor left, Factor right, Kernels kernels) {
        Svd small = inBasesOf(left, right, kernels);
        return new Svd(left.times(small.left, kernels), small.values, right.times(small.right, kernels));
    }

    /** As {@link #ofProduct}, and slower, but it resolves singular values down to 1e-16 of the largest. */
    public static Svd ofProductPrecisely(Factor left, Factor right) {
        Kernels plain = new ScalarKernels();
        Svd ofLeft = of(left);
        Svd rest = of(right.times(ofLeft.right.scaleColumns(c -> ofLeft.values[c]), plain));
        return new Svd(ofLeft.left.times(rest.right, plain), rest.values, rest.left);
    }

    /** As {@link #ofProduct}, with the singular vectors given as combinations of the factors' columns. */
    public static Svd inBasesOf(Factor left, Factor right, Kernels kernels) {
        return ofGrams(left.gram(kernels), right.gram(kernels), kernels);
    }

    /** As {@link #inBasesOf}, from the factors' Gram matrices. */
    public static Svd ofGrams(Factor left, Factor right, Kernels kernels) {
        Svd a = ofGram(left);
        Svd b = ofGram(right);
        Svd core = of(
                a.right.scaleColumns(c -> a.values[c]).transposeTimes(b.right.scaleColumns(c -> b.values[c]), kernels));
        return new Svd(a.left.times(core.left, kernels), core.values, b.left.times(core.right, kernels));
    }

    private static Svd ofGram(Factor square) {
        Eigen gram = Eigen.of(square);
        double floor = Math.max(GRAM_RESOLUTION * gram.values()[0], Double.MIN_NORMAL);
        double[] values = new double[square.rank()];
        Arrays.setAll(values, c -> Math.sqrt(Math.max(gram.values()[c], floor)));
        return new Svd(gram.vectors().withRank(square.rank()).scaleColumns(c -> 1 / values[c]), values, gram.vectors());
    }

    /**
     * Improves the leading singular triplets of a large matrix by one step of subspace iteration (Halko, Martinsson and
     * Tropp, 2011).
     *
     * @param guess columns that roughly span the leading right singular vectors
     */
    public static Svd refine(ImplicitMatrix matrix, Factor guess, Kernels kernels) {
        Factor basis = ofTall(matrix.times(guess), kernels).left;
        Svd projected = ofTall(matrix.transposeTimes(basis), kernels);
        return new Svd(basis.times(projected.right, kernels), projected.values, projected.left);
    }

    /** Returns a copy of the first so many triplets. */
    public Svd leading(int rank) {
        return new Svd(left.withRank(rank), Arrays.copyOf(values, rank), right.withRank(rank));
    }

    /** Returns the point whose two factors share each singular value equally. */
    public double[] balanced(Shape shape) {
        Svd kept = leading(shape.rank());
        double[] point = shape.stack(kept.left, kept.right);
        shape.stacked(point).scaleColumns(c -> Math.sqrt(kept.values[c]));
        return point;
    }
}
