package org.rankfit.internal.kernels;

import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static org.rankfit.internal.kernels.ScalarMath.FRACTION_BITS;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The inner loops of Gauss transforms on the Vector API. */
final class VectorGauss {

    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    // The constants of ScalarMath.exp. As fields they cost the compiler's inlining budget less than broadcasts.
    private static final DoubleVector MINUS_LOG2_E = all(-ScalarMath.LOG2_E);
    private static final DoubleVector LN2 = all(ScalarMath.LN2_HIGH + ScalarMath.LN2_LOW);
    private static final DoubleVector ROUNDER = all(ScalarMath.ROUNDER);
    private static final DoubleVector ONE = all(1);
    private static final DoubleVector HALF = all(0.5);
    private static final DoubleVector E2 = all(ScalarMath.E2);
    private static final DoubleVector E3 = all(-ScalarMath.E3);
    private static final DoubleVector E4 = all(ScalarMath.E4);
    private static final DoubleVector E5 = all(-ScalarMath.E5);
    private static final DoubleVector E6 = all(ScalarMath.E6);
    private static final DoubleVector E7 = all(-ScalarMath.E7);
    private static final DoubleVector E8 = all(ScalarMath.E8);
    private static final DoubleVector E9 = all(-ScalarMath.E9);
    private static final DoubleVector E10 = all(ScalarMath.E10);
    private static final DoubleVector E11 = all(-ScalarMath.E11);

    private static final DoubleVector FAR_SQUARED = all(ScalarGauss.FAR_SQUARED);

    /** At this distance the biased exponent of 2ⁿ is zero, so that exp(−d²) comes out as exactly zero. */
    private static final DoubleVector VANISHING = all(Math.sqrt(Double.MAX_EXPONENT / ScalarMath.LOG2_E));

    /** A box's moments are added four at a time, whatever the widest vector is. */
    private static final VectorSpecies<Double> FOUR = DoubleVector.SPECIES_256;

    // (1, t, t², t³) = (t·ODD + EVEN)·(t²·HIGH + LOW), which needs no shuffle.
    private static final double[] PATTERNS = {0, 1, 0, 1, 1, 0, 1, 0, 0, 0, 1, 1, 1, 1, 0, 0};

    private VectorGauss() {}

    static void gaussSums(
            double[] points,
            double[] charges,
            double scale,
            int rowFrom,
            int rowTo,
            int colFrom,
            int colTo,
            double[] values,
            double[] slopes,
            double[] curves) {
        for (int i = rowFrom; i < Math.min(rowTo, colTo); i++) {
            int from = Math.max(colFrom, i + 1);
            int whole = colTo - SPECIES.loopBound(colTo - from);
            if (from < whole) {
                ScalarGauss.row(points, charges, scale, i, from, whole, values, slopes, curves);
            }
            if (whole < colTo) {
                row(points, charges, scale, i, whole, colTo, values, slopes, curves);
            }
        }
    }

    /** Adds the pairs of point i with a whole number of vectors of others. */
    private static void row(
            double[] points,
            double[] charges,
            double scale,
            int i,
            int from,
            int to,
            double[] values,
            double[] slopes,
            double[] curves) {
        DoubleVector point = all(points[i]);
        DoubleVector charge = all(charges[i]);
        DoubleVector twiceCharge = all(2 * charges[i]);
        DoubleVector factor = all(scale);
        DoubleVector value = all(0);
        DoubleVector slope = all(0);
        DoubleVector curve = all(0);
        for (int j = from; j < to; j += LANES) {
            DoubleVector d =
                    point.sub(DoubleVector.fromArray(SPECIES, points, j)).mul(factor);
            d = d.blend(VANISHING, d.mul(d).compare(GT, FAR_SQUARED));
            DoubleVector square = d.mul(d);
            // k = exp(−d²) = 2ⁿ·exp(−r), with r = d² + n·ln 2.
            DoubleVector rounded = square.fma(MINUS_LOG2_E, ROUNDER);
            DoubleVector r = rounded.sub(ROUNDER).fma(LN2, square);
            DoubleVector r2 = r.mul(r);
            DoubleVector even = r2.fma(E10, E8).fma(r2, E6).fma(r2, E4).fma(r2, E2);
            DoubleVector odd = r2.fma(E11, E9).fma(r2, E7).fma(r2, E5).fma(r2, E3);
            DoubleVector power =
                    rounded.reinterpretAsLongs().lanewise(LSHL, FRACTION_BITS).reinterpretAsDoubles();
            DoubleVector k = odd.fma(r, even).fma(r2, ONE.sub(r)).mul(power);
            DoubleVector dk = d.mul(k);
            DoubleVector others = DoubleVector.fromArray(SPECIES, charges, j);
            value = k.fma(others, value);
            slope = dk.fma(others, slope);
            k.fma(charge, DoubleVector.fromArray(SPECIES, values, j)).intoArray(values, j);
            dk.fma(twiceCharge, DoubleVector.fromArray(SPECIES, slopes, j)).intoArray(slopes, j);
            if (curves.length > 0) {
                DoubleVector quarter = square.sub(HALF).mul(k);
                curve = quarter.fma(others, curve);
                quarter.add(quarter)
                        .fma(twiceCharge, DoubleVector.fromArray(SPECIES, curves, j))
                        .intoArray(curves, j);
            }
        }
        // The order of reduceLanes is unspecified. Lanes are stored over entries that are then put back, and added in
        // order.
        values[i] += sumLanes(value, values, from);
        slopes[i] -= 2 * sumLanes(slope, slopes, from);
        if (curves.length > 0) {
            curves[i] += 4 * sumLanes(curve, curves, from);
        }
    }

