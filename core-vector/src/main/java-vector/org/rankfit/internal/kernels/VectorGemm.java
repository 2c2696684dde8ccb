package org.rankfit.internal.kernels;

import static org.rankfit.internal.kernels.VectorWidths.WIDE;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/**
 * The matrix product, in tiles of four rows by two vectors that stay in registers.
 *
 * <p>B is copied a block at a time into panels as wide as a tile, which also transposes and pads it. A is read where it
 * lies, because most products here are thin, and copying A would cost as much as using it.
 */
final class VectorGemm {

    private static final int LANES = WIDE.length();
    private static final int TILE_ROWS = 4;
    private static final int TILE_COLS = 2 * LANES;

    /** With {@link #BLOCK_COLS}, a block of B of 256 KiB, which stays in the L2 cache. */
    private static final int BLOCK_DEPTH = 128;

    private static final int BLOCK_COLS = 256;

    /** Each term of a wide, transposed A lies on another page, and the processor prefetches only so many at once. */
    private static final int STRIDED_DEPTH = 24;

    /** A fit's first product is a Gram matrix up to this size, whose tile is compiled sooner if its calls are short. */
    private static final int GRAM_SIZE = 16;

    private static final int GRAM_DEPTH = 48;

    private VectorGemm() {}

    static void multiply(
            boolean transposeA,
            boolean transposeB,
            int rows,
            int cols,
            int depth,
            double[] a,
            int aOffset,
            double[] b,
            int bOffset,
            double[] c,
            int cOffset) {
        int aRowStep = transposeA ? 1 : depth;
        int aDepthStep = transposeA ? rows : 1;
        int bDepthStep = transposeB ? 1 : cols;
        int bColStep = transposeB ? depth : 1;
        int panelCount = (Math.min(cols, BLOCK_COLS) + TILE_COLS - 1) / TILE_COLS;
        double[] panels = new double[panelCount * TILE_COLS * Math.min(depth, BLOCK_DEPTH)];
        double[] edge = new double[TILE_ROWS * TILE_COLS];
        int blockDepth = transposeA && rows > BLOCK_COLS
                ? STRIDED_DEPTH
                : Math.max(rows, cols) <= GRAM_SIZE ? GRAM_DEPTH : BLOCK_DEPTH;
        Arrays.fill(c, cOffset, cOffset + rows * cols, 0);
        for (int col = 0; col < cols; col += BLOCK_COLS) {
            int width = Math.min(BLOCK_COLS, cols - col);
            for (int term = 0; term < depth; term += blockDepth) {
                int terms = Math.min(blockDepth, depth - term);
                pack(b, bOffset + term * bDepthStep + col * bColStep, bDepthStep, bColStep, terms, width, panels);
                for (int row = 0; row < rows; row += TILE_ROWS) {
                    int height = Math.min(TILE_ROWS, rows - row);
                    int aStart = aOffset + row * aRowStep + term * aDepthStep;
                    int cStart = cOffset + row * cols + col;
                    int j = 0;
                    for (; j <= width - TILE_COLS; j += TILE_COLS) {
                        addTile(height, terms, a, aStart, aRowStep, aDepthStep, panels, j * terms, c, cStart + j, cols);
                    }
                    if (j < width) {
                        addTile(height, terms, a, aStart, aRowStep, aDepthStep, panels, j * terms, edge, 0, TILE_COLS);
                        moveEdge(edge, height, width - j, c, cStart + j, cols);
                    }
                }
            }
        }
    }

    /** Lays a block out as panels of {@code terms} × {@link #TILE_COLS}. What pads the last one never reaches C. */
    private static void pack(double[] b, int start, int depthStep, int colStep, int terms, int width, double[] panels) {
        for (int j = 0; j < width; j += TILE_COLS) {
            int from = start + j * colStep;
            int used = Math.min(TILE_COLS, width - j);
            if (colStep == 1 && from + (terms - 1) * depthStep <= b.length - TILE_COLS) {
                copyPanel(b, from, depthStep, terms, panels, j * terms);
            } else {
                for (int lane = 0; lane < used; lane++) {
                    for (int term = 0; term < terms; term++) {
                        panels[j * terms + term * TILE_COLS + lane] = b[from + lane * colStep + term * depthStep];
                    }
                }
            }
        }
    }

