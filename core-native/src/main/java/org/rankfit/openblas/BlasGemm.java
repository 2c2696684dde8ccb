package org.rankfit.openblas;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;

/** C = op(A)·op(B) on Java arrays, in blocks that fit a {@link Stage}. No side is empty. */
final class BlasGemm {

    /** The side of a square block that fills a stage. */
    private static final int SIDE = (int) Math.sqrt(Stage.CAPACITY);

    private BlasGemm() {}

    /** A factor of the product, op(M), which is {@code rows} × {@code cols}. */
    static final class Operand {
        private final double[] values;
        private final int offset;
        private final int rows;
        private final int cols;
        private final boolean transposed;

        Operand(double[] values, int offset, int rows, int cols, boolean transposed) {
            this.values = values;
            this.offset = offset;
            this.rows = rows;
            this.cols = cols;
            this.transposed = transposed;
        }

        /** Stages a block of op(M), laid out as it is in M. */
        private void load(Stage stage, int row, int col, int height, int width) {
            if (transposed) {
                stage.loadBlock(values, offset + col * rows + row, width, height, rows);
            } else {
                stage.loadBlock(values, offset + row * cols + col, height, width, cols);
            }
        }
    }

    static void multiply(Operand a, Operand b, double[] c, int cOffset) {
        // A thin product gets deep or tall blocks, so that it too makes few calls.
        int maxWidth = Math.min(b.cols, SIDE);
        int maxDepth = Math.min(a.cols, Math.max(SIDE, Stage.CAPACITY / Math.max(a.rows, b.cols)));
        int maxHeight = Stage.CAPACITY / Math.max(maxWidth, maxDepth);
        try (Workspace work = Workspace.borrow()) {
            for (int row = 0, height; row < a.rows; row += height) {
                height = Math.min(maxHeight, a.rows - row);
                for (int col = 0, width; col < b.cols; col += width) {
                    width = Math.min(maxWidth, b.cols - col);
                    for (int term = 0, depth; term < a.cols; term += depth) {
                        depth = Math.min(maxDepth, a.cols - term);
                        a.load(work.first, row, term, height, depth);
                        b.load(work.second, term, col, depth, width);
                        multiplyStaged(work, a.transposed, b.transposed, height, width, depth, term > 0);
                    }
                    work.result.storeBlock(c, cOffset + row * b.cols + col, height, width, b.cols);
                }
            }
        }
    }

    private static void multiplyStaged(
            Workspace work, boolean transposeA, boolean transposeB, int height, int width, int depth, boolean add) {
        int strip = SerialSizes.GEMM / (width * depth);
        for (int row = 0; row < height; row += strip) {
            cblas_dgemm(
                    CblasRowMajor,
                    transposeA ? CblasTrans : CblasNoTrans,
                    transposeB ? CblasTrans : CblasNoTrans,
                    Math.min(strip, height - row),
                    width,
                    depth,
                    1,
                    work.first.at(transposeA ? row : row * depth),
                    transposeA ? height : depth,
                    work.second.at(0),
                    transposeB ? depth : width,
                    add ? 1 : 0,
                    work.result.at(row * width),
                    width);
        }
    }
}
