package org.rankfit.internal.gauss;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.kernels.Machine;

/**
 * Gauss transforms in linear time. One pass over the points sums each box's moments, the {@link Grid} turns those into
 * one polynomial for each box, and a second pass evaluates it.
 */
final class LinearPlan implements GaussPlan {

    private final Expansion expansion;
    private final Boxes boxes;
    private final Grid grid;
    private final CompensatedSum logSum = new CompensatedSum();
    private final double[] reciprocal = new double[Expansion.MANY_TERMS];

    private double bandwidth;

    // Tables with a row of terms for each box. The counts are the moments of unit charges.
    private double[] counts = {};
    private double[] polynomials = {};
    private double[] weighted = {};

    LinearPlan(double tolerance) {
        expansion = new Expansion(tolerance);
        boxes = new Boxes(expansion);
        grid = new Grid(expansion);
    }

    @Override
    public void setPoints(Machine machine, double[] points, double newBandwidth) {
        bandwidth = newBandwidth;
        expansion.fit(bandwidth, points.length);
        boxes.place(machine, points);
        counts = Capacity.ensure(counts, boxes.tableLength());
        polynomials = Capacity.ensure(polynomials, boxes.tableLength());
        boxes.sumMoments(machine, Boxes.UNIT, counts);
        boxes.listOccupied(counts, grid);
    }

    @Override
    public void transform(
            Machine machine,
            double @Nullable [] charges,
            double @Nullable [] values,
            double @Nullable [] slopes,
            double @Nullable [] curves) {
        if (charges != null) {
            boxes.sumMoments(machine, charges, polynomials);
        }
        grid.convolve(charges == null ? counts : polynomials, polynomials);
        double[] own = charges == null ? Boxes.UNIT : charges;
        double boxesPerBandwidth = bandwidth / expansion.boxWidth();
        evaluate(machine, 1, own, values);
        differentiate(boxesPerBandwidth);
        evaluate(machine, 0, own, slopes);
        differentiate(boxesPerBandwidth);
        evaluate(machine, -2, own, curves);
    }

    /**
     * Within a box S is a polynomial, so log(S + floor) and w = 1/(S + floor) are power series. The sum of the
     * logarithms and the moments of the charges w then follow from the counts alone, without a visit to the points. The
     * gradient is the slope of −(log(S + floor) + G[w]), which is exactly that of the truncated sum.
     */
    @Override
    public double logDensity(Machine machine, double floor, double factor, double @Nullable [] gradient) {
        int terms = expansion.terms();
        weighted = Capacity.ensure(weighted, boxes.tableLength());
        grid.convolve(counts, polynomials);
        logSum.reset().add(counts[Boxes.LONE] * StrictMath.log1p(floor));
        for (int rank = 0; rank < grid.size(); rank++) {
            logSum.add(takeLogarithm(grid.box(rank) * terms, terms, floor));
        }
        if (gradient != null) {
            grid.convolve(weighted, weighted);
            double scale = -factor / expansion.boxWidth();
            for (int rank = 0; rank < grid.size(); rank++) {
                int row = grid.box(rank) * terms;
                for (int a = 1; a < terms; a++) {
                    polynomials[row + a - 1] = (polynomials[row + a] + weighted[row + a]) * a * scale;
                }
                polynomials[row + terms - 1] = 0;
            }
            Arrays.fill(polynomials, Boxes.LONE, terms, 0);
            boxes.evaluate(machine, polynomials, gradient);
        }
        return -factor * logSum.value();
    }

    /**
     * Replaces a box's polynomial S, but for its constant term, by the series ℓ of log(S + floor). Sets the box's moments
     * of w, and returns the sum of ℓ over its points.
     */
    private double takeLogarithm(int row, int terms, double floor) {
        double[] s = polynomials;
        double[] w = reciprocal;
        s[row] += floor;
        w[0] = 1 / s[row];
        // From w·S = 1.
        for (int a = 1; a < terms; a++) {
            double sum = 0;
            for (int b = 0; b < a; b++) {
                sum += w[b] * s[row + a - b];
            }
            w[a] = -sum * w[0];
        }
        // From ℓ′ = w·S′, highest term first since it overwrites S.
        double total = counts[row] * StrictMath.log(s[row]);
        for (int a = terms - 1; a > 0; a--) {
            double sum = 0;
            for (int b = 1; b <= a; b++) {
                sum += b * s[row + b] * w[a - b];
            }
            s[row + a] = sum / a;
            total += s[row + a] * counts[row + a];
        }
        for (int a = 0; a < terms; a++) {
            double sum = 0;
            for (int b = 0; a + b < terms; b++) {
                sum += w[b] * counts[row + a + b];
            }
            weighted[row + a] = sum;
        }
        return total;
    }

    /** Sets a result, if it is wanted. A lone point gets its own charge times the kernel's derivative at zero. */
    private void evaluate(Machine machine, double atZero, double[] charges, double @Nullable [] out) {
        if (out != null) {
            boxes.evaluate(machine, polynomials, out);
            boxes.setLone(atZero, charges, out);
        }
    }

    private void differentiate(double scale) {
        int terms = expansion.terms();
        for (int rank = 0; rank < grid.size(); rank++) {
            int row = grid.box(rank) * terms;
            for (int a = 1; a < terms; a++) {
                polynomials[row + a - 1] = polynomials[row + a] * a * scale;
            }
            polynomials[row + terms - 1] = 0;
        }
    }
}
