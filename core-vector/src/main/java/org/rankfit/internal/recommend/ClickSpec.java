package org.rankfit.internal.recommend;

import org.rankfit.internal.sweep.ClickCells;

/**
 * One model of clicks.
 *
 * @param weight what a click weighs beyond an absent cell
 * @param firmness the ridge, over the singular value that noise alone would reach
 * @param features whether features move the priors
 */
record ClickSpec(int rank, double weight, double firmness, boolean features) {
    /** The best ridge grows a little more slowly than a click's weight does, since heavy clicks also raise the curvature. */
    private static final double RIDGE_GROWTH = 0.75;

    /** Random clicks, n to a row and m to a column, have singular values up to √n + √m. */
    double ridge(ClickCells.Size size) {
        double noise =
                Math.sqrt((double) size.clicks() / size.rows()) + Math.sqrt((double) size.clicks() / size.cols());
        return firmness * noise * StrictMath.pow(1 + weight, RIDGE_GROWTH);
    }

    ClickSpec withFirmness(double newFirmness) {
        return new ClickSpec(rank, weight, newFirmness, features);
    }
}
