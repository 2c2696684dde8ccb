package org.rankfit.bench.jmh;

import java.util.Arrays;

/** The kernel loss and its gradient by the formulas as written: the yardstick for speed, and the reference. */
public final class NaiveLoss {

    public static final double BANDWIDTH = 0.5;

    private final double[] gradient;
    private final double value;

    public NaiveLoss(double[] residuals) {
        gradient = new double[residuals.length];
        value = evaluate(residuals, gradient);
    }

    /** The standard normal residuals that every backend and peer is timed on. */
    public static double[] residuals(int size) {
        return new Inputs().gaussian(size);
    }

    /** One loop over all i and j for the sums, and one for the gradient. */
    static double evaluate(double[] r, double[] gradient) {
        int m = r.length;
        double scale = 1 / BANDWIDTH;
        double[] weights = new double[m];
        double loss = 0;
        for (int i = 0; i < m; i++) {
            double sum = 0;
            for (int j = 0; j < m; j++) {
                double d = (r[i] - r[j]) * scale;
                sum += Math.exp(-d * d);
            }
            weights[i] = 1 / sum;
            loss -= Math.log(sum / m) / m;
        }
        for (int i = 0; i < m; i++) {
            double sum = 0;
            for (int j = 0; j < m; j++) {
                double d = (r[i] - r[j]) * scale;
                sum += d * Math.exp(-d * d) * (weights[i] + weights[j]);
            }
            gradient[i] = 2 * sum * scale / m;
        }
        return loss;
    }

    /**
     * The relative error of a value, or of its gradient against the largest entry if that is more. They may be of the
     * same residuals repeated c times, which leaves the loss as it is and divides the gradient by c.
     */
    public double deviation(double otherValue, double[] otherGradient) {
        double copies = (double) otherGradient.length / gradient.length;
        double largest = Arrays.stream(gradient).map(Math::abs).max().orElseThrow();
        double worst = Math.abs(otherValue - value) / value;
        for (int i = 0; i < otherGradient.length; i++) {
            worst = Math.max(worst, Math.abs(copies * otherGradient[i] - gradient[i % gradient.length]) / largest);
        }
        return worst;
    }
}
