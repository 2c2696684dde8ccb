package org.rankfit.internal.kernels;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Gauss sums over stored pairs, on the Vector API. One row's sums are bound by their loads and stores, so four rows
 * take their common columns together. The ragged ends go to {@link ScalarGauss}.
 */
final class VectorGauss {

    private static final VectorSpecies<Double> SPECIES = VectorWidths.WIDE;
    private static final int LANES = SPECIES.length();
    private static final int ROWS = 4;

    private VectorGauss() {}

    static void gaussSums(
            double[] points,
            double scale,
            int rowFrom,
            int rowTo,
            int colFrom,
            int colTo,
            double[] pairs,
            int offset,
            double[] charges,
            double[] values,
            double[] slopes,
            double[] curves) {
        int at = offset;
        for (int i = rowFrom; i < rowTo; i += ROWS) {
            // The common columns lie beyond the last row, are not far from the first, and fill whole vectors.
            int first = Math.min(Math.max(colFrom, i + ROWS), colTo);
            int near = i + ROWS <= rowTo ? ScalarGauss.firstFar(points, scale, i, first, colTo) : first;
            int last = near - (near - first) % LANES;
            if (first < last) {
                sumFourRows(points, scale, i, colFrom, colTo, first, last, pairs, at, charges, values, slopes);
            }
            for (int row = i; row < Math.min(i + ROWS, rowTo); row++) {
                int from = Math.max(colFrom, row + 1);
                if (from < first || last < colTo) {
                    int far = ScalarGauss.firstFar(points, scale, row, from, colTo);
                    ScalarGauss.sumRow(
                            points,
                            scale,
                            row,
                            from,
                            Math.min(first, far),
                            pairs,
                            at - from,
                            charges,
                            values,
                            slopes,
                            curves);
                    ScalarGauss.sumRow(
                            points, scale, row, last, far, pairs, at - from, charges, values, slopes, curves);
                }
                if (curves.length > 0 && first < last) {
                    sumCurves(points, scale, row, first, last, pairs, at - from, charges, curves);
                }
                at += colTo - from;
            }
        }
    }