    private static void copyPanel(double[] b, int from, int depthStep, int terms, double[] panels, int panel) {
        for (int term = 0; term < terms; term++) {
            System.arraycopy(b, from + term * depthStep, panels, panel + term * TILE_COLS, TILE_COLS);
        }
    }

    /** Adds the used columns of a tile that overhangs C, and clears them for the next one. */
    private static void moveEdge(double[] edge, int height, int width, double[] c, int cStart, int cRowStep) {
        for (int i = 0; i < height; i++) {
            for (int j = 0; j < width; j++) {
                c[cStart + i * cRowStep + j] += edge[i * TILE_COLS + j];
                edge[i * TILE_COLS + j] = 0;
            }
        }
    }

    /** A tile of fewer than four rows repeats its last one, which stores the same sums again. */
    private static void addTile(
            int height,
            int terms,
            double[] a,
            int aStart,
            int aRowStep,
            int aDepthStep,
            double[] panels,
            int panel,
            double[] c,
            int cStart,
            int cRowStep) {
        int row1 = Math.min(1, height - 1);
        int row2 = Math.min(2, height - 1);
        int row3 = height - 1;
        int c1 = cStart + row1 * cRowStep;
        int c2 = cStart + row2 * cRowStep;
        int c3 = cStart + row3 * cRowStep;
        DoubleVector sum00 = DoubleVector.fromArray(WIDE, c, cStart);
        DoubleVector sum01 = DoubleVector.fromArray(WIDE, c, cStart + LANES);
        DoubleVector sum10 = DoubleVector.fromArray(WIDE, c, c1);
        DoubleVector sum11 = DoubleVector.fromArray(WIDE, c, c1 + LANES);
        DoubleVector sum20 = DoubleVector.fromArray(WIDE, c, c2);
        DoubleVector sum21 = DoubleVector.fromArray(WIDE, c, c2 + LANES);
        DoubleVector sum30 = DoubleVector.fromArray(WIDE, c, c3);
        DoubleVector sum31 = DoubleVector.fromArray(WIDE, c, c3 + LANES);
        int i = aStart;
        for (int j = panel, end = panel + terms * TILE_COLS; j < end; j += TILE_COLS) {
            DoubleVector b0 = DoubleVector.fromArray(WIDE, panels, j);
            DoubleVector b1 = DoubleVector.fromArray(WIDE, panels, j + LANES);
            DoubleVector a0 = DoubleVector.broadcast(WIDE, a[i]);
            sum00 = a0.fma(b0, sum00);
            sum01 = a0.fma(b1, sum01);
            DoubleVector a1 = DoubleVector.broadcast(WIDE, a[i + row1 * aRowStep]);
            sum10 = a1.fma(b0, sum10);
            sum11 = a1.fma(b1, sum11);
            DoubleVector a2 = DoubleVector.broadcast(WIDE, a[i + row2 * aRowStep]);
            sum20 = a2.fma(b0, sum20);
            sum21 = a2.fma(b1, sum21);
            DoubleVector a3 = DoubleVector.broadcast(WIDE, a[i + row3 * aRowStep]);
            sum30 = a3.fma(b0, sum30);
            sum31 = a3.fma(b1, sum31);
            i += aDepthStep;
        }
        sum00.intoArray(c, cStart);
        sum01.intoArray(c, cStart + LANES);
        sum10.intoArray(c, c1);
        sum11.intoArray(c, c1 + LANES);
        sum20.intoArray(c, c2);
        sum21.intoArray(c, c2 + LANES);
        sum30.intoArray(c, c3);
        sum31.intoArray(c, c3 + LANES);
    }
}
