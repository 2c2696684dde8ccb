package org.rankfit.internal.partitions;

import java.util.SplittableRandom;

/** Where a line's random numbers come from. */
@FunctionalInterface
public interface Draws {

    /** Takes a line's {@linkplain Roster#id id}, and a number that differs between the uses of one line. */
    SplittableRandom of(long id, int use);

    /** Returns one stream, for a partition that holds everything and draws for its lines in turn. */
    static Draws inTurn(SplittableRandom random) {
        return (id, use) -> random;
    }

    /** Returns a stream for each line, which is the same in any partition. */
    static Draws byId(long seed) {
        return (id, use) -> new SplittableRandom(mix(mix(mix(seed) + use) + id));
    }

    /** Returns 64 bits that look random, and differ for different numbers. */
    static long mix(long number) {
        return new SplittableRandom(number).nextLong();
    }
}
