package org.rankfit.internal.kernels;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static org.rankfit.internal.kernels.ScalarMath.E10;
import static org.rankfit.internal.kernels.ScalarMath.E11;
import static org.rankfit.internal.kernels.ScalarMath.E2;
import static org.rankfit.internal.kernels.ScalarMath.E3;
import static org.rankfit.internal.kernels.ScalarMath.E4;
import static org.rankfit.internal.kernels.ScalarMath.E5;
import static org.rankfit.internal.kernels.ScalarMath.E6;
import static org.rankfit.internal.kernels.ScalarMath.E7;
import static org.rankfit.internal.kernels.ScalarMath.E8;
import static org.rankfit.internal.kernels.ScalarMath.E9;
import static org.rankfit.internal.kernels.ScalarMath.FRACTION_BITS;
import static org.rankfit.internal.kernels.ScalarMath.LN2_HIGH;
import static org.rankfit.internal.kernels.ScalarMath.LN2_LOW;
import static org.rankfit.internal.kernels.ScalarMath.LOG2_E;
import static org.rankfit.internal.kernels.ScalarMath.ROUNDER;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Gauss sums over pairs, on the Vector API. The points are in order, so a row ends where its pairs become negligible,
 * and no loop needs a comparison. A row's first few pairs go to {@link ScalarGauss}, which leaves whole vectors.
 */
final class VectorGauss {

    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    private VectorGauss() {}

    static void gaussPairs(
            double[] points, double scale, int rowFrom, int rowTo, int colFrom, int colTo, double[] pairs, int offset) {
        int at = offset;
        for (int i = rowFrom; i < rowTo; i++) {
            int from = Math.max(colFrom, i + 1);
            int far = ScalarGauss.firstFar(points, scale, i, from, colTo);
            int whole = from + (far - from) % LANES;
            ScalarGauss.fillRow(points, scale, i, from, whole, pairs, at - from);
            if (whole < far) {
                fillRow(points, scale, i, whole, far, pairs, at - from);
            }
            Arrays.fill(pairs, at + far - from, at + colTo - from, 0);
            at += colTo - from;
        }
    }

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
        for (int i = rowFrom; i < rowTo; i++) {
            int from = Math.max(colFrom, i + 1);
            int far = ScalarGauss.firstFar(points, scale, i, from, colTo);
            int whole = from + (far - from) % LANES;
            ScalarGauss.sumRow(points, scale, i, from, whole, pairs, at - from, charges, values, slopes, curves);
            if (whole < far) {
                sumRow(points, scale, i, whole, far, pairs, at - from, charges, values, slopes);
                if (curves.length > 0) {
                    sumCurves(points, scale, i, whole, far, pairs, at - from, charges, curves);
                }
            }
            at += colTo - from;
        }
    }

    /** The method of {@link ScalarMath#exp(double)}: exp(−d²) = 2ⁿ·exp(−r), with r = d² + n·ln 2. */
    private static void fillRow(double[] points, double scale, int i, int from, int to, double[] pairs, int shift) {
        DoubleVector point = broadcast(SPECIES, points[i]);
        DoubleVector rounder = broadcast(SPECIES, ROUNDER);
        for (int j = from; j < to; j += LANES) {
            DoubleVector d = point.sub(fromArray(SPECIES, points, j)).mul(broadcast(SPECIES, scale));
            DoubleVector square = d.mul(d);
            DoubleVector rounded = square.fma(broadcast(SPECIES, -LOG2_E), rounder);
            DoubleVector r = rounded.sub(rounder).fma(broadcast(SPECIES, LN2_HIGH + LN2_LOW), square);
            DoubleVector r2 = r.mul(r);
            DoubleVector r4 = r2.mul(r2);
            // Estrin's scheme keeps the chain of dependent steps short.
            DoubleVector low = r.fma(broadcast(SPECIES, -E3), broadcast(SPECIES, E2))
                    .fma(r2, broadcast(SPECIES, 1).sub(r));
            DoubleVector middle = r.fma(broadcast(SPECIES, -E7), broadcast(SPECIES, E6))
                    .fma(r2, r.fma(broadcast(SPECIES, -E5), broadcast(SPECIES, E4)));
            DoubleVector high = r.fma(broadcast(SPECIES, -E11), broadcast(SPECIES, E10))
                    .fma(r2, r.fma(broadcast(SPECIES, -E9), broadcast(SPECIES, E8)));
            DoubleVector power =
                    rounded.reinterpretAsLongs().lanewise(LSHL, FRACTION_BITS).reinterpretAsDoubles();
            high.fma(r4, middle).fma(r4, low).mul(power).intoArray(pairs, shift + j);
        }
    }

    private static void sumRow(
            double[] points,
            double scale,
            int i,
            int from,
            int to,
            double[] pairs,
            int shift,
            double[] charges,
            double[] values,
            double[] slopes) {
        DoubleVector point = broadcast(SPECIES, points[i]);
        DoubleVector charge = broadcast(SPECIES, charges[i]);
        DoubleVector factor = broadcast(SPECIES, 2 * scale);
        DoubleVector value = broadcast(SPECIES, 0);
        DoubleVector slope = broadcast(SPECIES, 0);
        for (int j = from; j < to; j += LANES) {
            DoubleVector k = fromArray(SPECIES, pairs, shift + j);
            // k′(−d) = 2d·k.
            DoubleVector first =
                    point.sub(fromArray(SPECIES, points, j)).mul(factor).mul(k);
            DoubleVector others = fromArray(SPECIES, charges, j);
            value = k.fma(others, value);
            slope = first.fma(others, slope);
            k.fma(charge, fromArray(SPECIES, values, j)).intoArray(values, j);
            first.fma(charge, fromArray(SPECIES, slopes, j)).intoArray(slopes, j);
        }
        DoubleVector savedValues = fromArray(SPECIES, values, from);
        DoubleVector savedSlopes = fromArray(SPECIES, slopes, from);
        value.intoArray(values, from);
        slope.intoArray(slopes, from);
        values[i] += sumLanes(values, from);
        slopes[i] -= sumLanes(slopes, from);
        savedValues.intoArray(values, from);
        savedSlopes.intoArray(slopes, from);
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

    /** The order of reduceLanes is unspecified, so a sum's lanes borrow a place in its array and are added in order. */
    private static double sumLanes(double[] stored, int at) {
        double sum = 0;
        for (int lane = 0; lane < LANES; lane += 2) {
            sum += stored[at + lane] + stored[at + lane + 1];
        }
        return sum;
    }
}