    /** k′(d) = −2d·k. A distance is that from the last row plus a gap; they have one sign, so no digit cancels. */
    private static void sumFourRows(
            double[] points,
            double scale,
            int i,
            int colFrom,
            int colTo,
            int from,
            int to,
            double[] pairs,
            int offset,
            double[] charges,
            double[] values,
            double[] slopes) {
        int shift0 = offset - Math.max(colFrom, i + 1);
        int shift1 = shift0 + colTo - Math.max(colFrom, i + 2);
        int shift2 = shift1 + colTo - Math.max(colFrom, i + 3);
        int shift3 = shift2 + colTo - Math.max(colFrom, i + 4);
        DoubleVector factor = broadcast(SPECIES, 2 * scale);
        DoubleVector point = broadcast(SPECIES, points[i + 3]);
        DoubleVector gap0 = broadcast(SPECIES, (points[i] - points[i + 3]) * (2 * scale));
        DoubleVector gap1 = broadcast(SPECIES, (points[i + 1] - points[i + 3]) * (2 * scale));
        DoubleVector gap2 = broadcast(SPECIES, (points[i + 2] - points[i + 3]) * (2 * scale));
        DoubleVector charge0 = broadcast(SPECIES, charges[i]);
        DoubleVector charge1 = broadcast(SPECIES, charges[i + 1]);
        DoubleVector charge2 = broadcast(SPECIES, charges[i + 2]);
        DoubleVector charge3 = broadcast(SPECIES, charges[i + 3]);
        DoubleVector value0 = broadcast(SPECIES, 0);
        DoubleVector value1 = broadcast(SPECIES, 0);
        DoubleVector value2 = broadcast(SPECIES, 0);
        DoubleVector value3 = broadcast(SPECIES, 0);
        DoubleVector slope0 = broadcast(SPECIES, 0);
        DoubleVector slope1 = broadcast(SPECIES, 0);
        DoubleVector slope2 = broadcast(SPECIES, 0);
        DoubleVector slope3 = broadcast(SPECIES, 0);
        for (int j = from; j < to; j += LANES) {
            DoubleVector twice = point.sub(fromArray(SPECIES, points, j)).mul(factor);
            DoubleVector others = fromArray(SPECIES, charges, j);
            DoubleVector k0 = fromArray(SPECIES, pairs, shift0 + j);
            DoubleVector k1 = fromArray(SPECIES, pairs, shift1 + j);
            DoubleVector k2 = fromArray(SPECIES, pairs, shift2 + j);
            DoubleVector k3 = fromArray(SPECIES, pairs, shift3 + j);
            DoubleVector pull0 = twice.add(gap0).mul(k0);
            DoubleVector pull1 = twice.add(gap1).mul(k1);
            DoubleVector pull2 = twice.add(gap2).mul(k2);
            DoubleVector pull3 = twice.mul(k3);
            value0 = k0.fma(others, value0);
            value1 = k1.fma(others, value1);
            value2 = k2.fma(others, value2);
            value3 = k3.fma(others, value3);
            slope0 = pull0.fma(others, slope0);
            slope1 = pull1.fma(others, slope1);
            slope2 = pull2.fma(others, slope2);
            slope3 = pull3.fma(others, slope3);
            DoubleVector value = k1.fma(charge1, k0.fma(charge0, fromArray(SPECIES, values, j)));
            DoubleVector slope = pull1.fma(charge1, pull0.fma(charge0, fromArray(SPECIES, slopes, j)));
            k3.fma(charge3, k2.fma(charge2, value)).intoArray(values, j);
            pull3.fma(charge3, pull2.fma(charge2, slope)).intoArray(slopes, j);
        }
        DoubleVector saved = fromArray(SPECIES, values, from);
        value0.intoArray(values, from);
        values[i] += sumLanes(values, from);
        value1.intoArray(values, from);
        values[i + 1] += sumLanes(values, from);
        value2.intoArray(values, from);
        values[i + 2] += sumLanes(values, from);
        value3.intoArray(values, from);
        values[i + 3] += sumLanes(values, from);
        slope0.intoArray(values, from);
        slopes[i] -= sumLanes(values, from);
        slope1.intoArray(values, from);
        slopes[i + 1] -= sumLanes(values, from);
        slope2.intoArray(values, from);
        slopes[i + 2] -= sumLanes(values, from);
        slope3.intoArray(values, from);
        slopes[i + 3] -= sumLanes(values, from);
        saved.intoArray(values, from);
    }

    private static void sumCurves(
            double[] points,
            double scale,
            int i,
            int from,
            int to,
            double[] pairs,
            int shift,
            double[] charges,
            double[] curves) {
        DoubleVector point = broadcast(SPECIES, points[i]);
        DoubleVector charge = broadcast(SPECIES, charges[i]);
        DoubleVector curve = broadcast(SPECIES, 0);
        for (int j = from; j < to; j += LANES) {
            DoubleVector k = fromArray(SPECIES, pairs, shift + j);
            DoubleVector twice = point.sub(fromArray(SPECIES, points, j)).mul(broadcast(SPECIES, 2 * scale));
            DoubleVector second = twice.fma(twice, broadcast(SPECIES, -2)).mul(k);
            curve = second.fma(fromArray(SPECIES, charges, j), curve);
            second.fma(charge, fromArray(SPECIES, curves, j)).intoArray(curves, j);
        }
        DoubleVector saved = fromArray(SPECIES, curves, from);
        curve.intoArray(curves, from);
        curves[i] += sumLanes(curves, from);
        saved.intoArray(curves, from);
    }

    /**
     * The order of reduceLanes is unspecified, and a vector passed to a method may be boxed. So a sum's lanes borrow a
     * place in an array, and are added in order.
     */
    private static double sumLanes(double[] stored, int at) {
        double sum = 0;
        for (int lane = 0; lane < LANES; lane += 2) {
            sum += stored[at + lane] + stored[at + lane + 1];
        }
        return sum;
    }
}
