package org.rankfit.internal.operator;

import java.io.Serializable;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;

/**
 * The sampled cells of a completion problem, sorted into tiles. A tile is tall and narrow: the factor rows of its
 * columns stay in the L2 cache, while those of its rows stream past in order. Threads that take different bands of
 * tiles never write to the same row.
 */
public final class Cells implements Design, Serializable {
    /** So many factor rows of rank 12 take 48 kB, and as much again for their gradient. */
    private static final int COLS_PER_BAND = 512;

    /** Fetching a column's factor row takes as long as four cells do, so a tile should use it about this often. */
    private static final int CELLS_PER_FETCH = 32;

    /** Fewer cells than this do not pay for a thread. */
    private static final int CELLS_PER_BAND = 1 << 15;

    /** Threads alone ask for at most so many bands; only the cache asks for more. */
    private static final int MAX_BANDS_FOR_THREADS = 8;

    private static final int MAX_BANDS = 64;

    /** The kernels keep a row in registers along a run of its cells, so tiles should not cut runs shorter than this. */
    private static final int SHORTEST_RUN = 4;

    private static final int LANES = 4;

    final int[] rowIndex;
    final int[] colIndex;
    final int rowBands;
    final int colBands;
    private final int rows;
    private final int cols;
    private final int[] userIndex;
    private final int[] tileStart;
    private final int[] rowCounts;
    private final int[] colCounts;

    /** Copies the cells, whose indices must be in range. */
    public Cells(
            int rows,
            int cols,
            int count,
            IntUnaryOperator rowOf,
            IntUnaryOperator colOf,
            IntUnaryOperator userIndexOf) {
        this.rows = rows;
        this.cols = cols;
        rowBands = bands(count / cols / CELLS_PER_FETCH, rows, count);
        colBands =
                Math.max(1, Math.min(bands((cols - 1) / COLS_PER_BAND + 1, cols, count), count / rows / SHORTEST_RUN));
        rowIndex = new int[count];
        colIndex = new int[count];
        userIndex = new int[count];
        tileStart = new int[rowBands * colBands + 1];

        // A counting sort into runs: the cells of one row within one band of columns.
        int[] bandOfCol = new int[cols];
        Arrays.setAll(bandOfCol, col -> (int) ((long) col * colBands / cols));
        int[] runs = new int[rows * colBands];
        for (int cell = 0; cell < count; cell++) {
            runs[rowOf.applyAsInt(cell) * colBands + bandOfCol[colOf.applyAsInt(cell)]]++;
        }
        turnCountsIntoStarts(runs);
        for (int cell = 0; cell < count; cell++) {
            int row = rowOf.applyAsInt(cell);
            int col = colOf.applyAsInt(cell);
            int position = runs[row * colBands + bandOfCol[col]]++;
            rowIndex[position] = row;
            colIndex[position] = col;
            userIndex[position] = userIndexOf.applyAsInt(cell);
        }
        rowCounts = counts(rowIndex, rows);
        colCounts = counts(colIndex, cols);
    }

    /** Keeps the cells at some positions, which must rise, in the same tiles. */
    Cells(Cells all, int[] positions) {
        rows = all.rows;
        cols = all.cols;
        rowBands = all.rowBands;
        colBands = all.colBands;
        rowIndex = Arrays.stream(positions).map(all::row).toArray();
        colIndex = Arrays.stream(positions).map(all::col).toArray();
        userIndex = Arrays.stream(positions).map(all::userIndex).toArray();
        tileStart = Arrays.stream(all.tileStart)
                .map(start -> Arrays.binarySearch(positions, start))
                .map(found -> found < 0 ? ~found : found)
                .toArray();
        rowCounts = counts(rowIndex, rows);
        colCounts = counts(colIndex, cols);
    }

