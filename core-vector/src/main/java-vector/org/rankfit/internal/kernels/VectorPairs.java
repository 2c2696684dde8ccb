package org.rankfit.internal.kernels;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static org.rankfit.internal.kernels.ScalarMath.FRACTION_BITS;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The exponentials of pairs of points, on the Vector API. The points are in order, so a row ends where its pairs become
 * negligible, and the loop needs no comparison.
 */
final class VectorPairs {

    private static final VectorSpecies<Double> SPECIES = VectorWidths.WIDE;
    private static final int LANES = SPECIES.length();

    private static final double ROOT_LOG2_E = Math.sqrt(ScalarMath.LOG2_E);

    /** Adding this rounds a number to an integer, which then stands in the sum's lowest bits. */
    private static final double ROUNDER = 0x1.8p52;

    // (2^r − 1)/r, interpolated at the Chebyshev points of |r| ≤ ½. That gives 2^r to 6e-16.
    private static final double C1 = 0.6931471805599462;
    private static final double C2 = 0.24022650695910075;
    private static final double C3 = 0.05550410866465167;
    private static final double C4 = 0.009618129107618665;
    private static final double C5 = 0.0013333558200794592;
    private static final double C6 = 0.00015403530424776529;
    private static final double C7 = 1.5252672924850737e-05;
    private static final double C8 = 1.3215451633221434e-06;
    private static final double C9 = 1.0205905413765595e-07;
    private static final double C10 = 7.070977866508139e-09;

    private VectorPairs() {}

    static void gaussPairs(
            double[] points, double scale, int rowFrom, int rowTo, int colFrom, int colTo, double[] pairs, int offset) {
        int at = offset;
        for (int i = rowFrom; i < rowTo; i++) {
            int from = Math.max(colFrom, i + 1);
            int far = ScalarGauss.firstFar(points, scale, i, from, colTo);
            int whole = far - (far - from) % LANES;
            fillRow(points, scale, i, from, whole, pairs, at - from);
            ScalarGauss.fillRow(points, scale, i, whole, far, pairs, at - from);
            Arrays.fill(pairs, at + far - from, at + colTo - from, 0);
            at += colTo - from;
        }
    }

    /** exp(−d²) = 2^−y = 2ⁿ·2^r, where n is the integer nearest to −y. */
    private static void fillRow(double[] points, double scale, int i, int from, int to, double[] pairs, int shift) {
        DoubleVector point = broadcast(SPECIES, points[i]);
        DoubleVector factor = broadcast(SPECIES, scale * ROOT_LOG2_E);
        DoubleVector rounder = broadcast(SPECIES, ROUNDER);
        for (int j = from; j < to; j += LANES) {
            DoubleVector root = point.sub(fromArray(SPECIES, points, j)).mul(factor);
            DoubleVector y = root.mul(root);
            DoubleVector rounded = rounder.sub(y);
            DoubleVector r = rounder.sub(rounded).sub(y);
            DoubleVector r2 = r.mul(r);
            DoubleVector r4 = r2.mul(r2);
            // Estrin's scheme keeps the chain of dependent steps short.
            DoubleVector low = r.fma(broadcast(SPECIES, C3), broadcast(SPECIES, C2))
                    .fma(r2, r.fma(broadcast(SPECIES, C1), broadcast(SPECIES, 1)));
            DoubleVector middle = r.fma(broadcast(SPECIES, C7), broadcast(SPECIES, C6))
                    .fma(r2, r.fma(broadcast(SPECIES, C5), broadcast(SPECIES, C4)));
            DoubleVector high = r2.fma(broadcast(SPECIES, C10), r.fma(broadcast(SPECIES, C9), broadcast(SPECIES, C8)));
            high.fma(r4, middle)
                    .fma(r4, low)
                    .reinterpretAsLongs()
                    .add(rounded.reinterpretAsLongs().lanewise(LSHL, FRACTION_BITS))
                    .reinterpretAsDoubles()
                    .intoArray(pairs, shift + j);
        }
    }
}
