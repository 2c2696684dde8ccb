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

        private static final long serialVersionUID = 1;

        final float[] squares;
        final float[] freedom;

        /** The errors that are too large to count, less those that are not. */
        final int[] majority;

        public Sums(int lines) {
            squares = new float[lines];
            freedom = new float[lines];
            majority = new int[lines];
        }

        public void add(Sums other) {
            for (int line = 0; line < squares.length; line++) {
                squares[line] += other.squares[line];
                freedom[line] += other.freedom[line];
                majority[line] += other.majority[line];
            }
        }

        /** Writes one line's sums. */
        public void get(int line, float[] out, int at) {
            out[at] = squares[line];
            out[at + 1] = freedom[line];
            out[at + 2] = (float) majority[line];
        }

        public void set(int line, float[] sums, int at) {
            squares[line] = sums[at];
            freedom[line] = sums[at + 1];
            majority[line] = (int) sums[at + 2];
        }
    }

    /** Adds the surprises of one row's cells to the sums of that row and of their columns. */
    public static void count(int row, Batch cells, int from, int to, Sums ofRows, Sums ofCols) {
        float squares = 0;
        float freedom = 0;
        int majority = 0;
        for (int k = from; k < to; k++) {
            float square = cells.surprise[k] * cells.surprise[k];
            float counted = cells.share[k] * NoiseLevel.heed(square);
            squares += counted * square;
            freedom += counted;
            ofCols.squares[cells.col[k]] += counted * square;
            ofCols.freedom[cells.col[k]] += counted;
            int vote = square > NoiseLevel.REACH * NoiseLevel.REACH / 2 ? 1 : -1;
            majority += vote;
            ofCols.majority[cells.col[k]] += vote;
        }
        ofRows.squares[row] += squares;
        ofRows.freedom[row] += freedom;
        ofRows.majority[row] += majority;
    }
}
