package org.rankfit.internal.likelihood;

import java.io.Serializable;

/**
 * The noise's variance at each cell: one common level, times a factor for its row and one for its column. Each is its
 * squared errors over their degrees of freedom (MacKay, 1992), with gross errors left out.
 */
public record NoiseScales(NoiseLevel level, NoiseFactors rows, NoiseFactors cols) {

    /** Sets the noise of one row's cells. */
    public void describe(int row, Batch cells, int from, int to) {
        float ofRow = (float) level.common() * rows.values()[row];
        float smallest = level.smallest();
        float[] ofCols = cols.values();
        for (int k = from; k < to; k++) {
            cells.noise[k] = ofRow * ofCols[cells.col[k]] + smallest;
        }
    }

    /** What the cells of each row, or of each column, say of its noise. The sums of different cells add. */
    public static final class Sums implements Serializable {
        /** So many numbers stand for one line. */
        public static final int WIDTH = 3;

        /** A line's numbers lie together, since a cell adds to them all. */
        private final float[] sums;

        public Sums(int lines) {
            sums = new float[WIDTH * lines];
        }

        public void add(Sums other) {
            for (int at = 0; at < sums.length; at++) {
                sums[at] += other.sums[at];
            }
        }

        /** Writes one line's sums. */
        public void get(int line, float[] out, int at) {
            System.arraycopy(sums, WIDTH * line, out, at, WIDTH);
        }

        public void set(int line, float[] values, int at) {
            System.arraycopy(values, at, sums, WIDTH * line, WIDTH);
        }

        float squares(int line) {
            return sums[WIDTH * line];
        }

        float freedom(int line) {
            return sums[WIDTH * line + 1];
        }

        /** Returns the errors that are too large to count, less those that are not. */
        float majority(int line) {
            return sums[WIDTH * line + 2];
        }

        private void add(int line, float squares, float freedom, float majority) {
            sums[WIDTH * line] += squares;
            sums[WIDTH * line + 1] += freedom;
            sums[WIDTH * line + 2] += majority;
        }
    }

    /** Adds the surprises of one row's cells to the sums of that row and of their columns. */
    public static void count(int row, Batch cells, int from, int to, Sums ofRows, Sums ofCols) {
        float squares = 0;
        float freedom = 0;
        float majority = 0;
        for (int k = from; k < to; k++) {
            float square = cells.surprise[k] * cells.surprise[k];
            float counted = cells.share[k] * NoiseLevel.heed(square);
            float vote = square > NoiseLevel.REACH * NoiseLevel.REACH / 2 ? 1 : -1;
            squares += counted * square;
            freedom += counted;
            majority += vote;
            ofCols.add(cells.col[k], counted * square, counted, vote);
        }
        ofRows.add(row, squares, freedom, majority);
    }
}
