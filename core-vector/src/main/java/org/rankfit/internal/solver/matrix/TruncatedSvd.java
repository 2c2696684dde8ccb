package org.rankfit.internal.solver.matrix;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.solver.Budget;
import org.rankfit.spi.Kernels;

/**
 * Shrinks the singular values of one implicit matrix after another. Each differs little from the last, so a few sweeps
 * of subspace iteration from the last one's vectors are enough. The block of vectors grows and shrinks with the rank.
 *
 * <p>For a semidefinite unknown it shrinks the eigenvalues of the symmetric part, and so drops the negative ones.
 */
public final class TruncatedSvd {

    /** Vectors beyond those kept speed up the iteration, and show the next singular value as it rises. */
    private static final int SPARE_VECTORS = 3;

    /** The start's error is about one step of the solver, so a sweep need only cut it to this share. */
    private static final double REDUCTION = 0.1;

    /** Where there is no gap after the kept values, it also matters little which vectors are kept. */
    private static final int MAX_SWEEPS = 6;

    /** Once the block is this share of the shorter side, one whole decomposition is cheaper than the sweeps. */
    private static final double WHOLE_SHARE = 0.4;

    /** A vector whose singular value is below this share of the largest is rounding, and may have shrunk to nothing. */
    private static final double RESOLVED = 1e-7;

    /** {@link Svd#ofTall} gives a zero matrix values below this, and not 0. */
    private static final double ZERO = 1e-150;

    /** Arrays as large as the block's two sides that a step holds at its peak. */
    private static final int BLOCKS_HELD = 12;

    private final Shape shape;
    private final int shortSide;
    private final Kernels kernels;
    private final SplittableRandom random;
    private Factor guess;
    private Svd block;
    private int occupied;

    /** Makes room for the shape's rank at first. */
    public TruncatedSvd(Shape shape, Kernels kernels, SplittableRandom random) {
        this.shape = shape;
        this.kernels = kernels;
        this.random = random;
        shortSide = Math.min(shape.rows(), shape.cols());
        guess = Factor.random(shape.cols(), widthFor(shape.rank()), random);
        block = zero().svd();
    }

    LowRank zero() {
        return LowRank.zero(shape, kernels);
    }

    /** Returns the matrix with its singular values shrunk, as far as the block reaches. */
    LowRank shrink(ImplicitMatrix matrix, Shrinkage shrinkage) {
        ImplicitMatrix target = shape.semidefinite() ? zero().plus(0.5, matrix.plusTranspose()) : matrix;
        Factor vectors = guess;
        double error = 1;
        for (int sweep = 1; ; sweep++) {
            Budget.checkInterrupt();
            block = isWhole() ? whole(target) : Svd.refine(target, vectors, kernels);
            Svd signed = shape.semidefinite() ? eigenpairs(target, block.right()) : block;
            double threshold = shrinkage.threshold(signed.values());
            int kept = Math.min(countAbove(signed.values(), threshold), shrinkage.maxRank());
            double weakest = kept > 0 ? signed.values()[kept - 1] : threshold;
            occupied = Math.max(kept, countAbove(block.values(), kept == shrinkage.maxRank() ? weakest : threshold));
            // A sweep multiplies by the matrix twice, so what lies outside the block fades by the gap's square.
            double gap = block.values()[block.values().length - 1] / weakest;
            error *= gap * gap;
            if (isWhole() || error <= REDUCTION || sweep == MAX_SWEEPS) {
                return kept > 0 ? lowered(signed.leading(kept), threshold) : zero();
            }
            vectors = block.right();
        }
    }

    /**
     * Starts later decompositions from the last one. Returns false if its block was too narrow to hold every value that
     * counts; the next is wider.
     */
    boolean keep() {
        boolean complete = isWhole() || occupied < guess.rank();
        int width = widthFor(complete ? occupied : 2 * occupied);
        int resolved = Math.min(width, countAbove(block.values(), 0));
        guess = block.right().withRank(width);
        Factor.random(shape.cols(), width - resolved, random)
                .scaleColumns(c -> 1 / Math.sqrt(shape.cols()))
                .copyColumns(0, width - resolved, guess, resolved);
        return complete;
    }

    private boolean isWhole() {
        return guess.rank() == shortSide;
    }

    private int widthFor(int rank) {
        int wanted = rank + Math.max(SPARE_VECTORS, rank / 4);
        int width = wanted >= WHOLE_SHARE * shortSide ? shortSide : wanted;
        Heap.require(
                8.0 * BLOCKS_HELD * width * ((double) shape.rows() + shape.cols()),
                "a truncated SVD of " + shape.rows() + " x " + shape.cols() + " at rank " + rank);
        return width;
    }

    private Svd whole(ImplicitMatrix matrix) {
        Factor identity = Factor.zeros(shortSide, shortSide);
        for (int i = 0; i < shortSide; i++) {
            identity.set(i, i, 1);
        }
        if (shape.cols() < shape.rows()) {
            return Svd.ofTall(matrix.times(identity), kernels);
        }
        Svd transposed = Svd.ofTall(matrix.transposeTimes(identity), kernels);
        return new Svd(/* left= */ transposed.right(), transposed.values(), /* right= */ transposed.left());
    }

    private Svd eigenpairs(ImplicitMatrix symmetric, Factor basis) {
        Eigen eigen = Eigen.of(basis.transposeTimes(symmetric.times(basis), kernels));
        Factor vectors = basis.times(eigen.vectors(), kernels);
        return new Svd(vectors, eigen.values(), vectors);
    }

    private LowRank lowered(Svd svd, double threshold) {
        Arrays.setAll(svd.values(), c -> svd.values()[c] - threshold);
        return new LowRank(svd, kernels);
    }

    /** Values that are only rounding never count. */
    private int countAbove(double[] values, double limit) {
        double floor = Math.max(RESOLVED * block.values()[0], ZERO);
        return Sizes.countAbove(values, Math.max(limit, floor));
    }
}
