package org.rankfit.internal.bayes;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Operator;

/**
 * Variational Bayes for uᵢ·vⱼ + aᵢ + bⱼ (after Lim and Teh, 2007). A point estimate of a row with few cells fits their
 * noise, and misleads the other factor. Here each row keeps its uncertainty, which the other factor allows for, and
 * the learned priors act as a ridge that needs no search.
 *
 * <p>The factors are [u, a, 1] and [v, 1, b], so that their product is the whole model.
 */
public final class Posterior {

    public static final int OFFSET_COLUMNS = 2;

    /** Offsets start this far apart, on values near 1, or their prior would hold them at zero. */
    private static final double FIRST_OFFSETS = 0.1;

    private final Machine machine;
    private final Operator operator;
    private final int[] rowCounts;
    private final int[] colCounts;
    private final Beliefs rows;
    private final Beliefs cols;
    private final Sites sites;

    /** Starts from guesses at U and V, for an operator that reads cells. */
    public Posterior(Machine machine, Operator operator, Factor left, Factor right, SplittableRandom random) {
        this.machine = machine;
        this.operator = operator;
        Cells cells = operator.cells().orElseThrow();
        rowCounts = cells.rowCounts();
        colCounts = cells.colCounts();
        rows = new Beliefs(withOffsets(left, random), left.rank() + 1, rowCounts);
        cols = new Beliefs(withOffsets(right, random), right.rank(), colCounts);
        sites = Sites.of(operator.measurements());
        predict();
    }

    /** Returns the bytes that a posterior of this shape needs at its peak. */
    public static double bytes(Shape shape, int measurements) {
        double width = shape.rank() + OFFSET_COLUMNS;
        return 8 * (2.5 * width * (width + 1) * shape.stackedRows() + 16.0 * measurements);
    }

    /** Returns the mean of [u, a, 1], for reading only. */
    public Factor left() {
        return rows.means();
    }

    /** Returns the mean of [v, 1, b], for reading only. */
    public Factor right() {
        return cols.means();
    }

    /** Returns the sites, for reading only. */
    public Sites sites() {
        return sites;
    }

    /** Updates both factors in turn, the one with more rows first, and returns the loss before that. */
    public double sweep(Likelihood likelihood) {
        double loss = likelihood.approximate(sites);
        ImplicitMatrix precisions = operator.adjoint(sites.precisions());
        ImplicitMatrix pulls = operator.adjoint(sites.pulls());
        Runnable ofRows = () -> rows.update(precisions.times(cols.moments()), pulls.times(right()), machine);
        Runnable ofCols =
                () -> cols.update(precisions.transposeTimes(rows.moments()), pulls.transposeTimes(left()), machine);
        (hasMoreRows() ? List.of(ofRows, ofCols) : List.of(ofCols, ofRows)).forEach(Runnable::run);
        predict();
        return loss;
    }

    /** Returns the variance that each row gives its predictions, over that of its noise. */
    public double[] rowDoubts(Likelihood likelihood) {
        return doubts(rows, likelihood::rowVariance, cols, col -> colCounts[col] / likelihood.colVariance(col));
    }

    public double[] colDoubts(Likelihood likelihood) {
        return doubts(cols, likelihood::colVariance, rows, row -> rowCounts[row] / likelihood.rowVariance(row));
    }

    private double[] doubts(Beliefs own, IntToDoubleFunction noise, Beliefs other, IntToDoubleFunction weight) {
        double[] moments = other.totalMoments(weight, machine.kernels());
        return IntStream.range(0, own.means().rows())
                .mapToDouble(row -> own.variance(row, moments) / operator.measurements() / noise.applyAsDouble(row))
                .toArray();
    }

    /** The second moment of u·v is the dot product of E[u uᵀ] and E[v vᵀ]. */
    private void predict() {
        double[] means = sites.means();
        double[] variances = sites.variances();
        operator.measure(left(), right(), means);
        if (hasMoreRows()) {
            operator.measure(rows.moments(), cols.doubledMoments(), variances);
        } else {
            operator.measure(rows.doubledMoments(), cols.moments(), variances);
        }
        Arrays.setAll(variances, i -> Math.max(variances[i] - means[i] * means[i], 0));
    }

    private boolean hasMoreRows() {
        return left().rows() >= right().rows();
    }

    private static Factor withOffsets(Factor factor, SplittableRandom random) {
        return factor.beside(
                Factor.random(factor.rows(), OFFSET_COLUMNS, random).scaleColumns(c -> FIRST_OFFSETS));
    }
}
