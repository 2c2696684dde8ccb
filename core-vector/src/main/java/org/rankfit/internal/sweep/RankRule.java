package org.rankfit.internal.sweep;

import java.util.Arrays;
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
    private static final double DEAD = 0.02;

    /** Noise alone keeps a component below this strength. */
    private static final double ALIVE = 0.3;

    /** If the weakest component has this strength, a further one may still be worth its cost. */
    private static final double PLAIN = 1;

    /** A spectrum that falls by this factor from one component to the next has ended. */
    private static final double CLIFF = 30;

    /** While the fit is still moving, so many components beyond a cliff may yet find something. */
    static final int SPARE = 2;

    private RankRule() {}

    static int highest(int rows, int cols) {
        return Math.min(Math.min(rows, cols), HIGHEST);
    }

    static int first(int cells, int rows, int cols) {
        int highest = highest(rows, cols);
        return highest <= GENEROUS ? highest : cells / RICH >= rows + cols ? GENEROUS : USUAL;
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

    /** Returns how many of the strongest components a finished fit keeps: the living, up to any cliff. */
    static int needed(double[] strengths) {
        return Math.max(Math.min(beforeCliff(strengths), alive(strengths)), 1);
    }

    /** Returns the narrowest rank of whole vectors that leaves some components beyond a cliff. */
    static int sufficient(double[] strengths) {
        int width = DiagonalBeliefs.padded(Beliefs.OFFSETS + beforeCliff(strengths) + SPARE);
        return Math.min(Math.max(width - Beliefs.OFFSETS, USUAL), strengths.length);
    }

    private static int beforeCliff(double[] strengths) {
        int[] order = Sizes.fallingOrder(strengths);
        int alive = Sizes.countAbove(strengths, ALIVE);
        return alive > 0 && alive < order.length && strengths[order[alive - 1]] > CLIFF * strengths[order[alive]]
                ? alive
                : order.length;
    }
}
