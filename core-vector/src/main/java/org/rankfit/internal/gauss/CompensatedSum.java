package org.rankfit.internal.gauss;

/** Kahan's sum. The kernel loss is log m less a mean of logarithms, which may nearly cancel. */
final class CompensatedSum {

    private double sum;
    private double excess;

    CompensatedSum reset() {
        sum = 0;
        excess = 0;
        return this;
    }

    void add(double term) {
        double corrected = term - excess;
        double next = sum + corrected;
        excess = (next - sum) - corrected;
        sum = next;
    }

    double value() {
        return sum;
    }
}
