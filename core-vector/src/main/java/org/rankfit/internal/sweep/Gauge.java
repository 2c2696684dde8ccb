package org.rankfit.internal.sweep;

import java.io.Serializable;
import java.util.Arrays;
import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.spi.Kernels;

/**
 * Many pairs of factors give one matrix, and alternating updates move among them very slowly. This picks the pair that
 * suits independent lanes best: the components' covariances over the rows and over the columns are equal and diagonal.
 *
 * @param ofRows what each row is multiplied by
 */
record Gauge(Factor ofRows, Factor ofCols) implements Serializable {
    /** Variances below this share of the largest are rounding. */
    private static final double RESOLVED = 1e-12;

    private static final int OFFSETS = Beliefs.OFFSETS;

    /** The factors are small, so plain Java serves, and spares a short fit from compiling more vector code. */
    private static final Kernels PLAIN = new ScalarKernels();

    static Gauge of(Moments rows, Moments cols, double highestLevel) {
        Eigen ofRows = Eigen.of(covariance(rows));
        Eigen ofCols = Eigen.of(covariance(cols));
        // With the rows' covariance L Lᵀ and the columns' S, Lᵀ S L = Q Λ² Qᵀ, and both become Λ.
        Factor root = power(ofRows, 0.5);
        Eigen joint = Eigen.of(root.transposeTimes(covariance(cols).times(root, PLAIN), PLAIN));
        Factor left = power(ofRows, -0.5).times(power(joint, 0.25), PLAIN);
        Factor right = root.times(power(joint, -0.25), PLAIN);

        double[] rowShift = shift(cols, ofCols, rows, highestLevel);
        double[] colShift = shift(rows, ofRows, cols, highestLevel);
        return new Gauge(matrix(left, rows.one(), rowShift, colShift), matrix(right, cols.one(), colShift, rowShift));
    }

    /**
     * Returns t, for the move v ← v + t and a ← a − t·u. Regressing the offsets a on u suits their independent prior,
     * which can then close where a matrix has no offsets. But a level in v correlates a line's lanes, so t goes only so
     * far from centring v that the level stays within some standard deviations.
     */
    private static double[] shift(Moments own, Eigen covariance, Moments other, double highestLevel) {
        int rank = covariance.values().length;
        int offset = 1 - own.one();
        Factor cross = Factor.zeros(rank, 1);
        for (int c = 0; c < rank; c++) {
            cross.set(c, 0, own.scatter(offset, OFFSETS + c) + own.uncertainty(offset, OFFSETS + c));
        }
        Factor whitening = power(covariance, -0.5);
        double[] shift =
                whitening.times(whitening.transposeTimes(cross, PLAIN), PLAIN).values();
        double norm = 0;
        for (int c = 0; c < rank; c++) {
            double level = other.level(OFFSETS + c) + shift[c];
            norm += level
                    * level
                    / (other.scatter(OFFSETS + c, OFFSETS + c)
                            + other.uncertainty(OFFSETS + c, OFFSETS + c)
                            + Double.MIN_NORMAL);
        }
        double kept = Math.min(highestLevel / Math.sqrt(norm), 1);
        Arrays.setAll(shift, c -> kept * shift[c] - (1 - kept) * other.level(OFFSETS + c));
        return shift;
    }

    /** Returns the map of x ← Tᵀ(x + own), offset ← offset − others·x − ½·own·others. */
    private static Factor matrix(Factor turn, int one, double[] own, double[] others) {
        int rank = own.length;
        Factor matrix = Factor.zeros(OFFSETS + rank, OFFSETS + rank);
        matrix.set(0, 0, 1);
        matrix.set(1, 1, 1);
        for (int c = 0; c < rank; c++) {
            matrix.set(1 - one, OFFSETS + c, -others[c]);
            matrix.set(1 - one, one, matrix.get(1 - one, one) - own[c] * others[c] / 2);
            for (int r = 0; r < rank; r++) {
                matrix.set(OFFSETS + r, OFFSETS + c, turn.get(c, r));
                matrix.set(OFFSETS + r, one, matrix.get(OFFSETS + r, one) + turn.get(c, r) * own[c]);
            }
        }
        return matrix;
    }

    private static Factor covariance(Moments sums) {
        int rank = sums.means().rank() - OFFSETS;
        Factor covariance = Factor.zeros(rank, rank);
        for (int a = 0; a < rank; a++) {
            for (int b = 0; b < rank; b++) {
                covariance.set(
                        a, b, sums.scatter(OFFSETS + a, OFFSETS + b) + sums.uncertainty(OFFSETS + a, OFFSETS + b));
            }
        }
        return covariance;
    }

    /** Returns the eigenvectors, each times a power of its value. */
    private static Factor power(Eigen eigen, double exponent) {
        double floor = RESOLVED * eigen.values()[0] + Float.MIN_NORMAL;
        return eigen.vectors()
                .withRank(eigen.values().length)
                .scaleColumns(c -> StrictMath.pow(Math.max(eigen.values()[c], floor), exponent));
    }
}
