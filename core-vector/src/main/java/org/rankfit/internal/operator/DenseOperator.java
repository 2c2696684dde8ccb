package org.rankfit.internal.operator;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.spi.Kernels;
import org.rankfit.spi.LinearOperator;

/** Forms the matrix from its factors and hands it to a {@link LinearOperator}, scaled to a gain near 1. */
final class DenseOperator implements Operator {

    /** The gain only sets the ridge and the preconditioner, so a few probes are enough. */
    private static final int PROBES = 4;

    /** With so many samples for each line that is mixed, chance makes an even design look uneven by a factor of 1.7. */
    private static final int SAMPLES_PER_LINE = 16;

    /** So many samples give the size of a line to a tenth. */
    private static final int FEWEST_SAMPLES = 64;

    /** The adjoint may be off by this share, which allows for an operator that works in single precision. */
    private static final double ADJOINT_TOLERANCE = 1e-3;

    private final LinearOperator map;
    private final Kernels kernels;
    private final Runnable release;
    private final double[] estimate;
    private final double[] adjoint;
    private final double unit;
    private final double gain;

    DenseOperator(LinearOperator map, Kernels kernels, Runnable release) {
        this.map = map;
        this.kernels = kernels;
        this.release = release;
        estimate = new double[map.rows() * map.cols()];
        adjoint = new double[estimate.length];
        double usersGain = probeGain();
        unit = Sizes.unitNear(usersGain);
        gain = usersGain / unit;
    }

    @Override
    public int rows() {
        return map.rows();
    }

    @Override
    public int cols() {
        return map.cols();
    }

    @Override
    public int measurements() {
        return map.measurements();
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
        kernels.gemm(
                false,
                true,
                rows(),
                cols(),
                left.rank(),
                left.values(),
                left.offset(),
                right.values(),
                right.offset(),
                estimate,
                0);
        Arrays.fill(out, 0);
        map.apply(estimate, out);
        divideByUnit(out);
    }

    @Override
    public ImplicitMatrix adjoint(double[] values) {
        Arrays.fill(adjoint, 0);
        map.adjoint(values, adjoint);
        divideByUnit(adjoint);
        return ImplicitMatrix.of(Factor.of(adjoint, rows(), cols()), kernels);
    }

    @Override
    public Blocks leftBlocks(double[] weights, Factor right) {
        return expectedBlock(weights, right, gain, kernels);
    }

    @Override
    public Blocks rightBlocks(double[] weights, Factor left) {
        return expectedBlock(weights, left, gain, kernels);
    }

    /** A*(z) for random z has the covariance of the sensing matrices. Where those are as few, they are taken themselves. */
    @Override
    public Optional<Whitening> whitening(IntToDoubleFunction rootWeight, boolean semidefinite) {
        int count = Math.min(measurements(), Math.max(mixesFor(rows(), cols()), mixesFor(cols(), rows())));
        Factor stack = Factor.zeros(rows(), Heap.arrayLength((long) count * cols(), "whitening the design"));
        Factor mixed = Factor.of(adjoint, rows(), cols());
        SplittableRandom random = new SplittableRandom(0);
        double[] shares = new double[measurements()];
        for (int mix = 0; mix < count; mix++) {
            Workers.checkInterrupt(Thread.currentThread());
            for (int i = 0; i < shares.length; i++) {
                double share = count < shares.length ? random.nextDouble(-1, 1) : i == mix ? 1 : 0;
                shares[i] = share * rootWeight.applyAsDouble(i);
            }
            adjoint(shares);
            for (int row = 0; row < rows(); row++) {
                for (int col = 0; col < cols(); col++) {
                    stack.set(row, mix * cols() + col, mixed.get(row, col) + (semidefinite ? mixed.get(col, row) : 0));
                }
            }
        }
        return Whitening.ofMatrices(stack, cols(), semidefinite, kernels);
    }

    @Override
    public void close() {
        release.run();
    }

    /** For an operator that favours no direction, every row's block is gain²·Σweights times the other's Gram matrix. */
    static Blocks expectedBlock(double[] weights, Factor other, double gain, Kernels kernels) {
        double scale = gain * gain * Arrays.stream(weights).sum();
        return new Blocks(other.gram(kernels).scaleColumns(c -> scale).values(), 1, other.rank(), other.rank());
    }

    /** Each matrix gives a line as many samples as the other side is long. */
    private static int mixesFor(int lines, int others) {
        int samples = Math.max(FEWEST_SAMPLES, lines <= LineBasis.MOST_MIXED ? SAMPLES_PER_LINE * lines : 0);
        return (samples - 1) / others + 1;
    }

    private void divideByUnit(double[] values) {
        double inverse = 1 / unit;
        for (int i = 0; i < values.length; i++) {
            values[i] *= inverse;
        }
    }

    /** Also checks ⟨A(E), y⟩ = ⟨E, A*(y)⟩, since a wrong adjoint would give a wrong answer and no error. */
    private double probeGain() {
        SplittableRandom random = new SplittableRandom(0);
        double[] sizes = new double[PROBES];
        for (int probe = 0; probe < PROBES; probe++) {
            double[] matrix = Factor.random(rows(), cols(), random).values();
            double[] measured = new double[measurements()];
            map.apply(matrix.clone(), measured);
            sizes[probe] = Sizes.rms(measured);
            if (!Double.isFinite(sizes[probe])) {
                int bad = IntStream.range(0, measured.length)
                        .filter(i -> !Double.isFinite(measured[i]))
                        .findFirst()
                        .orElseThrow();
                throw new IllegalArgumentException(
                        "the operator gives " + measured[bad] + " for measurement " + bad + " of a finite matrix");
            }
            if (probe == 0) {
                checkAdjoint(matrix, measured, random);
            }
        }
        if (Sizes.max(sizes) == 0) {
            throw new IllegalArgumentException("the operator is zero, so its measurements say nothing of the matrix");
        }
        return Sizes.rms(sizes) / Math.sqrt(estimate.length);
    }

    private void checkAdjoint(double[] matrix, double[] measured, SplittableRandom random) {
        double[] values = Factor.random(measured.length, 1, random).values();
        map.adjoint(values.clone(), adjoint);
        double forward = kernels.dot(measured, 0, values, 0, values.length);
        double backward = kernels.dot(matrix, 0, adjoint, 0, matrix.length);
        if (!(Math.abs(forward - backward) <= ADJOINT_TOLERANCE * Sizes.rms(measured) * Math.sqrt(measured.length))) {
            throw new IllegalArgumentException(
                    "the operator's adjoint does not match it: for random M and y, <A(M), y> is " + forward
                            + " but <M, A*(y)> is " + backward);
        }
    }
}