    /** Returns the width that factor rows are padded to, so that the kernels work on whole vectors. */
    public static int paddedWidth(int rank) {
        return (rank + LANES - 1) / LANES * LANES;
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
    public int measurements() {
        return rowIndex.length;
    }

    @Override
    public int userIndex(int position) {
        return userIndex[position];
    }

    @Override
    public Operator open(Machine machine) {
        return new SampledOperator(this, machine);
    }

    public int row(int position) {
        return rowIndex[position];
    }

    public int col(int position) {
        return colIndex[position];
    }

    /** Returns how many cells each row has. */
    public int[] rowCounts() {
        return rowCounts.clone();
    }

    public int[] colCounts() {
        return colCounts.clone();
    }

    /** Returns how many rows and columns have fewer than so many cells. */
    public int thinnerThan(int count) {
        return countBelow(rowCounts, count) + countBelow(colCounts, count);
    }

    /**
     * Returns the cells that lie in a fixed sample of the rows and of the columns. Their user's numbers are their
     * positions here.
     */
    public Cells share(double ofRows, double ofCols) {
        int[] someRows = Sizes.positions(rows, (int) Math.ceil(ofRows * rows));
        int[] someCols = Sizes.positions(cols, (int) Math.ceil(ofCols * cols));
        int[] rowSlots = slots(someRows, rows);
        int[] colSlots = slots(someCols, cols);
        IntStream.Builder inside = IntStream.builder();
        for (int cell = 0; cell < rowIndex.length; cell++) {
            if ((rowSlots[rowIndex[cell]] | colSlots[colIndex[cell]]) >= 0) {
                inside.add(cell);
            }
        }
        int[] kept = inside.build().toArray();
        return new Cells(
                someRows.length,
                someCols.length,
                kept.length,
                i -> rowSlots[rowIndex[kept[i]]],
                i -> colSlots[colIndex[kept[i]]],
                i -> kept[i]);
    }

    /** Adds each cell's value to the sum of its row and to that of its column. */
    public void addMargins(Workers workers, double[] values, double[] rowSums, double[] colSums) {
        forTilesApart(workers, (from, to) -> {
            for (int cell = from; cell < to; cell++) {
                rowSums[rowIndex[cell]] += values[cell];
                colSums[colIndex[cell]] += values[cell];
            }
        });
    }

    /**
     * Visits every tile, so that no two that run together share a row or a column. A band of rows is one task, which
     * follows the band above it across the columns, so each row and column meets its tiles in one order.
     */
    void forTilesApart(Workers workers, Workers.RangeTask task) {
        Semaphore[] freed = new Semaphore[rowBands + 1];
        Arrays.setAll(freed, band -> new Semaphore(band == 0 ? colBands : 0));
        AtomicInteger next = new AtomicInteger();
        workers.run(rowBands, ignored -> {
            // A band is taken only by a task that has begun, so one that is cancelled leaves no gap to wait on.
            int band = next.getAndIncrement();
            try {
                for (int colBand = 0; colBand < colBands; colBand++) {
                    freed[band].acquireUninterruptibly();
                    task.run(tileStart(band, colBand), tileEnd(band, colBand));
                    freed[band + 1].release();
                }
            } finally {
                // After a failure, the next band must not wait for ever.
                freed[band + 1].release(colBands);
            }
        });
    }

    int tileStart(int rowBand, int colBand) {
        return tileStart[rowBand * colBands + colBand];
    }

    int tileEnd(int rowBand, int colBand) {
        return tileStart(rowBand, colBand + 1);
    }

    private void turnCountsIntoStarts(int[] runs) {
        int position = 0;
        for (int tile = 0; tile < rowBands * colBands; tile++) {
            int rowBand = tile / colBands;
            int end = Workers.partStart(rowBand + 1, rowBands, rows);
            for (int row = Workers.partStart(rowBand, rowBands, rows); row < end; row++) {
                int run = row * colBands + tile % colBands;
                int length = runs[run];
                runs[run] = position;
                position += length;
            }
            tileStart[tile + 1] = position;
        }
    }

    /** Numbers the chosen lines, and gives the rest −1. */
    private static int[] slots(int[] chosen, int size) {
        int[] slots = new int[size];
        Arrays.fill(slots, -1);
        for (int slot = 0; slot < chosen.length; slot++) {
            slots[chosen[slot]] = slot;
        }
        return slots;
    }

    private static int[] counts(int[] indices, int size) {
        int[] counts = new int[size];
        for (int index : indices) {
            counts[index]++;
        }
        return counts;
    }

    private static int countBelow(int[] counts, int limit) {
        return (int) Arrays.stream(counts).filter(count -> count < limit).count();
    }

    /** An even number where there are several, so that two threads finish together. */
    private static int bands(int forCache, int size, int cells) {
        int forThreads = Math.min(cells / CELLS_PER_BAND, MAX_BANDS_FOR_THREADS);
        int bands = Math.max(1, Math.min(Math.max(forCache, forThreads), MAX_BANDS));
        return Math.min(bands == 1 ? 1 : (bands + 1) & ~1, size);
    }
}
