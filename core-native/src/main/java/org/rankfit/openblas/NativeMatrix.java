package org.rankfit.openblas;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemv;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.concurrent.locks.StampedLock;
import org.rankfit.internal.kernels.MatrixChecks;
import org.rankfit.spi.Matrix;

/** A dense matrix in native memory, in panels of whole rows. A product copies only its vectors. */
final class NativeMatrix implements Matrix {

    /** 256 MiB, which keeps every index within a panel far inside OpenBLAS's 32 bits. A longer row is a panel. */
    private static final int PANEL_ENTRIES = 1 << 25;

    /** OpenBLAS's dgemv works on four or eight rows at a time, and is slower on the rows left over. */
    private static final int ROW_GROUP = 8;

    private static final int MAX_WIDTH = Math.min(Stage.CAPACITY, SerialSizes.GEMV / ROW_GROUP);

    /** Frees a matrix that was never closed. */
    private static final Cleaner CLEANER = Cleaner.create();

    private final int rows;
    private final int cols;
    private final int rowsPerPanel;
    private final long[] panels;
    private final Cleaner.Cleanable release;

    /** Every use of the panels shares this lock, and closing takes it alone. */
    private final StampedLock lock = new StampedLock();

    private volatile boolean closed;

    NativeMatrix(int rows, int cols) {
        MatrixChecks.shape(rows, cols);
        this.rows = rows;
        this.cols = cols;
        rowsPerPanel = Math.max(1, PANEL_ENTRIES / cols);
        NativeMemory memory = new NativeMemory((long) rows * cols, "a " + rows + " x " + cols + " matrix");
        try {
            panels = new long[(rows - 1) / rowsPerPanel + 1];
            Arrays.setAll(panels, i -> memory.allocate((long) Math.min(rowsPerPanel, rows - i * rowsPerPanel) * cols));
        } catch (RuntimeException | OutOfMemoryError e) {
            memory.release();
            throw e;
        }
        release = CLEANER.register(this, memory::release);
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public int cols() {
        return cols;
    }

    @Override
    public void setRow(int row, double[] values) {
        MatrixChecks.row(this, row, values);
        long stamp = enter();
        try (Workspace work = Workspace.borrow()) {
            pointAt(work.panel, row, 0).put(values, 0, cols);
        } finally {
            leave(stamp);
        }
    }

    @Override
    public void multiply(int fromRow, int toRow, double[] x, double[] out) {
        MatrixChecks.product(this, fromRow, toRow, x, out);
        long stamp = enter();
        try {
            Arrays.fill(out, fromRow, toRow, 0);
            addProduct(false, fromRow, toRow, x, out);
        } finally {
            leave(stamp);
        }
    }

    @Override
    public void multiplyTransposed(int fromRow, int toRow, double[] y, double[] out) {
        MatrixChecks.product(this, fromRow, toRow, out, y);
        long stamp = enter();
        try {
            Arrays.fill(out, 0);
            addProduct(true, fromRow, toRow, out, y);
        } finally {
            leave(stamp);
        }
    }

    /** Waits for the products that are under way. */
    @Override
    public void close() {
        // This comes first, since the lock lets readers overtake, and products that overlap would keep it for ever.
        closed = true;
        long stamp = lock.writeLock();
        try {
            release.clean();
        } finally {
            lock.unlockWrite(stamp);
        }
    }

    /** Adds A·perColumn to perRow or, if transposed, Aᵀ·perRow to perColumn, in blocks whose vectors fit a stage. */
    private void addProduct(boolean transposed, int fromRow, int toRow, double[] perColumn, double[] perRow) {
        try (Workspace work = Workspace.borrow()) {
            for (int row = fromRow, height; row < toRow; row += height) {
                height = Math.min(Math.min(toRow - row, Stage.CAPACITY), rowsPerPanel - row % rowsPerPanel);
                work.first.load(perRow, row, height);
                for (int col = 0, width; col < cols; col += width) {
                    width = Math.min(MAX_WIDTH, cols - col);
                    work.second.load(perColumn, col, width);
                    addStaged(work, transposed, row, col, height, width);
                    if (transposed) {
                        work.second.store(perColumn, col, width);
                    }
                }
                if (!transposed) {
                    work.first.store(perRow, row, height);
                }
            }
        }
    }

    private void addStaged(Workspace work, boolean transposed, int row, int col, int height, int width) {
        int strip = SerialSizes.GEMV / width / ROW_GROUP * ROW_GROUP;
        for (int done = 0; done < height; done += strip) {
            cblas_dgemv(
                    CblasRowMajor,
                    transposed ? CblasTrans : CblasNoTrans,
                    Math.min(strip, height - done),
                    width,
                    1,
                    pointAt(work.panel, row + done, col),
                    cols,
                    transposed ? work.first.at(done) : work.second.at(0),
                    1,
                    1,
                    transposed ? work.second.at(0) : work.first.at(done),
                    1);
        }
    }

    private Cursor pointAt(Cursor cursor, int row, int col) {
        return cursor.moveTo(panels[row / rowsPerPanel], (long) (row % rowsPerPanel) * cols + col);
    }

    private long enter() {
        long stamp = lock.readLock();
        if (closed) {
            lock.unlockRead(stamp);
            throw new IllegalStateException("the matrix is closed");
        }
        return stamp;
    }

    /** The fence keeps the cleaner away until here, even if the caller has dropped the matrix. */
    @SuppressWarnings("ReachabilityFenceUsage") // Every caller is a finally block.
    private void leave(long stamp) {
        lock.unlockRead(stamp);
        Reference.reachabilityFence(this);
    }
}
