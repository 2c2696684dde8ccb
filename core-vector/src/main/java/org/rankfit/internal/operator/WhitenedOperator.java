package org.rankfit.internal.operator;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.spi.Kernels;

/** Another operator in the bases of its {@link Whitening}, with a gain of 1. That one stays open when this closes. */
public final class WhitenedOperator implements Operator {
    /** The gain only sets the ridge and the preconditioner, so a few random matrices of a low rank show it. */
    private static final int PROBES = 8;

    private final Operator users;
    private final LineBasis rowBasis;
    private final LineBasis colBasis;
    private final Kernels kernels;

    private WhitenedOperator(Operator users, Whitening whitening, Kernels kernels) {
        this.users = users;
        this.kernels = kernels;
        rowBasis = whitening.rows();
        colBasis = whitening.cols();
        double scale = 1 / Math.sqrt(probeGain());
        Stream.of(rowBasis, colBasis).distinct().forEach(basis -> basis.scale(scale));
    }

    /** Returns the whitened operator of a sensing design, unless the design is even as it is. */
    public static Optional<WhitenedOperator> of(
            Operator users, double @Nullable [] weights, boolean semidefinite, Kernels kernels) {
        double largest = weights == null ? 1 : Sizes.max(weights);
        return users.whitening(i -> weights == null ? 1 : Math.sqrt(weights[i] / largest), semidefinite)
                .map(whitening -> new WhitenedOperator(users, whitening, kernels));
    }

    public LineBasis rowBasis() {
        return rowBasis;
    }

    public LineBasis colBasis() {
        return colBasis;
    }

    @Override
    public int rows() {
        return users.rows();
    }

    @Override
    public int cols() {
        return users.cols();
    }

    @Override
    public int measurements() {
        return users.measurements();
    }

    @Override
    public double gain() {
        return 1;
    }

    @Override
    public double unit() {
        return users.unit();
    }

    @Override
    public double cancellation() {
        return rowBasis.cancellation() * colBasis.cancellation();
    }

    @Override
    public void measure(Factor left, Factor right, double[] out) {
        users.measure(rowBasis.toUser(left), colBasis.toUser(right), out);
    }

    @Override
    public ImplicitMatrix adjoint(double[] values) {
        ImplicitMatrix matrix = users.adjoint(values);
        return ImplicitMatrix.of(
                rows(),
                cols(),
                (in, out) -> out.add(1, rowBasis.pullBack(matrix.times(colBasis.toUser(in))), kernels),
                (in, out) -> out.add(1, colBasis.pullBack(matrix.transposeTimes(rowBasis.toUser(in))), kernels));
    }

    @Override
    public Blocks leftBlocks(double[] weights, Factor right) {
        return DenseOperator.expectedBlock(weights, right, 1, kernels);
    }

    @Override
    public Blocks rightBlocks(double[] weights, Factor left) {
        return DenseOperator.expectedBlock(weights, left, 1, kernels);
    }

    private double probeGain() {
        SplittableRandom random = new SplittableRandom(0);
        double[] measured = new double[measurements()];
        double[] sizes = new double[PROBES];
        for (int probe = 0; probe < PROBES; probe++) {
            measure(Factor.random(rows(), PROBES, random), Factor.random(cols(), PROBES, random), measured);
            sizes[probe] = Sizes.rms(measured);
        }
        return Sizes.rms(sizes) / Math.sqrt((double) rows() * cols() * PROBES);
    }
}
