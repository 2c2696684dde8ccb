package org.rankfit.internal.gauss;

import java.util.Arrays;
import org.rankfit.internal.kernels.ScalarMath;

/**
 * The truncated power series of a batch of boxes. Each term has an array with an entry for each box, so that the
 * arithmetic runs in loops over the boxes, which the compiler turns into vector code.
 */
final class Series {

    static final int BATCH = 128;

    private final double[][] coefficients = new double[Expansion.MANY_TERMS][BATCH];

    private int terms;
    private int count;

    /** Reads the rows of a range of the grid's boxes. */
    void load(double[] table, int rowLength, Grid grid, int from, int to) {
        terms = rowLength;
        count = to - from;
        for (int a = 0; a < terms; a++) {
            double[] term = coefficients[a];
            for (int k = 0; k < count; k++) {
                term[k] = table[grid.box(from + k) * terms + a];
            }
        }
    }

    void store(double[] table, Grid grid, int from) {
        for (int a = 0; a < terms; a++) {
            double[] term = coefficients[a];
            for (int k = 0; k < count; k++) {
                table[grid.box(from + k) * terms + a] = term[k];
            }
        }
    }

    /** Sets the series to zero, in the shape of another. */
    void clear(Series like) {
        terms = like.terms;
        count = like.count;
        for (int a = 0; a < terms; a++) {
            Arrays.fill(coefficients[a], 0, count, 0);
        }
    }

    /** Adds a number to the constant term. */
    void add(double constant) {
        for (int k = 0; k < count; k++) {
            coefficients[0][k] += constant;
        }
    }

    void add(double factor, Series x) {
        for (int a = 0; a < terms; a++) {
            for (int k = 0; k < count; k++) {
                coefficients[a][k] += factor * x.coefficients[a][k];
            }
        }
    }

    void addProduct(double factor, Series x, Series y) {
        for (int a = 0; a < terms; a++) {
            for (int b = 0; b <= a; b++) {
                addProducts(factor, x.coefficients[b], y.coefficients[a - b], coefficients[a]);
            }
        }
    }

    /** Sets w = 1/s, term by term from w·s = 1. */
    void setReciprocal(Series s) {
        clear(s);
        double[] first = coefficients[0];
        for (int k = 0; k < count; k++) {
            first[k] = 1 / s.coefficients[0][k];
        }
        for (int a = 1; a < terms; a++) {
            double[] term = coefficients[a];
            for (int b = 0; b < a; b++) {
                addProducts(-1, coefficients[b], s.coefficients[a - b], term);
            }
            for (int k = 0; k < count; k++) {
                term[k] *= first[k];
            }
        }
    }

    /** Sets log s, given w = 1/s, term by term from (log s)′ = w·s′. */
    void setLogarithm(Series s, Series w) {
        clear(s);
        for (int k = 0; k < count; k++) {
            coefficients[0][k] = ScalarMath.log(s.coefficients[0][k]);
        }
        for (int a = 1; a < terms; a++) {
            for (int b = 1; b <= a; b++) {
                addProducts((double) b / a, s.coefficients[b], w.coefficients[a - b], coefficients[a]);
            }
        }
    }

    /** Sets the moments Σ w(t)·t^a of the charges w, given those of unit charges. */
    void setMoments(Series w, Series counts) {
        clear(w);
        for (int a = 0; a < terms; a++) {
            for (int b = 0; a + b < terms; b++) {
                addProducts(1, w.coefficients[b], counts.coefficients[a + b], coefficients[a]);
            }
        }
    }

    void differentiate() {
        for (int a = 1; a < terms; a++) {
            for (int k = 0; k < count; k++) {
                coefficients[a - 1][k] = a * coefficients[a][k];
            }
        }
        Arrays.fill(coefficients[terms - 1], 0, count, 0);
    }

    /** Adds each box's sum of the series over its points, given the moments of unit charges. */
    void addSums(Series counts, double[] sums) {
        for (int a = terms - 1; a >= 0; a--) {
            addProducts(1, coefficients[a], counts.coefficients[a], sums);
        }
    }

    private void addProducts(double factor, double[] x, double[] y, double[] sums) {
        for (int k = 0; k < count; k++) {
            sums[k] += factor * x[k] * y[k];
        }
    }
}
