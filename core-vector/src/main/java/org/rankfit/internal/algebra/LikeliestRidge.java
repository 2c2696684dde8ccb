package org.rankfit.internal.algebra;

/** Chooses a regression's ridge by the evidence (MacKay, 1992), and none unless slopes are clearly likelier than none. */
public final class LikeliestRidge {
    /** The gain in twice the log of the evidence that slopes must show. Noise has hundreds of tries in one fit. */
    private static final double CLEAR_GAIN = 10;

    /** Ridges fall by halves from this multiple of the largest eigenvalue, so many times. */
    private static final double FIRST_RIDGE = 16;

    private static final int RIDGES = 24;

    private LikeliestRidge() {}

    /**
     * Returns the κ that minimises Σ log(1 + e/κ) + n·log(1 − Σ c²/(e + κ) / total), or infinity.
     *
     * @param eigenvalues e, of the design's Gram matrix
     * @param products c, of the targets with the design along each eigenvector
     * @param total the targets' sum of squares
     * @param count n, the number of targets
     */
    public static double of(double[] eigenvalues, double[] products, double total, double count) {
        double best = Double.POSITIVE_INFINITY;
        double lowest = -CLEAR_GAIN;
        double ridge = FIRST_RIDGE * Sizes.max(eigenvalues);
        for (int step = 0; step < RIDGES && total > 0 && ridge > 0; step++, ridge /= 2) {
            double complexity = 0;
            double fitted = 0;
            for (int axis = 0; axis < eigenvalues.length; axis++) {
                double eigenvalue = Math.max(eigenvalues[axis], 0);
                complexity += StrictMath.log1p(eigenvalue / ridge);
                fitted += products[axis] * products[axis] / (eigenvalue + ridge);
            }
            double cost = complexity + count * StrictMath.log1p(-fitted / total);
            if (cost < lowest) {
                lowest = cost;
                best = ridge;
            }
        }
        return best;
    }
}
