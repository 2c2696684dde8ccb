package org.rankfit.internal.gauss;

import org.rankfit.internal.kernels.Finite;
import org.rankfit.spi.Kernels;

/**
 * The points outside the {@link Window}. They are sorted, and only their occupied boxes are numbered, so a far outlier
 * costs nothing. Those out of reach of any other point all share box {@link Boxes#LONE}.
 */
final class Strays {

    private final Expansion expansion;
    private final Window window;
    private final SortedIndices order = new SortedIndices();

    // For each stray, from left to right.
    private int[] boxes = {};
    private double[] offsets = {};
    private double[] numbers = {};

    // For each of their boxes.
    private double[] keys = {};
    private int boxCount;

    Strays(Expansion expansion, Window window) {
        this.expansion = expansion;
        this.window = window;
    }

    void clear() {
        order.clear();
    }

    /** A point that is not finite is never in the window, so only the strays need checking. */
    void add(double[] points, int index) {
        Finite.require("residuals", points, index);
        order.add(index, points[index]);
    }

    /** Numbers their boxes after the window's. Where keys overflow, points that differ at all are far apart. */
    void place() {
        order.sort();
        int count = order.size();
        if (boxes.length < count) {
            boxes = new int[Capacity.atLeast(count)];
            offsets = new double[boxes.length];
            numbers = new double[boxes.length];
            keys = new double[boxes.length];
        }
        double scale = 1 / expansion.boxWidth();
        double reach = expansion.reach();
        boxCount = 0;
        for (int rank = 0; rank < count; rank++) {
            double point = order.value(rank);
            double key = Math.rint(point * scale);
            boolean nearLeft = rank > 0 && (point - order.value(rank - 1)) * scale < reach;
            boolean nearRight = rank + 1 < count && (order.value(rank + 1) - point) * scale < reach;
            boolean nearWindow = key - window.first() > -reach && key - window.first() < window.length() + reach;
            boolean lone = !(nearLeft || nearRight || nearWindow);
            if (!lone && (!nearLeft || key != keys[boxCount - 1])) {
                keys[boxCount++] = key;
            }
            boxes[rank] = lone ? Boxes.LONE : window.length() + boxCount;
            offsets[rank] = Double.isInfinite(key) ? 0 : point * scale - key;
        }
    }

    int boxCount() {
        return boxCount;
    }

    /** Returns the place on the line of one of their boxes, counted from the left. */
    double key(int number) {
        return keys[number];
    }

    void addMoments(Kernels kernels, double[] charges, double[] moments) {
        for (int rank = 0; rank < order.size(); rank++) {
            numbers[rank] = charges.length == 0 ? 1 : charges[order.index(rank)];
        }
        kernels.boxMoments(boxes, offsets, numbers, 0, order.size(), expansion.terms(), moments);
    }

    /** Sets each stray's entry to its box's polynomial, or if it is lone to a factor times its charge. */
    void evaluate(Kernels kernels, double[] polynomials, double loneFactor, double[] charges, double[] out) {
        kernels.boxPolynomials(boxes, offsets, 0, order.size(), expansion.terms(), polynomials, numbers);
        for (int rank = 0; rank < order.size(); rank++) {
            int i = order.index(rank);
            out[i] = boxes[rank] != Boxes.LONE ? numbers[rank] : loneFactor * (charges.length == 0 ? 1 : charges[i]);
        }
    }
}
