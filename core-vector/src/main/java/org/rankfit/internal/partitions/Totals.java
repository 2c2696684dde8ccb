package org.rankfit.internal.partitions;

/** Some plain sums. */
@SuppressWarnings("ArrayRecordComponent")
public record Totals(double... values) implements Sum<Totals> {

    public double get(int index) {
        return values[index];
    }

    @Override
    public Totals plus(Totals other) {
        for (int i = 0; i < values.length; i++) {
            values[i] += other.values[i];
        }
        return this;
    }
}
