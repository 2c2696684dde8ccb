package org.rankfit.internal.bayes;

/**
 * For each measurement, what the model believes of its cell, and the Gaussian that stands in for its likelihood.
 *
 * @param pulls the stand-ins' values times their precisions
 */
@SuppressWarnings("ArrayRecordComponent")
public record Sites(double[] means, double[] variances, double[] precisions, double[] pulls) {

    private static final double HIGHEST_LEVERAGE = 0.98;

    static Sites of(int size) {
        return new Sites(new double[size], new double[size], new double[size], new double[size]);
    }

    /** Returns the share of the belief in a cell that rests on other measurements than its own. */
    double spare(int cell) {
        return 1 - Math.min(precisions[cell] * variances[cell], HIGHEST_LEVERAGE);
    }

    /** Returns the mean that the other measurements give a cell. */
    public double leftOutMean(int cell) {
        return precisions[cell] == 0
                ? means[cell]
                : means[cell] + (1 / spare(cell) - 1) * (means[cell] - pulls[cell] / precisions[cell]);
    }

    /** Returns the variance that the other measurements leave a cell. */
    public double leftOutVariance(int cell) {
        return variances[cell] / spare(cell);
    }
}
