package org.rankfit.internal.model;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows, or the columns, of a matrix: how many there are, what they are called and which have measurements. */
public final class Axis {

    private final int size;
    private final int[] occupied;
    private final @Nullable List<String> labels;
    private final Map<String, Integer> indexOfLabel = new HashMap<>();

    /** Takes the indices that have measurements, in rising order. Without labels, each index is its own. */
    public Axis(int size, int[] occupied, @Nullable List<String> labels) {
        this.size = size;
        this.occupied = occupied;
        this.labels = labels == null ? null : List.copyOf(labels);
        if (this.labels != null) {
            index(this.labels);
        }
    }

    public static Axis full(int size) {
        return new Axis(size, IntStream.range(0, size).toArray(), null);
    }

    public Axis withLabels(List<String> newLabels) {
        return new Axis(size, occupied, newLabels);
    }

    Axis withSlotsOf(Axis other) {
        return new Axis(size, other.occupied, labels);
    }

    public int size() {
        return size;
    }
    /** Returns how many indices have measurements. The fit works on these alone, numbered by slot. */
    public int slots() {
        return occupied.length;
    }

    public int indexOfSlot(int slot) {
        return occupied[slot];
    }

    /** Returns an index's slot, or a negative number if it has no measurements. */
    public int slotOf(int index) {
        return occupied.length == size ? index : Arrays.binarySearch(occupied, index);
    }

    public boolean hasLabels() {
        return labels != null;
    }

    public String label(int index) {
        return labels == null ? Integer.toString(index) : labels.get(index);
    }

    public List<String> labels() {
        if (labels != null) {
            return labels;
        }
        return new AbstractList<>() {
            @Override
            public String get(int index) {
                return label(Objects.checkIndex(index, size));
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    /** Returns a label's slot, or a negative number if it is unknown or has no measurements. */
    public int slotOf(String label) {
        int index = labels == null ? plainIndex(label) : indexOfLabel.getOrDefault(label, -1);
        return index < 0 || index >= size ? -1 : slotOf(index);
    }

    /** Labels are text, so 007 is not 7. */
    private static int plainIndex(String label) {
        try {
            int index = Integer.parseInt(label);
            return Integer.toString(index).equals(label) ? index : -1;
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    private void index(List<String> names) {
        if (names.size() != size) {
            throw new IllegalArgumentException(names.size() + " labels were given for " + size + " rows or columns");
        }
        for (int i = 0; i < size; i++) {
            Integer earlier = indexOfLabel.put(names.get(i), i);
            if (earlier != null) {
                throw new IllegalArgumentException(
                        "labels " + earlier + " and " + i + " are both '" + names.get(i) + "'");
            }
        }
    }
}
