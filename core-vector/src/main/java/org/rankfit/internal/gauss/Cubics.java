package org.rankfit.internal.gauss;

/** Cubics on 0 ≤ t ≤ 1, given by their values at four nodes. */
final class Cubics {

    static final int TERMS = 4;

    /** Lobatto's nodes include both ends, so that neighbouring cubics meet, and keep the slope's error small. */
    private static final double[] NODES = {0, (1 - Math.sqrt(0.2)) / 2, (1 + Math.sqrt(0.2)) / 2, 1};

    /** Row n holds the coefficients of Lagrange's cubic that is 1 at node n, and 0 at the others. */
    private static final double[][] LAGRANGE = {lagrange(0), lagrange(1), lagrange(2), lagrange(3)};

    private Cubics() {}

    static double node(int n) {
        return NODES[n];
    }

    /** Returns the coefficient of t^a in the cubic through the values from {@code first} on. */
    static double coefficient(double[] values, int first, int a) {
        double sum = 0;
        for (int n = 0; n < TERMS; n++) {
            sum += values[first + n] * LAGRANGE[n][a];
        }
        return sum;
    }

    /** Returns the sum over some points of node n's cubic, given their moments Σ (t/scale)^a from {@code first} on. */
    static double mass(double[] moments, int first, double scale, int n) {
        double sum = 0;
        for (int a = TERMS - 1; a >= 0; a--) {
            sum = sum * scale + moments[first + a] * LAGRANGE[n][a];
        }
        return sum;
    }

    private static double[] lagrange(int n) {
        double[] product = {1, 0, 0, 0};
        for (int other = 0; other < TERMS; other++) {
            for (int a = TERMS - 1; other != n && a >= 0; a--) {
                product[a] = ((a > 0 ? product[a - 1] : 0) - NODES[other] * product[a]) / (NODES[n] - NODES[other]);
            }
        }
        return product;
    }
}
