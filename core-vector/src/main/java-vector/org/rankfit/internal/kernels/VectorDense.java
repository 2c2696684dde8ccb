package org.rankfit.internal.kernels;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** Dense linear algebra on the Vector API. */
final class VectorDense implements HeapMatrix.Products {

    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    static double dot(double[] x, int xOffset, double[] y, int yOffset, int length) {
        return ScalarDense.dot(x, xOffset, y, yOffset, length);
    }

    static void axpy(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length) {
        DoubleVector factor = DoubleVector.broadcast(SPECIES, alpha);
        int i = 0;
        for (; i <= length - LANES; i += LANES) {
            DoubleVector.fromArray(SPECIES, x, xOffset + i)
                    .fma(factor, DoubleVector.fromArray(SPECIES, y, yOffset + i))
                    .intoArray(y, yOffset + i);
        }
        ScalarDense.axpy(alpha, x, xOffset + i, y, yOffset + i, length - i);
    }

    static void gemm(
            boolean transposeA,
            boolean transposeB,
            int rows,
            int cols,
            int depth,
            double[] a,
            int aOffset,
            double[] b,
            int bOffset,
            double[] c,
            int cOffset) {
        ScalarDense.gemm(transposeA, transposeB, rows, cols, depth, a, aOffset, b, bOffset, c, cOffset);
    }

    @Override
    public void multiply(double[][] rows, int fromRow, int toRow, double[] x, double[] out) {
        for (int i = fromRow; i < toRow; i++) {
            out[i] = dot(rows[i], 0, x, 0, x.length);
        }
    }

    @Override
    public void multiplyTransposed(double[][] rows, int fromRow, int toRow, double[] y, double[] out) {
        for (int i = fromRow; i < toRow; i++) {
            axpy(y[i], rows[i], 0, out, 0, out.length);
        }
    }
}
