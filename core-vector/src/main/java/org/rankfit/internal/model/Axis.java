package org.rankfit.internal.model;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Factor;

/** The rows, or the columns, of a matrix: how many there are, what they are called and which have measurements. */
public final class Axis {

    /** An axis with more indices than this for each slot is searched, since a table of them would outweigh its factor. */
    private static final int MOST_INDICES_PER_SLOT = 16;

    private final int size;
    private final int[] occupied;

    /** The slot of each index, or −1. It is empty where all are occupied, or very few. */
    private final int[] slotOfIndex;

    private final @Nullable List<String> labels;
    private final int first;
    private final Map<String, Integer> indexOfLabel = new HashMap<>();

    /**
     * Takes the indices that have measurements, in rising order. Without labels, they are called {@code first},
     * {@code first + 1} and so on.
     */
    public Axis(int size, int[] occupied, @Nullable List<String> labels, int first) {
        this.size = size;
        this.occupied = occupied;
        boolean isListed = occupied.length < size && size <= (long) MOST_INDICES_PER_SLOT * occupied.length;
        slotOfIndex = new int[isListed ? size : 0];
        Arrays.fill(slotOfIndex, -1);
        for (int slot = 0; isListed && slot < occupied.length; slot++) {
            slotOfIndex[occupied[slot]] = slot;
        }
        this.labels = labels == null ? null : List.copyOf(labels);
        this.first = first;
        if (this.labels != null) {
            index(this.labels);
        }
    }

    public static Axis full(int size) {
        return new Axis(size, IntStream.range(0, size).toArray(), null, 0);
    }

    /** Labels that only count are not stored, so that empty rows take no memory. */
    public Axis withLabels(List<String> newLabels) {
        int start = newLabels.size() == size ? plainNumber(newLabels.get(0)) : -1;
        boolean counting =
                start >= 0 && IntStream.range(0, size).allMatch(i -> plainNumber(newLabels.get(i)) == (long) start + i);
        return counting ? new Axis(size, occupied, null, start) : new Axis(size, occupied, newLabels, 0);
    }

    Axis withSlotsOf(Axis other) {
        return new Axis(size, other.occupied, labels, first);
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

    /** Replaces slots by their indices, and returns the same array. */
    public int[] toIndices(int[] slots) {
        for (int i = 0; i < slots.length; i++) {
            slots[i] = occupied[slots[i]];
        }
        return slots;
    }

    /** Returns an index's slot, or a negative number if it has no measurements. */
    public int slotOf(int index) {
        if (occupied.length == size) {
            return index;
        }
        return index >= 0 && index < slotOfIndex.length ? slotOfIndex[index] : Arrays.binarySearch(occupied, index);
    }

    /** Returns a copy of the slots' rows, from a factor with a row for every index. */
    public Factor slotRows(Factor whole) {
        return whole.pickRows(slots(), this::indexOfSlot);
    }

    public boolean hasLabels() {
        return labels != null;
    }

    /** Returns the number that the labels count from, if they are not stored. */
    public int first() {
        return first;
    }

    public String label(int index) {
        return labels == null ? Integer.toString(first + index) : labels.get(index);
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
        int index = indexOf(label);
        return index < 0 ? -1 : slotOf(index);
    }

    /** Returns a label's index, or −1 if it is unknown. */
    public int indexOf(String label) {
        int index = labels == null ? plainNumber(label) - first : indexOfLabel.getOrDefault(label, -1);
        return index < 0 || index >= size ? -1 : index;
    }

    /** Returns −1 unless a label is a count as Java prints it: labels are text, so 007 is not 7. */
    private static int plainNumber(String label) {
        try {
            int number = Integer.parseInt(label);
            return number >= 0 && Integer.toString(number).equals(label) ? number : -1;
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    private void index(List<String> names) {
        if (names.size() != size) {
            throw new IllegalArgumentException(names.size() + " labels were given for " + size + " rows or columns");
        }
        for (int i = 0; i < size; i++) {
            if (names.get(i).endsWith("\0")) {
                throw new IllegalArgumentException(
                        "label " + i + " ends in a NUL character, which a model file cannot keep");
            }
            Integer earlier = indexOfLabel.put(names.get(i), i);
            if (earlier != null) {
                throw new IllegalArgumentException(
                        "labels " + earlier + " and " + i + " are both '" + names.get(i) + "'");
            }
        }
    }
}
