package org.rankfit.internal.kernels;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The inner loops of a linear-time Gauss transform, on the Vector API. */
final class VectorBoxes {

    /** A box's moments are added four at a time, whatever the widest vector is. */
    private static final VectorSpecies<Double> FOUR = DoubleVector.SPECIES_256;

    private static final boolean HAS_FOUR = DoubleVector.SPECIES_PREFERRED.length() >= FOUR.length();

    // (1, t, t², t³) = (t·ODD + EVEN)·(t²·HIGH + LOW), which needs no shuffle.
    private static final double[] PATTERNS = {0, 1, 0, 1, 1, 0, 1, 0, 0, 0, 1, 1, 1, 1, 0, 0};

    private VectorBoxes() {}

    /** Eight columns and two rows at a time keep four sums in flight. */
    static void addRowTimesMatrix(
            double[] x, int xOffset, double[] a, int aOffset, int rows, int cols, double[] y, int yOffset) {
        if (!HAS_FOUR || cols % 8 != 0 || rows % 2 != 0) {
            ScalarBoxes.addRowTimesMatrix(x, xOffset, a, aOffset, rows, cols, y, yOffset);
            return;
        }
        for (int col = 0; col < cols; col += 8) {
            DoubleVector evenLeft = DoubleVector.fromArray(FOUR, y, yOffset + col);
            DoubleVector evenRight = DoubleVector.fromArray(FOUR, y, yOffset + col + 4);
            DoubleVector oddLeft = DoubleVector.broadcast(FOUR, 0);
            DoubleVector oddRight = oddLeft;
            for (int row = 0, at = aOffset + col; row < rows; row += 2, at += 2 * cols) {
                DoubleVector even = DoubleVector.broadcast(FOUR, x[xOffset + row]);
                DoubleVector odd = DoubleVector.broadcast(FOUR, x[xOffset + row + 1]);
                evenLeft = even.fma(DoubleVector.fromArray(FOUR, a, at), evenLeft);
                evenRight = even.fma(DoubleVector.fromArray(FOUR, a, at + 4), evenRight);
                oddLeft = odd.fma(DoubleVector.fromArray(FOUR, a, at + cols), oddLeft);
                oddRight = odd.fma(DoubleVector.fromArray(FOUR, a, at + cols + 4), oddRight);
            }
            evenLeft.add(oddLeft).intoArray(y, yOffset + col);
            evenRight.add(oddRight).intoArray(y, yOffset + col + 4);
        }
    }

    static void boxMoments(
            int[] boxes, double[] offsets, double[] charges, int from, int to, int terms, double[] moments) {
        if (!HAS_FOUR || (terms != 4 && terms != 8)) {
            ScalarBoxes.boxMoments(boxes, offsets, charges, from, to, terms, moments);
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
            ScalarBoxes.boxPolynomials(boxes, offsets, from, to, terms, coefficients, out);
        }
    }

    private static double cubic(double[] c, int at, double t) {
        return Math.fma(Math.fma(Math.fma(c[at + 3], t, c[at + 2]), t, c[at + 1]), t, c[at]);
    }
}
