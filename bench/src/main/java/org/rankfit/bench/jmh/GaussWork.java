package org.rankfit.bench.jmh;

import java.util.Arrays;
import org.rankfit.spi.Kernels;

/** The kernels under the two forms of the kernel loss. */
final class GaussWork {

    static final int TERMS = 8;

    private static final int BOXES = 512;
    private static final double SCALE = 2;
    private static final double[] NONE = {};

    private GaussWork() {}

    static Workload pairs(Case of) {
        Kernels kernels = of.kernels();
        int n = of.size();
        double[] points = sortedPoints(n);
        double[] pairs = new double[n * (n - 1) / 2];
        return new Workload(pairs, () -> kernels.gaussPairs(points, SCALE, 0, n - 1, 0, n, pairs, 0)).summing(terms -> {
            int pair = 0;
            for (int i = 0; i < n; i++) {
                for (int j = i + 1; j < n; j++) {
                    double d = SCALE * (points[i] - points[j]);
                    terms.add(pair++, Math.exp(-d * d));
                }
            }
        });
    }

    /** The slopes are the output that is checked, since they hold all that the values do. */
    static Workload sums(Case of) {
        Kernels kernels = of.kernels();
        int n = of.size();
        double[] points = sortedPoints(n);
        double[] pairs = pairs(of).run();
        double[] charges = new Inputs(2).signed(n);
        double[] values = new double[n];
        double[] slopes = new double[n];
        return new Workload(
                        slopes,
                        () -> kernels.gaussSums(points, SCALE, 0, n - 1, 0, n, pairs, 0, charges, values, slopes, NONE))
                .summing(terms -> {
                    for (int i = 0; i < n; i++) {
                        for (int j = 0; j < n; j++) {
                            double d = SCALE * (points[i] - points[j]);
                            terms.add(i, -2 * d * Math.exp(-d * d) * charges[j]);
                        }
                    }
                });
    }

    static Workload moments(Case of) {
        Kernels kernels = of.kernels();
        Inputs inputs = new Inputs();
        int[] boxes = inputs.indices(of.size(), BOXES);
        double[] offsets = inputs.signed(of.size());
        double[] moments = new double[BOXES * TERMS];
        return new Workload(moments, () -> kernels.boxMoments(boxes, offsets, NONE, 0, boxes.length, TERMS, moments))
                .summing(terms -> {
                    for (int i = 0; i < boxes.length; i++) {
                        for (int power = 0; power < TERMS; power++) {
                            terms.add(boxes[i] * TERMS + power, Math.pow(offsets[i], power));
                        }
                    }
                });
    }

    static Workload polynomials(Case of) {
        Kernels kernels = of.kernels();
        Inputs inputs = new Inputs();
        int[] boxes = inputs.indices(of.size(), BOXES);
        double[] offsets = inputs.signed(of.size());
        double[] coefficients = inputs.signed(BOXES * TERMS);
        double[] out = new double[of.size()];
        return new Workload(out, () -> kernels.boxPolynomials(boxes, offsets, 0, out.length, TERMS, coefficients, out))
                .summing(terms -> {
                    for (int i = 0; i < boxes.length; i++) {
                        for (int power = 0; power < TERMS; power++) {
                            terms.add(i, coefficients[boxes[i] * TERMS + power] * Math.pow(offsets[i], power));
                        }
                    }
                });
    }

    /** So close together that no pair may be skipped. */
    private static double[] sortedPoints(int count) {
        return Arrays.stream(new Inputs().signed(count)).sorted().toArray();
    }
}
