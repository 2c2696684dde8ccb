package org.rankfit.bench.experiments;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankfit.Backend;
import org.rankfit.Fit;
import org.rankfit.Inspection;
import org.rankfit.KernelLoss;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Start;
import org.rankfit.internal.algebra.Eigen;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.loss.Link;

/**
 * Song and Ma's 1-bit setting: y = logistic(M) + w on every cell of M = X Xᵀ. They state no scale for M, and it sets
 * the RIP constant: if the largest entry is γ, the squared loss's curvature varies by a factor of cosh⁴(γ/2).
 */
final class KernelSetting {

    /** Largest entries that give δ = 0.24, 0.43 and 0.70. */
    static final double BELOW_A_THIRD = 1;

    static final double ABOVE_A_THIRD = 1.4;
    static final double ABOVE_A_HALF = 2;

    /** Fits run until the gradient is this share of its first, since the theory is of exact minima. */
    private static final double TOLERANCE = 1e-6;

    final int size;
    final int rank;
    final double gamma;
    private final long seed;
    private final double[][] factor;

    /** The paper's size is 40 at rank 5. */
    KernelSetting(boolean quick, double gamma, long seed) {
        this.gamma = gamma;
        this.seed = seed;
        size = quick ? 8 : 40;
        rank = quick ? 2 : 5;
        Random random = new Random(seed);
        factor = Stream.generate(() -> draws(rank, random::nextGaussian))
                .limit(size)
                .toArray(double[][]::new);
        double scale = Math.sqrt(gamma / Sizes.max(product(factor)));
        Arrays.setAll(
                factor,
                row -> Arrays.stream(factor[row]).map(entry -> scale * entry).toArray());
    }

    int cells() {
        return size * size;
    }

    double[][] factor() {
        return factor;
    }

    /** Returns the squared loss's δ over all matrices with no entry beyond γ. */
    double delta() {
        double ratio = Math.pow(Math.cosh(gamma / 2), 4);
        return (ratio - 1) / (ratio + 1);
    }

    /** Returns the true matrix's eigenvalues, largest first. */
    double[] eigenvalues() {
        return Eigen.of(Factor.copyOf(factor).gram(Backend.scalar().kernels())).values();
    }

    /** Returns a stream of draws that is the same at each call, and not the truth's. */
    Random random() {
        return new Random(new SplittableRandom(seed).nextLong());
    }

    /** Returns Gaussian noise of exactly this norm, in one direction for all norms. */
    double[] gaussian(double norm) {
        double[] noise = draws(cells(), random()::nextGaussian);
        double scale = norm / norm(noise);
        return Arrays.stream(noise).map(draw -> scale * draw).toArray();
    }

    Problem problem(double[] noise) {
        double[] matrix = product(factor);
        return problem(cell -> Link.LOGISTIC.mean(matrix[cell]) + noise[cell]);
    }

    Problem problem(IntToDoubleFunction valueOfCell) {
        double[][] table = new double[size][size];
        for (int cell = 0; cell < cells(); cell++) {
            table[cell / size][cell % size] = valueOfCell.applyAsDouble(cell);
        }
        return Problem.table(table).asPositiveSemidefinite();
    }

    /** Returns the paper's fit: from a random start, with no ridge. */
    Recovery.Builder recovery(Loss loss) {
        return Experiment.plain(rank, loss, seed).ridge(0).start(Start.random()).tolerance(TOLERANCE);
    }

    /** Returns the paper's constants as the inspection measures them at the truth, where the residuals are the noise. */
    Map<String, Double> constants(Problem problem, Loss loss) {
        return Inspection.ofFactors(factor, factor, problem, recovery(loss).build())
                .figures();
    }

    /** Returns Lemma N.2's bound, or NaN for a minimum too far from the truth for the lemma to cover. */
    static double localBound(Map<String, Double> constants, double error) {
        return error <= constants.getOrDefault("localRadius", 0.0)
                ? constants.getOrDefault("localBound", Double.NaN)
                : Double.NaN;
    }

    /** Returns ‖X̂ X̂ᵀ − M‖. */
    double error(Fit fit) {
        return distance(fit.leftFactor(), factor);
    }

    /** Returns the kernel loss exactly as printed, times m: with no term that pins its offset, and no pilot. */
    static Loss printedKernel(double bandwidth) {
        KernelLoss mean = KernelLoss.of(bandwidth);
        return Loss.of((residuals, gradient) -> {
            double value = mean.evaluate(residuals, gradient);
            Arrays.setAll(gradient, i -> residuals.length * gradient[i]);
            return residuals.length * value;
        });
    }

    static double distance(double[][] first, double[][] second) {
        double[] difference = product(first);
        double[] other = product(second);
        Arrays.setAll(difference, cell -> difference[cell] - other[cell]);
        return norm(difference);
    }

    /** Returns X Xᵀ, row by row. */
    static double[] product(double[][] factor) {
        return Arrays.stream(factor)
                .flatMapToDouble(row -> Arrays.stream(factor)
                        .mapToDouble(other -> IntStream.range(0, row.length)
                                .mapToDouble(c -> row[c] * other[c])
                                .sum()))
                .toArray();
    }

    static double norm(double[] values) {
        return Sizes.rms(values) * Math.sqrt(values.length);
    }

    static double[] draws(int count, DoubleSupplier draw) {
        return DoubleStream.generate(draw).limit(count).toArray();
    }
}
