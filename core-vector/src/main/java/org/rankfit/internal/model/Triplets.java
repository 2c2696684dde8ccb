package org.rankfit.internal.model;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rankfit.internal.kernels.Heap;

/** A growing list of cells, whose rows and columns are numbered as their ids first appear. */
public final class Triplets {
    private static final int FIRST_CAPACITY = 16;

    private final Map<String, Integer> rows = new LinkedHashMap<>();
    private final Map<String, Integer> cols = new LinkedHashMap<>();
    private int[] rowIndex = new int[FIRST_CAPACITY];
    private int[] colIndex = new int[FIRST_CAPACITY];
    private double[] values = new double[FIRST_CAPACITY];
    private int count;

    public int count() {
        return count;
    }

    public void add(String row, String col, double value) {
        if (count == values.length) {
            int capacity = Heap.arrayLength(count + count / 2L, "adding to " + Figures.count(count, "measurement"));
            rowIndex = Arrays.copyOf(rowIndex, capacity);
            colIndex = Arrays.copyOf(colIndex, capacity);
            values = Arrays.copyOf(values, capacity);
        }
        rowIndex[count] = indexOf(row, rows);
        colIndex[count] = indexOf(col, cols);
        values[count++] = value;
    }

    /** Returns a copy of the cells so far, with the ids as labels. */
    public Data data() {
        return Data.ofCells(rows.size(), cols.size(), count, rowIndex, colIndex, cell -> values[cell])
                .withLabels(List.copyOf(rows.keySet()), List.copyOf(cols.keySet()));
    }

    private static int indexOf(String id, Map<String, Integer> known) {
        Integer index = known.get(id);
        if (index == null) {
            index = known.size();
            known.put(id, index);
        }
        return index;
    }
}
