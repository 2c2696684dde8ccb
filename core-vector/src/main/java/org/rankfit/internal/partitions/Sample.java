package org.rankfit.internal.partitions;

/**
 * Some numbers of each of some cells, in an order that no partition has a part in.
 *
 * @param lots a random number for each cell, in rising order
 */
@SuppressWarnings("ArrayRecordComponent")
public record Sample(long[] lots, double[]... fields) implements Sum<Sample> {

    public double[] field(int index) {
        return fields[index];
    }

    @Override
    public Sample plus(Sample other) {
        int size = lots.length + other.lots.length;
        Sample both = new Sample(new long[size], new double[fields.length][size]);
        for (int i = 0, j = 0, at = 0; at < size; at++) {
            boolean isOwn = j == other.lots.length || (i < lots.length && lots[i] <= other.lots[j]);
            Sample from = isOwn ? this : other;
            int k = isOwn ? i++ : j++;
            both.lots[at] = from.lots[k];
            for (int field = 0; field < fields.length; field++) {
                both.fields[field][at] = from.fields[field][k];
            }
        }
        return both;
    }
}
