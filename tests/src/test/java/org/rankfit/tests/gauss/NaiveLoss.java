package org.rankfit.tests.gauss;

/** The function −Σ log(S_i + floor) and its derivatives, by the formulas as written. */
final class NaiveLoss {

    private final double[] x;
    private final double h;
    private final double[] w;

    NaiveLoss(double[] points, double bandwidth, double floor) {
        x = points;
        h = bandwidth;
        w = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            double sum = floor;
            for (int j = 0; j < x.length; j++) {
                sum += kernel(distance(i, j));
            }
            w[i] = 1 / sum;
        }
    }

    double value() {
        double sum = 0;
        for (double weight : w) {
            sum += Math.log(weight);
        }
        return sum;
    }

    /** The kernel loss, if the floor is zero. */
    double mean() {
        double sum = 0;
        for (double weight : w) {
            sum += Math.log(weight * x.length);
        }
        return sum / x.length;
    }

    double[] gradient(double factor) {
        double[] out = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            for (int j = 0; j < x.length; j++) {
                double d = distance(i, j);
                out[i] += 2 * d * kernel(d) * (w[i] + w[j]);
            }
            out[i] *= factor / h;
        }
        return out;
    }

    double[] hessianProduct(double[] v, double factor) {
        double[] change = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            for (int j = 0; j < x.length; j++) {
                double d = distance(i, j);
                change[i] += 2 * w[i] * w[i] * d * kernel(d) * (v[i] - v[j]) / h;
            }
        }
        double[] out = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            for (int j = 0; j < x.length; j++) {
                double d = distance(i, j);
                double e = (v[i] - v[j]) / h;
                out[i] += 2 * kernel(d) * ((1 - 2 * d * d) * e * (w[i] + w[j]) + d * (change[i] + change[j]));
            }
            out[i] *= factor / h;
        }
        return out;
    }

    /** The Hessian's diagonal, without the squares of the neighbours' own slopes. */
    double[] curvature() {
        double[] out = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            double slope = 0;
            for (int j = 0; j < x.length; j++) {
                double d = distance(i, j);
                slope -= 2 * d * kernel(d) * w[i];
                out[i] -= i == j ? 0 : (4 * d * d - 2) * kernel(d) * (w[i] + w[j]);
            }
            out[i] = (out[i] + slope * slope) / h / h;
        }
        return out;
    }

    /** Returns the Gauss transform of the charges at one point, with its first two derivatives by x/h. */
    static double[] transform(double[] points, double bandwidth, double[] charges, int i) {
        double[] sums = new double[3];
        for (int j = 0; j < points.length; j++) {
            double d = distance(points[i], points[j], bandwidth);
            double term = charges[j] * kernel(d);
            sums[0] += term;
            sums[1] += -2 * d * term;
            sums[2] += (4 * d * d - 2) * term;
        }
        return sums;
    }

    private double distance(int i, int j) {
        return distance(x[i], x[j], h);
    }

    /** The kernel is zero long before 100, and an infinite distance would make NaN of its slope. */
    private static double distance(double a, double b, double bandwidth) {
        return Math.max(-100, Math.min((a - b) / bandwidth, 100));
    }

    private static double kernel(double d) {
        return Math.abs(d) < 30 ? Math.exp(-d * d) : 0;
    }
}
