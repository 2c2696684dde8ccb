package org.rankfit.bench.experiments;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;

/** Signs of noisy entries of a product of two uniform factors, scaled so that its largest entry is 1. */
final class OneBitProblem {

    /** @param deviation the probit's σ, which the logistic model does not use */
    record Design(boolean probit, int size, int rank, double share, double deviation) {
        Loss loss() {
            return probit ? Loss.probit(deviation) : Loss.logistic();
        }
    }

    private final double[][] truth;
    private final Problem problem;

    OneBitProblem(Design design, long seed) {
        Random random = new Random(seed);
        int size = design.size;
        truth = product(uniform(size, design.rank, random), uniform(size, design.rank, random), design.rank);
        double largest = entries().map(Math::abs).max().orElseThrow();
        double[][] signs = new double[size][size];
        for (int row = 0; row < size; row++) {
            for (int col = 0; col < size; col++) {
                truth[row][col] /= largest;
                double noise = design.probit ? design.deviation * random.nextGaussian() : logit(random.nextDouble());
                double sign = truth[row][col] + noise > 0 ? 1 : -1;
                signs[row][col] = random.nextDouble() < design.share ? sign : Double.NaN;
            }
        }
        problem = Problem.table(signs);
    }

    Problem problem() {
        return problem;
    }

    double squaredNorm() {
        return entries().map(entry -> entry * entry).sum();
    }

    /** Returns ‖M̂ − M‖²/‖M‖², where M̂ has at most so many of the fit's leading components. */
    double error(Fit fit, int components) {
        double[][] left = fit.leftFactor();
        double[][] estimate = product(left, fit.rightFactor(), Math.min(components, left[0].length));
        double sum = 0;
        for (int row = 0; row < truth.length; row++) {
            for (int col = 0; col < truth.length; col++) {
                sum += Math.pow(estimate[row][col] - truth[row][col], 2);
            }
        }
        return sum / squaredNorm();
    }

    private DoubleStream entries() {
        return Arrays.stream(truth).flatMapToDouble(Arrays::stream);
    }

    private static double logit(double probability) {
        return StrictMath.log(probability / (1 - probability));
    }

    private static double[][] uniform(int rows, int rank, Random random) {
        double[][] factor = new double[rows][rank];
        for (double[] row : factor) {
            Arrays.setAll(row, c -> random.nextDouble() - 0.5);
        }
        return factor;
    }

    private static double[][] product(double[][] left, double[][] right, int components) {
        double[][] product = new double[left.length][right.length];
        for (int row = 0; row < left.length; row++) {
            for (int col = 0; col < right.length; col++) {
                for (int c = 0; c < components; c++) {
                    product[row][col] += left[row][c] * right[col][c];
                }
            }
        }
        return product;
    }
}
