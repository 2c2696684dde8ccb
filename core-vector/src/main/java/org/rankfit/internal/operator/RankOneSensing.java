package org.rankfit.internal.operator;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.spi.Kernels;

/** Measurements aᵢᵀ M bᵢ, from the vectors alone: (aᵢᵀU)·(bᵢᵀV) needs neither aᵢbᵢᵀ nor M. */
public final class RankOneSensing implements Design {

    private final Factor leftVectors;
    private final Factor rightVectors;
    private final double unit;
    private final double gain;

    /** Copies the vectors, one to a row. */
    public RankOneSensing(double[][] left, double[][] right) {
        leftVectors = Factor.copyOf(left);
        rightVectors = Factor.copyOf(right);
        unit = normalise(leftVectors) * normalise(rightVectors);
        double[] sizes = new double[left.length];
        Arrays.setAll(sizes, i -> Sizes.rms(leftVectors.row(i)) * Sizes.rms(rightVectors.row(i)));
        gain = Sizes.rms(sizes);
        if (gain == 0 || unit < Double.MIN_NORMAL || unit > Double.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "the sensing vectors' products are all zero, or beyond double precision");
        }
    }

    @Override
    public int rows() {
        return leftVectors.rank();
    }

    @Override
    public int cols() {
        return rightVectors.rank();
    }

    @Override
    public int measurements() {
        return leftVectors.rows();
    }

    @Override
    public Operator open(Machine machine) {
        return new Opened(machine.kernels());
    }

    private static double normalise(Factor vectors) {
        double unit = Sizes.unitNear(Sizes.rms(vectors.values()));
        vectors.scaleColumns(c -> 1 / unit);
        return unit;
    }

    private final class Opened implements Operator {
        private final Kernels kernels;

        Opened(Kernels kernels) {
            this.kernels = kernels;
        }

        @Override
        public int rows() {
            return leftVectors.rank();
        }

        @Override
        public int cols() {
            return rightVectors.rank();
        }

        @Override
        public int measurements() {
            return leftVectors.rows();
        }

        @Override
        public double gain() {
            return gain;
        }

        @Override
        public double unit() {
            return unit;
        }

        @Override
        public void measure(Factor left, Factor right, double[] out) {
            Factor a = leftVectors.times(left, kernels);
            Factor b = rightVectors.times(right, kernels);
            Arrays.setAll(out, i -> kernels.dot(a.values(), a.start(i), b.values(), b.start(i), a.rank()));
        }

        @Override
        public ImplicitMatrix adjoint(double[] values) {
            return ImplicitMatrix.of(
                    rows(),
                    cols(),
                    (in, out) -> addSandwich(leftVectors, values, rightVectors, in, out),
                    (in, out) -> addSandwich(rightVectors, values, leftVectors, in, out));
        }

        @Override
        public Blocks leftBlocks(double[] weights, Factor right) {
            return DenseOperator.expectedBlock(weights, right, gain, kernels);
        }

        @Override
        public Blocks rightBlocks(double[] weights, Factor left) {
            return DenseOperator.expectedBlock(weights, left, gain, kernels);
        }

        @Override
        public Optional<Whitening> whitening(IntToDoubleFunction rootWeight, boolean semidefinite) {
            return Whitening.ofVectors(
                    leftVectors.withRank(rows()).scaleRows(rootWeight),
                    rightVectors.withRank(cols()).scaleRows(rootWeight),
                    semidefinite,
                    kernels);
        }

        /** Adds outerᵀ · diag(values) · inner · in to out. */
        private void addSandwich(Factor outer, double[] values, Factor inner, Factor in, Factor out) {
            out.add(1, outer.transposeTimes(inner.times(in, kernels).scaleRows(i -> values[i]), kernels), kernels);
        }
    }
}
