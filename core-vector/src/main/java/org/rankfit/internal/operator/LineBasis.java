package org.rankfit.internal.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.spi.Kernels;

/**
 * A change of basis W·D for the rows, or the columns, of sensing matrices: D scales each of these lines, and W mixes
 * them. It is learned from a factor that has each line's samples in a row, and the same change is made to those.
 */
public final class LineBasis {
    /** Mixing takes the square of the lines for each sample, so a longer side is only scaled. */
    static final int MOST_MIXED = 256;

    /** Lines are even if no mix of them is this many times as large as another. A random design's stay under 2. */
    private static final double EVEN = 3;

    /** A line that the earlier ones explain to this share is a mix of them, and the rest is rounding. */
    private static final double DEPENDENT = 1e-11;

    private final Kernels kernels;
    private final double[] scales;

    /** W, and the transpose of its inverse. They have no rows where the side is only scaled. */
    private final Factor mix;

    private final Factor unmix;

    /** Orthonormal mixes of the scaled lines that no measurement sees. */
    private final List<double[]> unseen = new ArrayList<>();

    LineBasis(int lines, Kernels kernels) {
        this.kernels = kernels;
        scales = new double[lines];
        Arrays.fill(scales, 1);
        mix = identity(lines <= MOST_MIXED ? lines : 0);
        unmix = identity(mix.rows());
    }

    /** Returns whether some lines are alike enough in size, and far enough from collinear, to serve as they are. */
    static boolean isEven(Factor lines, Kernels kernels) {
        int count = lines.rows();
        double[] squares = new double[count];
        if (count <= MOST_MIXED) {
            Factor gram = Factor.zeros(count, count);
            kernels.gemm(
                    false, true, count, count, lines.rank(), lines.values(), 0, lines.values(), 0, gram.values(), 0);
            squares = Eigen.of(gram).values();
        } else {
            Arrays.setAll(squares, line -> Math.pow(Sizes.rms(lines.row(line)), 2));
        }
        return Sizes.max(squares) <= EVEN * EVEN * Arrays.stream(squares).min().orElseThrow();
    }

    /** Brings every line to one size. All scaling comes before any {@link #decorrelate}. */
    void equalise(Factor lines) {
        double[] sizes = IntStream.range(0, lines.rows())
                .mapToDouble(line -> Sizes.rms(lines.row(line)))
                .toArray();
        Arrays.setAll(sizes, line -> sizes[line] < Double.MIN_NORMAL ? 1 : sizes[line]);
        lines.scaleRows(line -> 1 / sizes[line]);
        Arrays.setAll(scales, line -> scales[line] / sizes[line]);
    }

    /** Makes the lines orthogonal, by Gram and Schmidt. Their Gram matrix would lose half the digits that this keeps. */
    void decorrelate(Factor lines) {
        if (mix.rows() == 0) {
            equalise(lines);
        }
        for (int line = 0; line < mix.rows(); line++) {
            Workers.checkInterrupt(Thread.currentThread());
            Factor own = lines.rowRange(line, line + 1);
            double before = Sizes.rms(lines.row(line));
            // The second pass takes out what rounding left in the first.
            removeEarlier(lines, line);
            removeEarlier(lines, line);
            double after = Sizes.rms(lines.row(line));
            boolean isNew = after > DEPENDENT * before;
            if (!isNew) {
                addUnseen(mix.row(line));
            }
            own.scaleRows(row -> isNew ? 1 / after : 0);
            mix.rowRange(line, line + 1).scaleRows(row -> isNew ? 1 / after : 0);
            unmix.rowRange(line, line + 1).scaleRows(row -> isNew ? after : 0);
        }
        // The matrix gets nothing along what is unseen, so that equal lines share alike.
        for (int line = 0; line < mix.rows(); line++) {
            removeUnseen(mix.values(), mix.start(line));
        }
    }

    /** Lines are of one size before and after they are mixed, so large shares can only cancel. */
    double cancellation() {
        return Math.max(Sizes.max(mix.values()), 1);
    }

    void scale(double factor) {
        Arrays.setAll(scales, line -> scales[line] * factor);
    }

    /** Returns a factor in the user's basis, D·Wᵀ·factor. */
    public Factor toUser(Factor factor) {
        Factor mixed = mix.rows() == 0 ? factor.withRank(factor.rank()) : mix.transposeTimes(factor, kernels);
        return mixed.scaleRows(line -> scales[line]);
    }

    /** The inverse of {@link #toUser}, as far as measurements can tell. */
    public Factor fromUser(Factor factor) {
        Factor scaled = factor.withRank(factor.rank()).scaleRows(line -> 1 / scales[line]);
        return mix.rows() == 0 ? scaled : unmix.times(scaled, kernels);
    }

    /** The adjoint of {@link #toUser}, for gradients. It changes its argument. */
    Factor pullBack(Factor gradient) {
        gradient.scaleRows(line -> scales[line]);
        return mix.rows() == 0 ? gradient : mix.times(gradient, kernels);
    }

    private void removeEarlier(Factor lines, int line) {
        double[] all = lines.values();
        int length = lines.rank();
        for (int earlier = 0; earlier < line; earlier++) {
            double share = kernels.dot(all, lines.start(earlier), all, lines.start(line), length) / length;
            addRow(lines, -share, earlier, line);
            addRow(mix, -share, earlier, line);
            addRow(unmix, share, line, earlier);
        }
    }

    private void addRow(Factor matrix, double times, int from, int to) {
        kernels.axpy(times, matrix.values(), matrix.start(from), matrix.values(), matrix.start(to), matrix.rank());
    }

    private void addUnseen(double[] direction) {
        removeUnseen(direction, 0);
        double length = Sizes.rms(direction) * Math.sqrt(direction.length);
        if (length > 0) {
            unseen.add(Arrays.stream(direction).map(entry -> entry / length).toArray());
        }
    }

    private void removeUnseen(double[] values, int offset) {
        for (double[] direction : unseen) {
            double share = kernels.dot(direction, 0, values, offset, direction.length);
            kernels.axpy(-share, direction, 0, values, offset, direction.length);
        }
    }

    private static Factor identity(int size) {
        Factor identity = Factor.zeros(size, size);
        IntStream.range(0, size).forEach(i -> identity.set(i, i, 1));
        return identity;
    }
}
