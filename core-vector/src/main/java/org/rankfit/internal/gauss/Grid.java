package org.rankfit.internal.gauss;

import java.util.Arrays;

/**
 * Turns the boxes' moments into the boxes' polynomials, by way of the grid of an {@link Expansion}.
 *
 * <p>Gaps wider than the kernel's reach are closed up, and the boxes are swept from left to right, so that only a short
 * stretch of the grid exists at a time.
 */
final class Grid {

    /** The stretch holds the nodes of so many boxes side by side. Two are in use, and the rest make shifts rare. */
    private static final int SPANS = 8;

    private final Expansion expansion;

    private int size;
    private double lastKey;
    private int[] boxes = {};
    private int[] phases = {};
    private long[] cells = {};
    private double[] stretch = {};

    Grid(Expansion expansion) {
        this.expansion = expansion;
    }

    void clear() {
        size = 0;
    }

    /** Adds a box to the right of all the others. */
    void add(int box, double key) {
        if (size == boxes.length) {
            int capacity = Capacity.atLeast(size + 1L);
            boxes = Arrays.copyOf(boxes, capacity);
            phases = Arrays.copyOf(phases, capacity);
            cells = Arrays.copyOf(cells, capacity);
        }
        int boxesPerCell = expansion.boxesPerCell();
        if (size > 0 && key - lastKey < expansion.reach()) {
            int place = phases[size - 1] + (int) (key - lastKey);
            cells[size] = cells[size - 1] + place / boxesPerCell;
            phases[size] = place % boxesPerCell;
        } else {
            // The phase follows from the key, so that the grid stays where it is when the points move.
            cells[size] = size == 0 ? 0 : cells[size - 1] + expansion.nodes();
            phases[size] = Math.floorMod((long) key, boxesPerCell);
        }
        boxes[size++] = box;
        lastKey = key;
    }

    int size() {
        return size;
    }

    int box(int rank) {
        return boxes[rank];
    }

    /** Sets the listed boxes' polynomials, in their offsets. The two tables may be the same. */
    void convolve(double[] moments, double[] polynomials) {
        int nodes = expansion.nodes();
        int length = SPANS * nodes;
        stretch = Capacity.ensure(stretch, length);
        Arrays.fill(stretch, 0);
        long origin = 0;
        int source = 0;
        for (int target = 0; target < size; target++) {
            int node = (int) (cells[target] - origin);
            if (node + 2 * nodes > length) {
                System.arraycopy(stretch, node, stretch, 0, length - node);
                Arrays.fill(stretch, length - node, length, 0);
                origin += node;
                node = 0;
            }
            for (; source < size && cells[source] < cells[target] + nodes; source++) {
                expansion.spread(moments, boxes[source], phases[source], stretch, (int) (cells[source] - origin));
            }
            expansion.gather(stretch, node, phases[target], polynomials, boxes[target]);
        }
    }
}
