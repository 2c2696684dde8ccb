package org.rankfit.internal.neighbours;

import org.rankfit.internal.kernels.ScalarMath;

/**
 * What makes two rows alike, for the purpose of filling one column. With z a row's difference from the row to be
 * filled and v its doubts, the errors of rows a and b have the covariance
 *
 * <pre>exp(−√Σ w((za − zb)² + doubt·(va + vb))) + trend·Σ w·za·zb,</pre>
 *
 * where the sums run over the features. A row's exponential with itself is 1 + noise.
 */
final class Metric {

    /** The places of the parameters' logarithms. Each w is the product of the scale and its column's parameter. */
    static final int SCALE = 0;

    static final int NOISE = 1;
    static final int DOUBT = 2;
    static final int TREND = 3;
    static final int FIRST_WEIGHT = 4;

    /** Bounds on a logarithm, within which the neighbours' system stays well conditioned. */
    static final double LEAST_LOG = -9;

    static final double MOST_LOG = 4;

    /** Where learning starts. A factor of three in any of them hardly changes where it ends. */
    private static final double[] START = {1, 0.3, 0.3, 0.1};

    private final double[] logs;
    private final double[] parameters;

    /** Takes over the logarithms. */
    Metric(double[] logs) {
        this.logs = logs;
        parameters = new double[logs.length];
        for (int i = 0; i < logs.length; i++) {
            parameters[i] = ScalarMath.exp(logs[i]);
        }
    }

    /** Returns the metric in which all columns count alike. */
    static Metric even(int cols) {
        double[] logs = new double[FIRST_WEIGHT + cols];
        for (int i = 0; i < logs.length; i++) {
            logs[i] = ScalarMath.log(i < FIRST_WEIGHT ? START[i] : 1.0 / cols);
        }
        return new Metric(logs);
    }

    double[] logs() {
        return logs.clone();
    }

    double weight(int col) {
        return parameters[SCALE] * parameters[FIRST_WEIGHT + col];
    }

    double noise() {
        return parameters[NOISE];
    }

    double doubt() {
        return parameters[DOUBT];
    }

    double trend() {
        return parameters[TREND];
    }
}
