package org.rankfit.internal.sweep;

/**
 * A few lines of a shard, whose cells are worked on together. Loops over a whole block are long enough for vectors, and
 * for a call into C to pay, however short its lines are.
 */
final class Block {
    /** The dozen numbers of each of so many cells stay in the first two caches, with the entries that they read. */
    private static final int CELLS = 1024;

    static final int MOST_LINES = 64;

    int lines;
    final int[] line = new int[MOST_LINES];

    /** Where each line's cells begin in the block, and after the last their number. */
    final int[] start = new int[MOST_LINES + 1];

    /** Where each line's cells begin in the shard. */
    final int[] position = new int[MOST_LINES];

    /** Each cell's line on the other side. */
    final int[] other;

    /** Takes the array for {@link #other}, which must have room for the longest line. */
    Block(int[] other) {
        this.other = other;
    }

    /** Returns the cells that a block needs room for, to take any of a shard's lines. */
    static int capacity(Shard shard) {
        return Math.max(shard.longest(0, shard.lines()), Math.min(shard.start()[shard.lines()], CELLS));
    }

    int size() {
        return start[lines];
    }

    /** Takes as many whole lines of a range as it has room for, and returns the first that is left. */
    int take(Shard shard, int from, int to) {
        lines = 0;
        int next = from;
        int room = Math.min(other.length, CELLS);
        do {
            add(shard, next, shard.start()[next], shard.start()[next + 1]);
            next++;
        } while (next < to && lines < MOST_LINES && size() + shard.count(next) <= room);
        return next;
    }

    /** Adds the cells of a line that lie at a range of positions. */
    void add(Shard shard, int number, int from, int to) {
        System.arraycopy(shard.other(), from, other, size(), to - from);
        line[lines] = number;
        position[lines] = from;
        start[lines + 1] = size() + to - from;
        lines++;
    }

    /** Copies the block's cells out of an array that has a number for each cell of the shard. */
    void fetch(float[] byPosition, float[] out) {
        for (int l = 0; l < lines; l++) {
            System.arraycopy(byPosition, position[l], out, start[l], start[l + 1] - start[l]);
        }
    }
}
