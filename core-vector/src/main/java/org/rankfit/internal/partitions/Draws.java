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

    /** Returns 64 bits that look random, and differ for different numbers: the first of a SplitMix64 stream. */
    static long mix(long number) {
        long bits = number + 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
