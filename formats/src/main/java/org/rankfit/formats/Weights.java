package org.rankfit.formats;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds each measurement's weight in a second file. A weight where there is no measurement is passed over. */
final class Weights {

    private final Source source;
    private final Measurements weights;
    private final Measurements data;

    Weights(Source source, Measurements weights, Measurements data) {
        this.source = source;
        this.weights = weights;
        this.data = data;
    }

    /** Weights have few gaps and many repeats, which mislead a guess, so their layout follows the data's. */
    static Layout layout(Sheet sheet, Heading heading, Measurements data) {
        if (heading.width() < 3) {
            return Layout.TABLE;
        }
        if (TripletColumns.byName(heading.names(), 2).isPresent() && heading.width() == (heading.hasIndex() ? 4 : 3)) {
            return Layout.TRIPLETS;
        }
        if (!data.isTriplets()) {
            return Layout.TABLE;
        }
        return heading.width() == 3 ? Layout.TRIPLETS : Layout.of(sheet, heading);
    }

    /** Checks weights that are in the measurements' own order. */
    static double[] checked(Source source, double[] weights, int count) {
        if (weights.length != count) {
            throw source.error("it has " + weights.length + " weights, but there are " + count + " measurements");
        }
        for (int i = 0; i < count; i++) {
            if (weights[i] < 0) {
                throw negative(source, "measurement " + (i + 1) + " (counting from 1)", weights[i]);
            }
        }
        return weights;
    }

    double[] matched() {
        boolean oneColumn = weights.cols() == 1 && !weights.isTriplets() && Labels.areCounted(weights.rowLabels());
        if (oneColumn && data.isTriplets()) {
            return checked(source, weights.values(), data.count());
        }
        Numbering numbering = Numbering.of(weights, data);
        if (data.isTriplets() && !numbering.warnings().isEmpty()) {
            throw source.error("its ids count from 0, but the data have no id 0, and may count from 1; give the weights"
                    + " as triplets, or as one column in the data's order");
        }
        int[] rowOf = places(data.rowLabels(), weights.rowLabels(), numbering.rowIds(), "rows");
        int[] colOf = places(data.colLabels(), weights.colLabels(), numbering.colIds(), "columns");
        double[] matched = new double[data.count()];
        int[] nextInCell = new int[weights.count()];
        Map<Long, Integer> firstInCell = new HashMap<>();
        for (int i = weights.count() - 1; i >= 0; i--) {
            Integer later = firstInCell.put(cell(weights.rowIndex()[i], weights.colIndex()[i]), i);
            nextInCell[i] = later == null ? i : later;
        }
        for (int i = 0; i < matched.length; i++) {
            int row = data.rowIndex()[i];
            int col = data.colIndex()[i];
            long cell = cell(rowOf[row], colOf[col]);
            Integer found = firstInCell.get(cell);
            if (found == null) {
                throw source.error("it has no weight for " + data.place(row, col)
                        + ", which is measured; give it one, or 0 to leave it out. The weights were read as "
                        + weights.form());
            }
            // A cell that is measured several times takes its weights in turn, and keeps the last.
            firstInCell.put(cell, nextInCell[found]);
            matched[i] = weights.values()[found];
            if (matched[i] < 0) {
                throw negative(source, data.place(row, col), matched[i]);
            }
        }
        return matched;
    }

    /** Returns where each of the data's ids lies among the weights': by position if a table has no ids, else by id. */
    private int[] places(List<String> dataIds, List<String> weightIds, List<String> renumbered, String kind) {
        boolean tables = !data.isTriplets() && !weights.isTriplets();
        if (tables && (Labels.areCounted(weightIds) || Labels.areCounted(dataIds))) {
            if (dataIds.size() != weightIds.size()) {
                throw source.error("it has " + weightIds.size() + " " + kind + ", but the data have " + dataIds.size()
                        + "; give the weights in the data's shape");
            }
            return IntStream.range(0, dataIds.size()).toArray();
        }
        return Places.of(dataIds, renumbered);
    }

    private long cell(int row, int col) {
        return row < 0 || col < 0 ? -1 : (long) row * weights.cols() + col;
    }

    private static InputException negative(Source source, String place, double weight) {
        return source.error(
                "the weight of " + place + " is " + weight + ", but a weight cannot be negative; 0 leaves it out");
    }
}
