package org.rankfit.internal.table;

import java.io.Serializable;
import java.util.Arrays;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.partitions.Totals;

/**
 * All that a model of a matrix keeps for each of some rows, or of some columns.
 *
 * @param noise the relative size of each line's noise
 * @param scale the usual size of its left-out errors
 * @param deviation for a column, that of the noise in a new row's cell
 */
@SuppressWarnings("ArrayRecordComponent")
public record FittedLines(Factor factor, int[] counts, double[] noise, double[] scale, double[] deviation)
        implements Serializable {

    /** Returns lines that have no noise, as those of clicks. */
    public static FittedLines plain(Factor factor, int[] counts) {
        double[] ones = new double[counts.length];
        Arrays.fill(ones, 1);
        return new FittedLines(factor, counts, ones, ones, ones);
    }

    /** Returns the one line that is the mean of all, from their {@link #sums}. */
    public static FittedLines mean(Totals sums) {
        int width = sums.values().length - 5;
        double[] mean =
                Arrays.stream(sums.values()).map(sum -> sum / sums.get(width)).toArray();
        return new FittedLines(
                Factor.of(Arrays.copyOf(mean, width), 1, width),
                new int[] {(int) mean[width + 1]},
                new double[] {mean[width + 2]},
                new double[] {mean[width + 3]},
                new double[] {mean[width + 4]});
    }

    public int size() {
        return factor.rows();
    }

    /** Returns the first so many lines. */
    public FittedLines first(int lines) {
        return new FittedLines(
                factor.pickRows(lines, line -> line),
                Arrays.copyOf(counts, lines),
                Arrays.copyOf(noise, lines),
                Arrays.copyOf(scale, lines),
                Arrays.copyOf(deviation, lines));
    }

    public Totals sums() {
        int width = factor.rank();
        double[] sums = new double[width + 5];
        for (int line = 0; line < size(); line++) {
            for (int c = 0; c < width; c++) {
                sums[c] += factor.get(line, c);
            }
            sums[width]++;
            sums[width + 1] += counts[line];
            sums[width + 2] += noise[line];
            sums[width + 3] += scale[line];
            sums[width + 4] += deviation[line];
        }
        return new Totals(sums);
    }
}
