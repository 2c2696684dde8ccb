package org.rankfit.internal.gauss;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.spi.Kernels;

/**
 * Puts points into boxes, and makes every pass over the points.
 *
 * <p>A box's key is its place on the line, and its number is its row in a table of moments or polynomials. The {@link
 * Window}'s boxes have the numbers from 1 on. The strays outside it are sorted, and only their occupied boxes are
 * numbered, so a far outlier costs nothing. Strays out of reach of any other point all share box {@link #LONE}.
 */
final class Boxes {

    static final int LONE = 0;

    /** Charges that are all 1. */
    static final double[] UNIT = {};

    /** A part of the points is worth a thread from this length on. */
    private static final int MIN_PART = 1 << 15;

    private static final int MAX_PARTS = 16;

    /** Many short calls get a vector kernel compiled early; one long call would run its first pass slowly. */
    private static final int STRETCH = 1 << 9;

    /** Each part sums moments in a table of its own, and together these are no longer than the array of points. */
    private static final int POINTS_PER_BOX = Expansion.MANY_TERMS;

    private final Expansion expansion;
    private final Window window = new Window();
    private final SortedIndices strays = new SortedIndices();
    private final int[] strayCounts = new int[MAX_PARTS];
    private final double[][] partTables = new double[MAX_PARTS][0];

    private int[] boxes = {};
    private double[] offsets = {};
    private double[] strayKeys = {};
    private int strayBoxes;

    // The pass under way. Its arguments are fields so that starting one allocates nothing.
    private final IntConsumer placeTask = this::placePart;
    private final IntConsumer momentsTask = this::sumPart;
    private final IntConsumer polynomialsTask = this::evaluatePart;
    private Kernels kernels = new ScalarKernels();
    private int parts;
    private double[] perPoint = UNIT;
    private double[] perBox = UNIT;

    Boxes(Expansion expansion) {
        this.expansion = expansion;
    }

    /** Gives each point a box, and an offset from its centre between −½ and ½. */
    void place(Machine machine, double[] points) {
        if (boxes.length != points.length) {
            boxes = new int[points.length];
            offsets = new double[points.length];
        }
        window.choose(points, 1 / expansion.boxWidth());
        run(machine, MAX_PARTS, placeTask, points, UNIT);
        collectStrays(points);
        placeStrays();
    }

    /** Returns the length of a table with a row for each box. */
    long tableLength() {
        return (1L + window.length() + strayBoxes) * expansion.terms();
    }

    /** Gives the grid the boxes that hold points, from left to right, given the moments of unit charges. */
    void listOccupied(double[] counts, Grid grid) {
        grid.clear();
        int firstStray = 1 + window.length();
        int stray = 0;
        for (; stray < strayBoxes && strayKeys[stray] < window.first(); stray++) {
            grid.add(firstStray + stray, strayKeys[stray]);
        }
        int terms = expansion.terms();
        for (int box = 1; box < firstStray; box++) {
            if (counts[box * terms] > 0) {
                grid.add(box, window.first() + (box - 1));
            }
        }
        for (; stray < strayBoxes; stray++) {
            grid.add(firstStray + stray, strayKeys[stray]);
        }
    }

    /** Sets each box's moments Σ charge·offset^a. */
    void sumMoments(Machine machine, double[] charges, double[] moments) {
        int length = (int) tableLength();
        int affordable = boxes.length / POINTS_PER_BOX / (length / expansion.terms());
        run(machine, Math.min(affordable, MAX_PARTS), momentsTask, charges, moments);
        for (int part = 1; part < parts; part++) {
            kernels.axpy(1, partTables[part], 0, moments, 0, length);
        }
    }

    /** Sets each point's entry to its box's polynomial at its offset. */
    void evaluate(Machine machine, double[] polynomials, double[] out) {
        run(machine, MAX_PARTS, polynomialsTask, out, polynomials);
    }

    /** Sets each lone point's entry to a factor times its charge. */
    void setLone(double factor, double[] charges, double[] out) {
        for (int rank = 0; rank < strays.size(); rank++) {
            int i = strays.index(rank);
            if (boxes[i] == LONE) {
                out[i] = charges.length == 0 ? factor : factor * charges[i];
            }
        }
    }

    private void run(Machine machine, int maxParts, IntConsumer task, double[] pointArray, double[] boxArray) {
        kernels = machine.kernels();
        parts = Integer.highestOneBit(Math.max(1, Math.min(maxParts, boxes.length / MIN_PART)));
        perPoint = pointArray;
        perBox = boxArray;
        machine.workers().run(parts, task);
        perPoint = UNIT;
    }

    private int start(int part) {
        return Workers.partStart(part, parts, boxes.length);
    }

    private void placePart(int part) {
        double[] points = perPoint;
        double scale = 1 / expansion.boxWidth();
        double first = window.first();
        double length = window.length();
        int end = start(part + 1);
        int outside = 0;
        for (int i = start(part); i < end; i++) {
            double position = points[i] * scale;
            double key = Math.rint(position);
            double place = key - first;
            offsets[i] = position - key;
            if (place >= 0 && place < length) {
                boxes[i] = 1 + (int) place;
            } else {
                boxes[i] = LONE;
                outside++;
            }
        }
        strayCounts[part] = outside;
    }

    /** A point that is not finite is never in the window, so only the strays need checking. */
    private void collectStrays(double[] points) {
        strays.clear();
        for (int part = 0; part < parts; part++) {
            int i = start(part);
            for (int left = strayCounts[part]; left > 0; left--, i++) {
                while (boxes[i] != LONE) {
                    i++;
                }
                Points.requireFinite(points, i, "residuals");
                strays.add(i, points[i]);
            }
        }
        strays.sort();
    }

    /** Where keys overflow, points that differ at all are far apart, and ties share a box. */
    private void placeStrays() {
        double scale = 1 / expansion.boxWidth();
        double reach = expansion.reach();
        int count = strays.size();
        strayKeys = Capacity.ensure(strayKeys, count);
        strayBoxes = 0;
        for (int rank = 0; rank < count; rank++) {
            int i = strays.index(rank);
            double point = strays.value(rank);
            double key = Math.rint(point * scale);
            if (Double.isInfinite(key)) {
                offsets[i] = 0;
            }
            boolean nearLeft = rank > 0 && (point - strays.value(rank - 1)) * scale < reach;
            boolean nearRight = rank + 1 < count && (strays.value(rank + 1) - point) * scale < reach;
            boolean nearWindow = key - window.first() > -reach && key - window.first() < window.length() + reach;
            if (nearLeft || nearRight || nearWindow) {
                if (!nearLeft || key != strayKeys[strayBoxes - 1]) {
                    strayKeys[strayBoxes++] = key;
                }
                boxes[i] = window.length() + strayBoxes;
            }
        }
    }

    private void sumPart(int part) {
        int length = (int) tableLength();
        if (part > 0) {
            partTables[part] = Capacity.ensure(partTables[part], length);
        }
        double[] table = part == 0 ? perBox : partTables[part];
        Arrays.fill(table, 0, length, 0);
        for (int from = start(part), end = start(part + 1); from < end; from += STRETCH) {
            kernels.boxMoments(boxes, offsets, perPoint, from, Math.min(from + STRETCH, end), expansion.terms(), table);
        }
    }

    private void evaluatePart(int part) {
        kernels.boxPolynomials(boxes, offsets, start(part), start(part + 1), expansion.terms(), perBox, perPoint);
    }
}
