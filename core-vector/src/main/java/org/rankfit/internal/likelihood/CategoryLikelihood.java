package org.rankfit.internal.likelihood;

import java.util.Arrays;
import org.rankfit.internal.loss.Link;

/**
 * One of several levels, by the softmax of one entry for each. A measurement is a run of cells in neighbouring columns,
 * with a 1 at its level and 0 at the rest. The softmax knows that they sum to 1, so no component is spent on that.
 */
public final class CategoryLikelihood implements Likelihood {
    /** A level that the model is sure of still holds it a little, or its row's steps would be unbounded. */
    private static final double LEAST_CURVATURE = 0.1;

    /** One outcome explains at most this share of the belief in its cell. */
    private static final double MOST_LEVERAGE = 0.8;

    /** Chances stay this far from zero, so that their logs are finite. */
    private static final double LEAST_CHANCE = 1e-15;

    private final int firstCol;
    private final int levels;

    public CategoryLikelihood(int firstCol, int levels) {
        this.firstCol = firstCol;
        this.levels = levels;
    }

    /** Turns a range of entries into their softmax, in place. */
    public static void softmax(double[] entries, int from, int to) {
        double highest = Arrays.stream(entries, from, to).max().orElse(0);
        double sum = 0;
        for (int level = from; level < to; level++) {
            entries[level] = StrictMath.exp(entries[level] - highest);
            sum += entries[level];
        }
        for (int level = from; level < to; level++) {
            entries[level] = Math.max(entries[level] / sum, LEAST_CHANCE);
        }
    }

    /** The chances wait in the surprises, for {@link #loss}. A sample may cut a run short, and that part is not judged. */
    @Override
    public void respond(Batch cells, int from, int to) {
        double[] chances = new double[levels];
        for (int first = from, end; first < to; first = end) {
            end = first + 1;
            while (end < to && cells.col[end] == cells.col[end - 1] + 1) {
                end++;
            }
            double doubt = 0;
            for (int k = first; k < end; k++) {
                doubt += cells.doubt[k] / levels;
            }
            double kappa = BinaryLikelihood.moderation(Link.LOGISTIC, 2 * doubt);
            for (int k = first; k < end; k++) {
                chances[k - first] = kappa * cells.estimate[k];
            }
            softmax(chances, 0, end - first);
            for (int k = first; k < end; k++) {
                double chance = chances[k - first];
                // Each level is moved as if the others stood still, so its curvature is doubled (Böhning, 1992).
                double curvature = kappa * kappa * Math.max(2 * chance * (1 - chance), LEAST_CURVATURE / levels);
                BinaryLikelihood.answer(
                        cells,
                        k,
                        kappa * (cells.value[k] - chance),
                        Math.min(curvature, MOST_LEVERAGE / cells.doubt[k]));
                cells.surprise[k] = end - first == levels && cells.col[first] == firstCol ? (float) chance : 1;
            }
        }
    }

    @Override
    public double loss(Batch cells, int cell) {
        return -cells.value[cell] * StrictMath.log(cells.surprise[cell]);
    }

    /** The commonest of many levels may still be rare, so a level's chance is taken over an even share. */
    @Override
    public double rarity(Batch cells, int cell) {
        return Math.sqrt(2 * Math.max(loss(cells, cell) - StrictMath.log(levels / 2.0), 0));
    }
}