    private static double sumLanes(DoubleVector vector, double[] borrowed, int at) {
        DoubleVector saved = DoubleVector.fromArray(SPECIES, borrowed, at);
        vector.intoArray(borrowed, at);
        double sum = 0;
        for (int lane = 0; lane < LANES; lane++) {
            sum += borrowed[at + lane];
        }
        saved.intoArray(borrowed, at);
        return sum;
    }

    static void boxMoments(
            int[] boxes, double[] offsets, double[] charges, int from, int to, int terms, double[] moments) {
        if (LANES < FOUR.length() || (terms != 4 && terms != 8)) {
            ScalarGauss.boxMoments(boxes, offsets, charges, from, to, terms, moments);
            return;
        }
        DoubleVector odd = DoubleVector.fromArray(FOUR, PATTERNS, 0);
        DoubleVector even = DoubleVector.fromArray(FOUR, PATTERNS, 4);
        DoubleVector high = DoubleVector.fromArray(FOUR, PATTERNS, 8);
        DoubleVector low = DoubleVector.fromArray(FOUR, PATTERNS, 12);
        for (int i = from; i < to; i++) {
            int start = boxes[i] * terms;
            DoubleVector t = DoubleVector.broadcast(FOUR, offsets[i]);
            DoubleVector t2 = t.mul(t);
            DoubleVector powers = t.fma(odd, even).mul(t2.fma(high, low));
            if (charges.length > 0) {
                powers = powers.mul(DoubleVector.broadcast(FOUR, charges[i]));
            }
            powers.add(DoubleVector.fromArray(FOUR, moments, start)).intoArray(moments, start);
            if (terms == 8) {
                powers.fma(t2.mul(t2), DoubleVector.fromArray(FOUR, moments, start + 4))
                        .intoArray(moments, start + 4);
            }
        }
    }

    /** Each point has a polynomial of its own, and gathering them costs more than scalar fused multiply-adds. */
    static void boxPolynomials(
            int[] boxes, double[] offsets, int from, int to, int terms, double[] coefficients, double[] out) {
        if (terms == 4) {
            for (int i = from; i < to; i++) {
                out[i] = cubic(coefficients, boxes[i] * 4, offsets[i]);
            }
        } else if (terms == 8) {
            for (int i = from; i < to; i++) {
                int start = boxes[i] * 8;
                double t = offsets[i];
                double t2 = t * t;
                out[i] = Math.fma(cubic(coefficients, start + 4, t), t2 * t2, cubic(coefficients, start, t));
            }
        } else {
            ScalarGauss.boxPolynomials(boxes, offsets, from, to, terms, coefficients, out);
        }
    }

    private static double cubic(double[] c, int at, double t) {
        return Math.fma(Math.fma(Math.fma(c[at + 3], t, c[at + 2]), t, c[at + 1]), t, c[at]);
    }

    private static DoubleVector all(double value) {
        return DoubleVector.broadcast(SPECIES, value);
    }
}
