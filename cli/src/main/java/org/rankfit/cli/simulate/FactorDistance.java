package org.rankfit.cli.simulate;

/**
 * The relative Frobenius distance between two factored matrices, in O((rows + cols)·rank²).
 *
 * <p>Gram traces would cancel and lose half the digits. Instead both matrices are written in shared orthonormal bases:
 * with [U Û] = Q S and [V V̂] = P T, they are Q (S₁T₁ᵀ) Pᵀ and Q (S₂T₂ᵀ) Pᵀ, and the small cores are subtracted.
 */
final class FactorDistance {

    /** One pass of Gram-Schmidt leaves a nearly dependent column far from orthogonal; a second mends it. */
    private static final int PASSES = 2;

    private FactorDistance() {}

    static double relative(double[][] trueLeft, double[][] trueRight, double[][] left, double[][] right) {
        int trueRank = trueLeft[0].length;
        double[][] leftTriangle = triangle(columns(trueLeft, left));
        double[][] rightTriangle = triangle(columns(trueRight, right));
        double errorSquared = 0;
        double truthSquared = 0;
        for (double[] leftRow : leftTriangle) {
            for (double[] rightRow : rightTriangle) {
                double truth = dot(leftRow, rightRow, 0, trueRank);
                double error = dot(leftRow, rightRow, trueRank, leftRow.length) - truth;
                truthSquared += truth * truth;
                errorSquared += error * error;
            }
        }
        return Math.sqrt(errorSquared / truthSquared);
    }

    static double dot(double[] x, double[] y, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += x[i] * y[i];
        }
        return sum;
    }

    private static double[][] columns(double[][] first, double[][] second) {
        int width = first[0].length;
        double[][] columns = new double[width + second[0].length][first.length];
        for (int row = 0; row < first.length; row++) {
            for (int col = 0; col < columns.length; col++) {
                columns[col][row] = col < width ? first[row][col] : second[row][col - width];
            }
        }
        return columns;
    }

    /** Returns the R of a QR decomposition, leaving Q in the columns. Dependent columns are welcome. */
    private static double[][] triangle(double[][] columns) {
        double[][] triangle = new double[columns.length][columns.length];
        for (int col = 0; col < columns.length; col++) {
            double[] column = columns[col];
            for (int pass = 0; pass < PASSES; pass++) {
                for (int earlier = 0; earlier < col; earlier++) {
                    double overlap = dot(columns[earlier], column, 0, column.length);
                    triangle[earlier][col] += overlap;
                    for (int i = 0; i < column.length; i++) {
                        column[i] -= overlap * columns[earlier][i];
                    }
                }
            }
            double norm = Math.sqrt(dot(column, column, 0, column.length));
            triangle[col][col] = norm;
            for (int i = 0; norm > 0 && i < column.length; i++) {
                column[i] /= norm;
            }
        }
        return triangle;
    }
}
