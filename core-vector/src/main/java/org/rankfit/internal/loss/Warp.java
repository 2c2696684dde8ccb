package org.rankfit.internal.loss;

import org.rankfit.spi.Kernels;

/** z = a·asinh(u), where u = r/a. It is linear well inside the knee a, and logarithmic beyond it. */
record Warp(double knee) {

    /** Sets a range of z. asinh(u) = log(|u| + √(1 + u²)), with the sign of u. */
    void apply(Kernels kernels, double[] residuals, double[] warped, int from, int to) {
        double inverse = 1 / knee;
        for (int i = from; i < to; i++) {
            double u = residuals[i] * inverse;
            warped[i] = Math.abs(u) + Math.sqrt(1 + u * u);
        }
        kernels.log(warped, warped, from, to);
        for (int i = from; i < to; i++) {
            warped[i] = Math.copySign(knee * warped[i], residuals[i]);
        }
    }

    /** Returns 1/a². */
    double inverseSquare() {
        return 1 / (knee * knee);
    }

    /** Returns (dr/dz)² = 1 + u². */
    double squareStretch(double residual) {
        return 1 + residual * residual * inverseSquare();
    }

    /** Returns dz/dr. */
    double rate(double residual) {
        return 1 / Math.sqrt(squareStretch(residual));
    }
}
