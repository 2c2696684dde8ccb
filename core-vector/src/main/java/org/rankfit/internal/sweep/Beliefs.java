package org.rankfit.internal.sweep;

import java.io.Serializable;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.spi.Kernels;

/**
 * A Gaussian belief about each line of one side. Rows are [a, 1, u] and columns [1, b, v], so that their product
 * a + b + u·v is the whole model, and the offsets need no code of their own. An entry of such a vector is a lane.
 */
abstract sealed class Beliefs permits DiagonalBeliefs, FullBeliefs {
    /** The lanes before the components. */
    static final int OFFSETS = 2;

    final Shard shard;
    final int width;

    /** The lane that is pinned at 1. The other of the first two is the side's offset. */
    final int one;

    /** The summed precision of each line's cells at its last update. */
    final float[] mass;

    /** The beliefs' arrays, without the cells and the kernels. */
    interface State extends Serializable {
        State copy();

        /** Returns beliefs that work in these arrays. Takes each line's cells in all the partitions. */
        Beliefs open(Shard shard, int[] counts, Kernels kernels);
    }

    Beliefs(Shard shard, int width, int one, float[] mass) {
        this.shard = shard;
        this.width = width;
        this.one = one;
        this.mass = mass;
    }

    /** Works on a block at a time, with the other side held. It owns a workspace, so each thread has its own. */
    interface LineSolver {
        /** Sets the entry that the means give each cell. */
        void entries(Block block, float[] entries);

        /** Sets the variance of the entry of each of some rows' cells, were the cell left out. */
        void doubts(Block rows, float[] doubts);

        /**
         * Moves whole lines to their posteriors under Gaussian stand-ins for their cells.
         *
         * @param slopes each stand-in's precision times its value less the entry
         * @param stride as in {@link Pace}, for a solver that takes one step only
         */
        void update(Block block, float[] precisions, float[] slopes, FactorPrior prior, float stride);
    }

    final int lines() {
        return shard.lines();
    }

    final int offset() {
        return 1 - one;
    }

    abstract State state();

    abstract double mean(int line, int lane);

    abstract double variance(int line, int lane);

    /** Sets one lane of a line, independent of its others. */
    abstract void set(int line, int lane, double mean, double variance);

    /** Returns the variance that a line's own uncertainty leaves a typical one of its cells, were that left out. */
    abstract double doubt(int line);

    /** Takes over the doubts of the beliefs that these replace. */
    abstract void inheritDoubts(Beliefs earlier);

    /** Gets ready to be read by a pass over the other side. No other thread may be using the beliefs. */
    void hold() {}

    /** Returns a solver for blocks of up to so many cells. */
    abstract LineSolver against(Beliefs other, int capacity);

    /** Returns the sums over a range of lines. */
    abstract Moments moments(int from, int to);

    /** Replaces each vector x in a range of lines by {@code matrix}·x, which must leave the pinned lane alone. */
    abstract void transform(Factor matrix, int from, int to);
}
