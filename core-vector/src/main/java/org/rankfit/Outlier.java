package org.rankfit;

import org.rankfit.internal.model.Outliers;

/** A measurement that lies further from the fit than its noise explains. */
public final class Outlier {

    private final Outliers all;
    private final int index;

    Outlier(Outliers all, int index) {
        this.all = all;
        this.index = index;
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

    @Override
    public String toString() {
        return "measurement " + measurement() + " is " + value() + ", expected " + expected();
    }
}
