package org.rankfit.formats;

import java.io.IOException;
import java.util.Arrays;
import org.rankfit.io.NpyReader;

/** An array of numbers from a binary format, which is read once from start to end. NaN is a gap. */
final class DenseArray {
    final Source source;
    final int[] shape;
    /** Whether the first index runs fastest. */
    final boolean columnMajor;

    final int firstId;
    private final String form;
    private final Elements elements;

    interface Elements {
        /** Fills {@code out} with the next elements. */
        void read(double[] out) throws IOException;
    }

    DenseArray(Source source, int[] shape, boolean columnMajor, int firstId, String form, Elements elements) {
        this.source = source;
        this.shape = shape;
        this.columnMajor = columnMajor;
        this.firstId = firstId;
        this.form = form;
        this.elements = elements;
    }

    static DenseArray ofNpy(Source source) throws IOException {
        return of(source, new NpyReader(source.stream(), source.size()), "a NumPy array");
    }

    static DenseArray of(Source source, NpyReader array, String form) {
        return new DenseArray(
                source, array.shape(), array.fortranOrder(), 0, form, out -> array.read(out, 0, out.length));
    }

    void read(double[] out) throws IOException {
        elements.read(out);
    }

    /** Reads a matrix. An array of one dimension is a single column. */
    Measurements measurements() throws IOException {
        if (shape.length != 1 && shape.length != 2) {
            throw wrongShape("a matrix has 2 dimensions; sensing matrices go with --operator");
        }
        int rows = shape[0];
        int cols = shape.length == 2 ? shape[1] : 1;
        Limits.checkShape(source, rows, cols);
        double[] line = new double[columnMajor ? rows : cols];
        CellList cells = new CellList(source);
        for (int outer = 0; outer < (columnMajor ? cols : rows); outer++) {
            read(line);
            for (int inner = 0; inner < line.length; inner++) {
                cells.addUnlessGap(columnMajor ? inner : outer, columnMajor ? outer : inner, line[inner], firstId);
            }
        }
        Entries entries = columnMajor ? cells.entries().sortedByRow(rows) : cells.entries();
        return Measurements.numbered(source, entries, rows, cols, firstId, form);
    }

    InputException wrongShape(String rule) {
        return source.error("the array has the shape " + Arrays.toString(shape) + ", but " + rule);
    }
}
