package org.rankfit.internal.gauss;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.spi.Kernels;

/**
 * Puts points into boxes, and makes every pass over the points. A point's offset from its box's centre is from −½ to ½.
 *
 * <p>A box's key is its place on the line, and its number is its row in a table of moments or polynomials. The {@link
 * Window}'s boxes have the numbers from 1 on, and those of the {@link Strays} follow.
 */
final class Boxes {

    /** The box of all the points that are out of reach of any other. */
    static final int LONE = 0;

    /** Charges that are all 1. */
    static final double[] UNIT = {};

    /** A part of the points is worth a thread from this length on. */
    private static final int MIN_PART = 1 << 15;

    private static final int MAX_PARTS = 16;

    /** Each part sums moments in a table of its own, and together these are no longer than the array of points. */
    private static final int POINTS_PER_BOX = Expansion.MANY_TERMS;

    private final Expansion expansion;
    private final Window window = new Window();
    private final Strays strays;
    private final Part[] parts = new Part[MAX_PARTS];
    private final double[][] partTables = new double[MAX_PARTS][0];

    private double[] points = {};
    private double[] counts = {};

    // The pass under way. Its arguments are fields so that starting one allocates nothing.
    private final IntConsumer momentsTask = this::sumPart;
    private final IntConsumer mergeTask = this::mergeSlice;
    private final IntConsumer polynomialsTask = this::evaluatePart;
    private Kernels kernels = new ScalarKernels();
    private int partCount;
    private double[] perPoint = UNIT;
    private double[] perBox = UNIT;

    Boxes(Expansion expansion) {
        this.expansion = expansion;
        strays = new Strays(expansion, window);
        Arrays.setAll(parts, part -> new Part(expansion, window));
    }

    /** Sets the points, and sums their {@link #counts}. */
    void place(Machine machine, double[] newPoints) {
        points = newPoints;
        window.choose(points, 1 / expansion.boxWidth());
        counts = Capacity.ensure(counts, windowTableLength());
        sumWindow(machine, UNIT, counts);
        strays.clear();
        for (int part = 0; part < partCount; part++) {
            for (int number = 0; number < parts[part].strayCount(); number++) {
                strays.add(points, parts[part].stray(number));
            }
        }
        strays.place();
        if (counts.length < tableLength()) {
            counts = Arrays.copyOf(counts, Capacity.atLeast(tableLength()));
        }
        sumStrays(UNIT, counts);
    }

    /** Returns the moments of unit charges. */
    double[] counts() {
        return counts;
    }

    /** Returns the length of a table with a row for each box. */
    long tableLength() {
        return windowTableLength() + (long) strays.boxCount() * expansion.terms();
    }

    /** Gives the grid the boxes that hold points, from left to right. */
    void listOccupied(Grid grid) {
        grid.clear();
        int firstStray = 1 + window.length();
        int stray = 0;
        for (; stray < strays.boxCount() && strays.key(stray) < window.first(); stray++) {
            grid.add(firstStray + stray, strays.key(stray));
        }
        int terms = expansion.terms();
        for (int box = 1; box < firstStray; box++) {
            if (counts[box * terms] > 0) {
                grid.add(box, window.first() + (box - 1));
            }
        }
        for (; stray < strays.boxCount(); stray++) {
            grid.add(firstStray + stray, strays.key(stray));
        }
    }

    /** Sets each box's moments Σ charge·offset^a. */
    void sumMoments(Machine machine, double[] charges, double[] moments) {
        sumWindow(machine, charges, moments);
        sumStrays(charges, moments);
    }

    /** Sets each point's entry to its box's polynomial at its offset, or if it is lone to a factor times its charge. */
    void evaluate(Machine machine, double[] polynomials, double loneFactor, double[] charges, double[] out) {
        run(machine, MAX_PARTS, polynomialsTask, out, polynomials);
        strays.evaluate(kernels, polynomials, loneFactor, charges, out);
    }

    private int windowTableLength() {
        return (1 + window.length()) * expansion.terms();
    }

    private void sumWindow(Machine machine, double[] charges, double[] moments) {
        int affordable = points.length / POINTS_PER_BOX / (1 + window.length());
        run(machine, Math.min(affordable, MAX_PARTS), momentsTask, charges, moments);
        machine.workers().run(1 + (windowTableLength() - 1) / MIN_PART, mergeTask);
    }

    private void sumStrays(double[] charges, double[] moments) {
        Arrays.fill(moments, LONE, expansion.terms(), 0);
        Arrays.fill(moments, windowTableLength(), (int) tableLength(), 0);
        strays.addMoments(kernels, charges, moments);
    }

    private void run(Machine machine, int maxParts, IntConsumer task, double[] pointArray, double[] boxArray) {
        kernels = machine.kernels();
        partCount = Integer.highestOneBit(Math.max(1, Math.min(maxParts, points.length / MIN_PART)));
        perPoint = pointArray;
        perBox = boxArray;
        machine.workers().run(partCount, task);
        perPoint = UNIT;
    }

    private int start(int part) {
        return Workers.partStart(part, partCount, points.length);
    }

    private void sumPart(int part) {
        if (part > 0) {
            partTables[part] = Capacity.ensure(partTables[part], windowTableLength());
        }
        double[] table = part == 0 ? perBox : partTables[part];
        Arrays.fill(table, 0, windowTableLength(), 0);
        parts[part].addMoments(kernels, points, perPoint, start(part), start(part + 1), table);
    }

    /** Adds one slice of the other parts' tables to the first. */
    private void mergeSlice(int slice) {
        int from = slice * MIN_PART;
        int to = Math.min(from + MIN_PART, windowTableLength());
        for (int part = 1; part < partCount; part++) {
            double[] table = partTables[part];
            for (int at = from; at < to; at++) {
                perBox[at] += table[at];
            }
        }
    }

    private void evaluatePart(int part) {
        parts[part].evaluate(kernels, points, perBox, start(part), start(part + 1), perPoint);
    }
}
