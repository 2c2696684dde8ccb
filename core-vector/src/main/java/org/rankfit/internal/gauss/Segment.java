package org.rankfit.internal.gauss;

import java.util.Arrays;
import org.rankfit.spi.Kernels;

/**
 * One thread's work on a range of the occupied boxes.
 *
 * <p>Within a box S is a polynomial, so log(S + floor) and w = 1/(S + floor) are power series. The sum of the
 * logarithms and the moments of the charges w then follow from the counts alone, without a visit to the points.
 */
final class Segment {

    private final Expansion expansion;
    private final Grid grid;
    private final CompensatedSum logSum = new CompensatedSum();
    private final double[] boxSums = new double[Series.BATCH];
    private final Series counts = new Series();
    private final Series density = new Series();
    private final Series weight = new Series();
    private final Series pull = new Series();
    private final Series result = new Series();

    private double[] stretch = {};
    private int from;
    private int to;

    Segment(Expansion expansion, Grid grid) {
        this.expansion = expansion;
        this.grid = grid;
    }

    void setRange(int newFrom, int newTo) {
        from = newFrom;
        to = newTo;
        stretch = Capacity.ensure(stretch, grid.stretchLength());
    }

    void clear(double[] table) {
        int terms = expansion.terms();
        for (int rank = from; rank < to; rank++) {
            int row = grid.box(rank) * terms;
            Arrays.fill(table, row, row + terms, 0);
        }
    }

    void addTransform(Kernels kernels, double[] moments, double[] polynomials) {
        grid.convolve(kernels, moments, from, to, stretch, polynomials);
    }

    /** Replaces each polynomial by a multiple of its derivative. */
    void differentiate(double[] polynomials, double factor) {
        int terms = expansion.terms();
        for (int rank = from; rank < to; rank++) {
            int row = grid.box(rank) * terms;
            for (int a = 1; a < terms; a++) {
                polynomials[row + a - 1] = polynomials[row + a] * a * factor;
            }
            polynomials[row + terms - 1] = 0;
        }
    }

    /** Replaces each polynomial p by (p − other)·scale². */
    void subtract(double[] others, double scale, double[] polynomials) {
        int terms = expansion.terms();
        for (int rank = from; rank < to; rank++) {
            for (int at = grid.box(rank) * terms, end = at + terms; at < end; at++) {
                polynomials[at] = (polynomials[at] - others[at]) * scale * scale;
            }
        }
    }

    /** Replaces S by log(S + floor), sums that over the points, and sets the moments of w. */
    void takeLogarithm(double[] countTable, double floor, double[] polynomials, double[] weighted) {
        logSum.reset();
        for (int start = from; start < to; start += Series.BATCH) {
            int count = Math.min(Series.BATCH, to - start);
            weigh(countTable, floor, polynomials, start, count, weighted);
            result.setLogarithm(density, weight);
            result.store(polynomials, grid, start);
            Arrays.fill(boxSums, 0);
            result.addSums(counts, boxSums);
            for (int k = 0; k < count; k++) {
                logSum.add(boxSums[k]);
            }
        }
    }

    double logSum() {
        return logSum.value();
    }

    /** Replaces S by (w·S′)² − w·S″ − own·w, with derivatives by the offset, and sets the moments of w. */
    void takeCurvature(double[] countTable, double floor, double own, double[] polynomials, double[] weighted) {
        for (int start = from; start < to; start += Series.BATCH) {
            weigh(countTable, floor, polynomials, start, Math.min(Series.BATCH, to - start), weighted);
            density.differentiate();
            pull.clear(density);
            pull.addProduct(1, weight, density);
            density.differentiate();
            result.clear(pull);
            result.addProduct(1, pull, pull);
            result.addProduct(-1, weight, density);
            result.add(-own, weight);
            result.store(polynomials, grid, start);
        }
    }

    /** Loads a batch of S + floor, and sets w and its moments. */
    private void weigh(
            double[] countTable, double floor, double[] polynomials, int start, int count, double[] weighted) {
        counts.load(countTable, expansion.terms(), grid, start, start + count);
        density.load(polynomials, expansion.terms(), grid, start, start + count);
        density.add(floor);
        weight.setReciprocal(density);
        result.setMoments(weight, counts);
        result.store(weighted, grid, start);
    }
}
