package org.rankfit.internal.algebra;

import java.util.Arrays;

/** A product L Rᵀ as offsets, and factors whose columns have a mean of zero: l·r = a + b + (l − l̄)·(r − r̄). */
@SuppressWarnings("ArrayRecordComponent")
public record Centred(Factor left, Factor right, double[] rowOffsets, double[] colOffsets) {

    /** The rows' offsets have a mean of zero. */
    public static Centred of(Factor left, Factor right) {
        Factor leftMean = Factor.of(left.columnMeans(), 1, left.rank());
        Factor rightMean = Factor.of(right.columnMeans(), 1, right.rank());
        Centred centred = new Centred(
                less(left, leftMean), less(right, rightMean), new double[left.rows()], new double[right.rows()]);
        Arrays.setAll(centred.rowOffsets, row -> centred.left.rowDot(row, rightMean, 0));
        Arrays.setAll(centred.colOffsets, col -> right.rowDot(col, leftMean, 0));
        return centred;
    }

    private static Factor less(Factor factor, Factor mean) {
        Factor centred = Factor.zeros(factor.rows(), factor.rank());
        for (int row = 0; row < factor.rows(); row++) {
            for (int c = 0; c < factor.rank(); c++) {
                centred.set(row, c, factor.get(row, c) - mean.get(0, c));
            }
        }
        return centred;
    }
}
