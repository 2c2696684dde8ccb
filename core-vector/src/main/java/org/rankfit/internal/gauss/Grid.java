package org.rankfit.internal.gauss;

import java.util.Arrays;
import org.rankfit.spi.Kernels;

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

    /** Returns the length of the workspace that {@link #convolve} needs. */
    int stretchLength() {
        return SPANS * expansion.nodes();
    }

    /** Adds what the moments of all the boxes give to the polynomials of a range of them, in their offsets. */
    void convolve(Kernels kernels, double[] moments, int from, int to, double[] stretch, double[] polynomials) {
        int nodes = expansion.nodes();
        int length = stretchLength();
        int source = from;
        while (source > 0 && cells[source - 1] > cells[from] - nodes) {
            source--;
        }
        Arrays.fill(stretch, 0);
        long origin = from < to ? cells[source] : 0;
        for (int target = from; target < to; target++) {
            int node = (int) (cells[target] - origin);
            if (node + 2 * nodes > length) {
                System.arraycopy(stretch, node, stretch, 0, length - node);
                Arrays.fill(stretch, length - node, length, 0);
                origin += node;
                node = 0;
            }
            for (; source < size && cells[source] < cells[target] + nodes; source++) {
                expansion.spread(
                        kernels, moments, boxes[source], phases[source], stretch, (int) (cells[source] - origin));
            }
            expansion.gather(kernels, stretch, node, phases[target], polynomials, boxes[target]);
        }
    }
}
