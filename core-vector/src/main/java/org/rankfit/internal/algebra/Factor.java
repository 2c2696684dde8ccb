package org.rankfit.internal.algebra;

import java.io.Serializable;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.spi.Kernels;

/** A row-major matrix of {@code rank} columns, as a view into an array. */
@SuppressWarnings("ArrayRecordComponent")
public record Factor(double[] values, int offset, int rows, int rank) implements Serializable {

    public static Factor zeros(int rows, int rank) {
        return of(new double[Heap.arrayLength((long) rows * rank, "a factor of " + rows + " rows")], rows, rank);
    }

    public static Factor of(double[] values, int rows, int rank) {
        return new Factor(values, 0, rows, rank);
    }

    /** Returns a copy of rows of one length. */
    public static Factor copyOf(double[][] rows) {
        Factor copy = zeros(rows.length, rows[0].length);
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(rows[i], 0, copy.values, copy.start(i), copy.rank);
        }
        return copy;
    }

    /** Returns a matrix of independent entries with mean 0 and variance 1. */
    public static Factor random(int rows, int rank, SplittableRandom random) {
        Factor factor = zeros(rows, rank);
        double halfWidth = Math.sqrt(3);
        Arrays.setAll(factor.values, i -> halfWidth * (2 * random.nextDouble() - 1));
        return factor;
    }

    public int size() {
        return rows * rank;
    }

    /** Returns where a row starts in {@link #values}. */
    public int start(int row) {
        return offset + row * rank;
    }

    /** Returns a range of the rows, which shares their values. */
    public Factor rowRange(int from, int to) {
        return new Factor(values, start(from), to - from, rank);
    }

    public double get(int row, int component) {
        return values[start(row) + component];
    }

    public void set(int row, int component, double value) {
        values[start(row) + component] = value;
    }

    public double[] row(int row) {
        return Arrays.copyOfRange(values, start(row), start(row + 1));
    }

    /** Copies {@code count} columns, from column {@code from} on, into {@code target} from column {@code to} on. */
    public void copyColumns(int from, int count, Factor target, int to) {
        for (int row = 0; row < rows; row++) {
            System.arraycopy(values, start(row) + from, target.values, target.start(row) + to, count);
        }
    }

    public void copyTo(Factor target) {
        System.arraycopy(values, offset, target.values, target.offset, size());
    }

    /** Returns a copy that is cut, or padded with zeros, to so many columns. */
    public Factor withRank(int newRank) {
        Factor copy = zeros(rows, newRank);
        copyColumns(0, Math.min(rank, newRank), copy, 0);
        return copy;
    }

    /** Returns a copy of so many rows, each from the place that a function gives. */
    public Factor pickRows(int count, IntUnaryOperator rowOf) {
        Factor picked = zeros(count, rank);
        for (int row = 0; row < count; row++) {
            System.arraycopy(values, start(rowOf.applyAsInt(row)), picked.values, picked.start(row), rank);
        }
        return picked;
    }

    /** Returns [this other]. */
    public Factor beside(Factor other) {
        Factor joined = withRank(rank + other.rank);
        other.copyColumns(0, other.rank, joined, rank);
        return joined;
    }

    /** Multiplies each column by its own number, in place. */
    public Factor scaleColumns(IntToDoubleFunction scale) {
        double[] scales = new double[rank];
        Arrays.setAll(scales, scale);
        for (int row = 0; row < rows; row++) {
            for (int c = 0; c < rank; c++) {
                values[start(row) + c] *= scales[c];
            }
        }
        return this;
    }

    /** Multiplies each row by its own number, in place. */
    public Factor scaleRows(IntToDoubleFunction scale) {
        for (int row = 0; row < rows; row++) {
            double factor = scale.applyAsDouble(row);
            for (int c = 0; c < rank; c++) {
                values[start(row) + c] *= factor;
            }
        }
        return this;
    }

    public double[] columnMeans() {
        double[] means = new double[rank];
        for (int row = 0; row < rows; row++) {
            for (int c = 0; c < rank; c++) {
                means[c] += get(row, c) / rows;
            }
        }
        return means;
    }

    /** Returns each column's root mean square, without overflow or underflow. */
    public double[] columnSizes() {
        return IntStream.range(0, rank)
                .mapToDouble(c -> Sizes.rms(
                        IntStream.range(0, rows).mapToDouble(row -> get(row, c)).toArray()))
                .toArray();
    }

    /** Returns each column's sum of squares. */
    public double[] columnSquares() {
        double[] squares = new double[rank];
        for (int row = 0; row < rows; row++) {
            for (int c = 0; c < rank; c++) {
                squares[c] += get(row, c) * get(row, c);
            }
        }
        return squares;
    }

    /** Returns this · other. */
    public Factor times(Factor other, Kernels kernels) {
        Factor product = zeros(rows, other.rank);
        kernels.gemm(
                false, false, rows, other.rank, rank, values, offset, other.values, other.offset, product.values, 0);
        return product;
    }

    /** Returns thisᵀ · other. */
    public Factor transposeTimes(Factor other, Kernels kernels) {
        Factor product = zeros(rank, other.rank);
        kernels.gemm(
                true, false, rank, other.rank, rows, values, offset, other.values, other.offset, product.values, 0);
        return product;
    }

    /** Returns thisᵀ · this. */
    public Factor gram(Kernels kernels) {
        return transposeTimes(this, kernels);
    }

    /** Adds alpha · other, in place. */
    public Factor add(double alpha, Factor other, Kernels kernels) {
        kernels.axpy(alpha, other.values, other.offset, values, offset, size());
        return this;
    }

    /** Adds as many of a wider matrix's columns as this has, in place. */
    public void addLeadingColumns(Factor wider) {
        for (int row = 0; row < rows; row++) {
            for (int c = 0; c < rank; c++) {
                values[start(row) + c] += wider.get(row, c);
            }
        }
    }

    /** Returns the sum of the products of matching entries. */
    public double dot(Factor other, Kernels kernels) {
        return kernels.dot(values, offset, other.values, other.offset, size());
    }

    /** Returns the dot product of a row here and a row of another factor. */
    public double rowDot(int row, Factor other, int otherRow) {
        double sum = 0;
        for (int c = 0; c < rank; c++) {
            sum += get(row, c) * other.get(otherRow, c);
        }
        return sum;
    }
}
