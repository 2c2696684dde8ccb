package org.rankfit.internal.family;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;

/**
 * What a {@link Frame} holds for each row, or for each column, by slot.
 *
 * @param centre is taken off the values first
 * @param spread divides them next; it is near 1 on average
 * @param offset is taken off after that
 * @param noise the noise's relative scale, whose inverse square weighs the cells
 */
@SuppressWarnings("ArrayRecordComponent")
public record Margin(double[] centre, double[] spread, double[] offset, double[] noise) {

    /** Returns the margin that changes nothing. */
    static Margin neutral(int size) {
        double[] zeros = new double[size];
        double[] ones = new double[size];
        Arrays.fill(ones, 1);
        return new Margin(zeros, ones, zeros, ones);
    }

    /** The inverse of {@link #fold}, with the centres taken into the offsets. */
    static Margin unfolded(Factor folded, int shiftColumn, int spreadColumn, double unit) {
        Margin neutral = neutral(folded.rows());
        double[] spread = IntStream.range(0, folded.rows())
                .mapToDouble(slot -> folded.get(slot, spreadColumn))
                .toArray();
        double[] offset = IntStream.range(0, folded.rows())
                .mapToDouble(slot -> folded.get(slot, shiftColumn) / unit / spread[slot])
                .toArray();
        return new Margin(neutral.centre, spread, offset, neutral.noise);
    }

    Margin standardised(double[] newCentre, double[] newSpread) {
        return new Margin(newCentre, newSpread, offset, noise);
    }

    Margin withOffset(double[] newOffset) {
        return new Margin(centre, spread, newOffset, noise);
    }

    Margin withNoise(double[] newNoise) {
        return new Margin(centre, spread, offset, newNoise);
    }

    /** Returns [s·x, c + s·a, s] for each row x of a factor, or with the last two swapped. */
    Factor fold(Factor factor, boolean swapped) {
        int rank = factor.rank();
        Factor folded = factor.withRank(rank + 2).scaleRows(slot -> spread[slot]);
        for (int slot = 0; slot < factor.rows(); slot++) {
            folded.set(slot, swapped ? rank + 1 : rank, centre[slot] + spread[slot] * offset[slot]);
            folded.set(slot, swapped ? rank : rank + 1, spread[slot]);
        }
        return folded;
    }

    boolean weighs() {
        return Arrays.stream(noise).anyMatch(value -> value != 1);
    }

    /** Returns the noise's relative scales in the values' own units. */
    double[] noiseScales() {
        return IntStream.range(0, noise.length)
                .mapToDouble(slot -> spread[slot] * noise[slot])
                .toArray();
    }
}
