package org.rankfit.internal.sweep;

import java.util.Arrays;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.CellKernels.Table;
import org.rankfit.spi.Kernels;

/**
 * Beliefs with one variance for each lane, in single precision. A cell costs k and not k², so a generous width is cheap.
 * The lanes are nearly independent because {@link Gauge} turns them so after each sweep.
 */
final class DiagonalBeliefs extends Beliefs {
    /** Sums over so many lines lose no digit that matters in single precision. */
    private static final int CHUNK = 128;

    final CellKernels kernels;
    final int padded;
    final float[] doubts;

    /** Each line's cells in all the partitions. */
    final int[] counts;

    Table table;

    @SuppressWarnings("ArrayRecordComponent")
    private record Saved(int width, int one, float[] table, int offset, float[] doubts, float[] mass) implements State {
        @Override
        public State copy() {
            return new Saved(width, one, table.clone(), offset, doubts.clone(), mass.clone());
        }

        @Override
        public Beliefs open(Shard shard, int[] counts, Kernels kernels) {
            return new DiagonalBeliefs(shard, counts, this, kernels.cells());
        }
    }

    DiagonalBeliefs(Shard shard, int[] counts, int width, int one, CellKernels kernels) {
        this(shard, counts, blank(shard.lines(), width, one), kernels);
    }

    private DiagonalBeliefs(Shard shard, int[] counts, Saved saved, CellKernels kernels) {
        super(shard, saved.width, saved.one, saved.mass);
        this.counts = counts;
        this.kernels = kernels;
        padded = padded(width);
        table = new Table(saved.table, saved.offset, padded);
        doubts = saved.doubts;
    }

    private static Saved blank(int lines, int width, int one) {
        long length = 2L * padded(width) * lines + CellKernels.ALIGNMENT;
        float[] table = new float[Heap.arrayLength(length, "a factor of " + lines + " rows")];
        return new Saved(width, one, table, 0, new float[lines], new float[lines]);
    }

    @Override
    State state() {
        return new Saved(width, one, table.values(), table.offset(), doubts, mass);
    }

    static int padded(int width) {
        return (width + CellKernels.LANES - 1) / CellKernels.LANES * CellKernels.LANES;
    }

    @Override
    double mean(int line, int lane) {
        return table.values()[table.at(line) + lane];
    }

    @Override
    double variance(int line, int lane) {
        return table.values()[table.at(line) + padded + lane];
    }

    @Override
    void set(int line, int lane, double mean, double variance) {
        table.values()[table.at(line) + lane] = (float) mean;
        table.values()[table.at(line) + padded + lane] = (float) variance;
    }

    @Override
    double doubt(int line) {
        return doubts[line];
    }

    @Override
    void inheritDoubts(Beliefs earlier) {
        for (int line = 0; line < doubts.length; line++) {
            doubts[line] = (float) earlier.doubt(line);
        }
    }

    /** Entries that straddle cache lines take a third longer to read, and the garbage collector may have moved them. */
    @Override
    void hold() {
        int offset = kernels.fastestOffset(table.values());
        if (offset != table.offset()) {
            System.arraycopy(table.values(), table.offset(), table.values(), offset, 2 * padded * lines());
            table = new Table(table.values(), offset, padded);
        }
    }

    @Override
    DiagonalStep against(Beliefs other, int capacity) {
        return new DiagonalStep(this, (DiagonalBeliefs) other, capacity);
    }

    /** To the kernels, each lane is a line whose cells are the entries, each weighted by its own mean in that lane. */
    @Override
    Moments moments(int from, int to) {
        Moments sums = Moments.zeros(width, one);
        int[] start = new int[width + 1];
        int[] index = new int[width * Math.min(CHUNK, to - from)];
        float[] weights = new float[index.length];
        float[] out = new float[Math.max(width, 3) * padded];
        float[] ones = new float[CHUNK];
        Arrays.fill(ones, 1);
        for (int first = from; first < to; first += CHUNK) {
            int count = Math.min(CHUNK, to - first);
            for (int c = 0; c < width; c++) {
                start[c + 1] = start[c] + count;
                copyLane(c, first, count, start[c], index, weights);
            }
            kernels.combine(table, width, start, index, weights, out);
            for (int c = 0; c < width; c++) {
                add(out, c * padded, sums.means().values(), c * width, 1);
            }
            kernels.moments(table, 1, start, index, ones, ones, out);
            add(out, 2 * padded, sums.covariance().values(), 0, width + 1);
        }
        return sums;
    }

    private void copyLane(int lane, int first, int count, int at, int[] index, float[] means) {
        float[] values = table.values();
        for (int k = 0, entry = table.at(first) + lane; k < count; k++, entry += 2 * padded) {
            index[at + k] = first + k;
            means[at + k] = values[entry];
        }
    }

    private void add(float[] terms, int from, double[] sums, int at, int stride) {
        for (int c = 0; c < width; c++) {
            sums[at + c * stride] += terms[from + c];
        }
    }

    /** Each half of an entry combines the matrix's columns: the means take them as they are, and the variances squared. */
    @Override
    void transform(Factor matrix, int from, int to) {
        Table columns = new Table(new float[4 * padded * padded], 0, padded);
        for (int c = 0; c < width; c++) {
            for (int r = 0; r < width; r++) {
                columns.values()[columns.at(c) + r] = (float) matrix.get(r, c);
                columns.values()[columns.at(padded + c) + r] = (float) (matrix.get(r, c) * matrix.get(r, c));
            }
        }
        int chunk = Math.min(Block.MOST_LINES, to - from);
        int[] start = new int[2 * chunk + 1];
        int[] index = new int[2 * chunk * padded];
        Arrays.setAll(start, half -> half * padded);
        Arrays.setAll(index, k -> k % (2 * padded));
        float[] before = new float[index.length];
        float[] after = new float[index.length];
        for (int first = from; first < to; first += chunk) {
            int halves = 2 * Math.min(chunk, to - first);
            System.arraycopy(table.values(), table.at(first), before, 0, halves * padded);
            kernels.combine(columns, halves, start, index, before, after);
            System.arraycopy(after, 0, table.values(), table.at(first), halves * padded);
        }
    }
}
