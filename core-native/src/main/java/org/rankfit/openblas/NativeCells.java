package org.rankfit.openblas;

import org.jspecify.annotations.Nullable;
import org.rankfit.spi.CellKernels;

/** The loops over cells, in C. The lengths are checked here, and the indices by the C as it reads them. */
final class NativeCells implements CellKernels {
    // In the order of the two enums in jni.c.
    private static final int DOTS = 0;
    private static final int COMBINE = 1;
    private static final int MOMENTS = 2;
    private static final int SAMPLED_DOTS = 0;
    private static final int PRODUCT = 1;
    private static final int GRADIENT = 2;
    private static final int BLOCKS = 3;

    private final int path;

    NativeCells(int path) {
        this.path = path;
    }

    @Override
    public int fastestOffset(float[] values) {
        return CLibrary.floatsToCacheLine(values);
    }

    @Override
    public void dots(Table table, int lines, int[] start, int[] index, float[] x, float[] out) {
        sweep(DOTS, table, lines, start, index, out.length, x.length, x, null, out);
    }

    @Override
    public void combine(Table table, int lines, int[] start, int[] index, float[] weights, float[] out) {
        sweep(COMBINE, table, lines, start, index, weights.length, out.length, weights, null, out);
    }

    @Override
    public void moments(
            Table table, int lines, int[] start, int[] index, float[] slopes, float[] weights, float[] out) {
        sweep(
                MOMENTS,
                table,
                lines,
                start,
                index,
                Math.min(slopes.length, weights.length),
                out.length / 3,
                slopes,
                weights,
                out);
    }

    @Override
    public void gather(float[] pairs, int[] index, int count, float[] first, float[] second) {
        Bounds.check("an array of the cells", Math.min(index.length, Math.min(first.length, second.length)), 0, count);
        require(CLibrary.gather(pairs, pairs.length / 2, index, count, first, second));
    }

    @Override
    public void sampledDots(
            int[] rowIndex, int[] colIndex, int from, int to, double[] left, double[] right, int width, double[] out) {
        descend(SAMPLED_DOTS, rowIndex, colIndex, from, to, width, out, left, right);
    }

    @Override
    public void sparseTimesDense(
            int[] targetIndex,
            int[] sourceIndex,
            double[] values,
            int from,
            int to,
            double[] source,
            int width,
            double[] target) {
        descend(PRODUCT, targetIndex, sourceIndex, from, to, width, values, target, source);
    }

    @Override
    public void rowBlocks(
            int[] targetIndex,
            int[] sourceIndex,
            double[] weights,
            int from,
            int to,
            double[] source,
            int width,
            double[] blocks) {
        descend(BLOCKS, targetIndex, sourceIndex, from, to, width, weights, blocks, source);
    }

    @Override
    public void sampledGradient(
            int[] rowIndex,
            int[] colIndex,
            double[] targets,
            int from,
            int to,
            double[] left,
            double[] right,
            int width,
            double[] residuals,
            double[] leftOut,
            double[] rightOut) {
        checkRange(rowIndex, colIndex, Math.min(targets.length, residuals.length), from, to, width);
        int rows = rows(Math.min(left.length, leftOut.length), width);
        int cols = rows(Math.min(right.length, rightOut.length), width);
        require(CLibrary.sampledSums(
                path, GRADIENT, rowIndex, colIndex, rows, cols, from, to, width, targets, left, right, residuals,
                leftOut, rightOut));
    }

    /** Takes the room in the arrays that have a number for each cell, and in those that have one for each lane of a line. */
    private void sweep(
            int loop,
            Table table,
            int lines,
            int[] start,
            int[] index,
            int cells,
            int lanes,
            float[] in,
            float @Nullable [] weights,
            float[] out) {
        int width = table.width();
        if (width <= 0 || width % LANES != 0) {
            throw new IllegalArgumentException("a table's width must be a multiple of " + LANES + ", but is " + width);
        }
        Bounds.check("the table", table.values().length, table.offset(), 0);
        Bounds.check("start", start.length - 1, 0, lines);
        Bounds.check("the array of the lines", lanes, 0, (long) lines * width);
        int entries = (table.values().length - table.offset()) / 2 / width;
        require(CLibrary.cellSums(
                path,
                loop,
                table.values(),
                table.offset(),
                entries,
                width,
                lines,
                start,
                index,
                Math.min(cells, index.length),
                in,
                weights,
                out));
    }

    private void descend(
            int loop,
            int[] firstIndex,
            int[] secondIndex,
            int from,
            int to,
            int width,
            double[] ofCells,
            double[] first,
            double[] second) {
        checkRange(firstIndex, secondIndex, ofCells.length, from, to, width);
        int firstRows = rows(first.length, loop == BLOCKS ? (long) width * width : width);
        require(CLibrary.sampledSums(
                path,
                loop,
                firstIndex,
                secondIndex,
                firstRows,
                rows(second.length, width),
                from,
                to,
                width,
                ofCells,
                first,
                second,
                null,
                null,
                null));
    }

    private static void checkRange(int[] first, int[] second, int cells, int from, int to, int width) {
        Bounds.check(
                "an array of the cells",
                Math.min(Math.min(first.length, second.length), cells),
                from,
                (long) to - from);
        if (width < 0) {
            throw new IllegalArgumentException("a matrix cannot have " + width + " columns");
        }
    }

    /** Any number of empty rows fit. */
    private static int rows(int length, long width) {
        return width == 0 ? Integer.MAX_VALUE : (int) (length / width);
    }

    private static void require(boolean inRange) {
        if (!inRange) {
            throw new IllegalArgumentException("a cell, or the row that it names, lies outside its array");
        }
    }
}
