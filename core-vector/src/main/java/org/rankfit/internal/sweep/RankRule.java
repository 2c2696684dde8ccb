package org.rankfit.internal.sweep;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.rankfit.internal.algebra.Sizes;

/**
 * Reads the rank off the components' {@linkplain Posterior#strengths strengths}. The priors silence a component that the
 * data do not need, so a fit starts wide, drops the dead, and grows only when every component is alive.
 */
final class RankRule {
    /** With its offsets, a rank two short of a power of two fills whole vectors. */
    private static final int USUAL = 14;

    private static final int GENEROUS = 30;
    private static final int HIGHEST = 254;

    /** With so many cells for each row and column, the data may well show more than the usual rank. */
    private static final int RICH = 40;

    /** A component of less than this strength is on its way to zero. */
    private static final double DEAD = 0.01;

    /** Below this strength, a component moves the cells by a tenth of what fitting it to noise would. */
    private static final double FAINT = 0.1;

    /** Noise alone keeps most components below this strength. */
    private static final double NOISE = 0.2;

    /** If the weakest component has this strength, a further one may still be worth its cost. */
    private static final double PLAIN = 1;

    /** A spectrum that falls by this factor from one component to the next has ended. */
    private static final double CLIFF = 30;

    /** While the fit is still moving, so many components beyond a cliff may yet find something. */
    static final int SPARE = 2;

    private RankRule() {}

    static int highest(long rows, long cols) {
        return (int) Math.min(Math.min(rows, cols), HIGHEST);
    }

    /** A narrow table starts with every component that it can have. */
    static int first(long rows, long cols) {
        return highest(rows, cols) <= GENEROUS ? highest(rows, cols) : USUAL;
    }

    /**
     * Returns the rank to go on with once the first components have emerged. A rich table whose spectrum shows no end
     * yet is widened at once, since waiting for the weak ones would take most of a fit.
     */
    static int emerged(double[] strengths, long cells, long rows, long cols) {
        boolean isRich = cells / RICH >= rows + cols && Math.min(rows, cols) > HIGHEST;
        return isRich && strengths.length == USUAL && beforeCliff(strengths) == USUAL
                ? GENEROUS
                : sufficient(strengths);
    }

    /** Returns the rank to grow to, which is the present one unless every component is plainly alive. */
    static int grown(double[] strengths, int highest) {
        boolean crowded = Arrays.stream(strengths).allMatch(strength -> strength > PLAIN);
        return crowded ? Math.min(2 * strengths.length + Beliefs.OFFSETS, highest) : strengths.length;
    }

    /** Returns how many components have not died. */
    static int alive(double[] strengths) {
        return Sizes.countAbove(strengths, DEAD);
    }

    /**
     * Returns how many of the strongest components a finished fit keeps: the living, up to any cliff. Whole covariances
     * gain more than faint components do, so those go too if that is what makes them affordable.
     */
    static int needed(double[] strengths, IntPredicate isFull) {
        int living = Math.max(Math.min(beforeCliff(strengths), alive(strengths)), 1);
        int clear = Math.max(Sizes.countAbove(strengths, FAINT), 1);
        for (int rank = living; rank >= clear; rank--) {
            if (isFull.test(rank)) {
                return rank;
            }
        }
        return living;
    }

    /** Returns the narrowest rank of whole vectors that leaves some components beyond a cliff. */
    static int sufficient(double[] strengths) {
        int width = DiagonalBeliefs.padded(Beliefs.OFFSETS + beforeCliff(strengths) + SPARE);
        return Math.min(Math.max(width - Beliefs.OFFSETS, USUAL), strengths.length);
    }

    private static int beforeCliff(double[] strengths) {
        int[] order = Sizes.fallingOrder(strengths);
        for (int c = 1; c < order.length; c++) {
            double next = strengths[order[c]];
            // The nearer a component comes to being plain, the higher the cliff that makes it noise.
            if (next < PLAIN && strengths[order[c - 1]] > Math.max(CLIFF * next * Math.max(next / NOISE, 1), PLAIN)) {
                return c;
            }
        }
        return order.length;
    }
}
