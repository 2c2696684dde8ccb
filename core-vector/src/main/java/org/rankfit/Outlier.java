package org.rankfit;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.model.Outliers;

/** A measurement that lies further from the fit than its noise explains. */
public final class Outlier {

    private final Outliers all;
    private final int index;

    private Outlier(Outliers all, int index) {
        this.all = all;
        this.index = index;
    }

    static List<Outlier> listOf(Outliers all) {
        return new View(all);
    }

    /** Returns its index in the problem's values. */
    public int measurement() {
        return all.measurement()[index];
    }

    /** Returns its row, or −1 if the measurement is not of one cell. */
    public int row() {
        return all.row()[index];
    }

    /** Returns its column, or −1 if the measurement is not of one cell. */
    public int col() {
        return all.col()[index];
    }

    /** Returns what was measured. */
    public double value() {
        return all.value()[index];
    }

    /** Returns what the fit predicts. */
    public double expected() {
        return all.expected()[index];
    }

    /** Returns how surprising it is: the number of standard deviations at which a Gaussian error is as rare. */
    public double score() {
        return all.score()[index];
    }

    /** Returns whether the other is the same measurement, of the same fit or new row's list. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Outlier outlier && all.equals(outlier.all) && index == outlier.index;
    }

    @Override
    public int hashCode() {
        return 31 * System.identityHashCode(all.measurement()) + index;
    }

    @Override
    public String toString() {
        return "measurement " + measurement() + " is " + value() + ", expected " + expected();
    }

    /** A fit may have many millions, so each is made when it is asked for. */
    private static final class View extends AbstractList<Outlier> implements RandomAccess {
        private final Outliers all;

        View(Outliers all) {
            this.all = all;
        }

        @Override
        public Outlier get(int index) {
            return new Outlier(all, Objects.checkIndex(index, size()));
        }

        @Override
        public int size() {
            return all.size();
        }
    }
}
