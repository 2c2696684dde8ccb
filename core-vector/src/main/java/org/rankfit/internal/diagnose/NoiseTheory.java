package org.rankfit.internal.diagnose;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;

/**
 * Song and Ma's formulas, as they print them. They are for a loss f scaled so that its noiseless Hessian lies between
 * 1 − δ and 1 + δ on matrices of twice the rank. Each is NaN where its conditions fail. docs/papers.md says which held
 * in our runs.
 *
 * @param gradientConstant ζ₁: noise w moves the gradient by at most ζ₁‖w‖
 * @param hessianConstant ζ₂: it moves the Hessian by at most ζ₂‖w‖
 * @param noiseNorm ε, a bound on ‖w‖
 */
public record NoiseTheory(double delta, double gradientConstant, double hessianConstant, double noiseNorm) {

    /** The paper's C. */
    private static final double BASIN = 2 * (Math.sqrt(2) - 1);

    /** Lemma N.1: the error of every local minimum, if δ + ζ₂ε is under 1/3. */
    public double globalError() {
        return ifPositive(1 - 3 * noisyDelta(), 2 * gradientConstant * noiseNorm / (1 - 3 * noisyDelta()));
    }

    /** The τ of Lemma N.2, which is free; this is half of what the noise leaves. Errors count in units of λ_r. */
    public double localRadius() {
        return ifPositive(1 - noisyDelta(), (1 - noisyDelta()) / 2);
    }

    /** Lemma N.2: the error of every local minimum within the {@link #localRadius}, for any δ under 1. */
    public double localError(double largestEigenvalue, double smallestEigenvalue) {
        double tau = localRadius();
        double conditioning = Math.sqrt(2 * (largestEigenvalue / smallestEigenvalue + tau) / (1 - tau));
        return noiseNorm * (1 + noisyDelta()) * gradientConstant * conditioning / Math.sqrt(1 - tau - noisyDelta());
    }

    /** Corollary N.4, and Lemma N.3 for a minimum of the fit's rank: how far from it gradient descent may start. */
    public double basinRadius(double smallestEigenvalue) {
        return ifPositive(1 - noisyDelta(), BASIN * (1 - noisyDelta()) * smallestEigenvalue);
    }

    /**
     * Appendix M, equations 476 and 479: the fixed step, for a gradient with Lipschitz constant ρ. A kernel loss's ρ
     * holds 1/h². Appendix L states the same step with its roots misplaced.
     */
    public double step(double lipschitz, int rank, double matrixNorm) {
        return 1
                / (12
                        * lipschitz
                        * Math.sqrt(rank)
                        * (BASIN * Math.sqrt(1 - noisyDelta() * noisyDelta()) + matrixNorm));
    }

    /** Lemma N.5: up to this noise, every point farther than {@code distance} from the true factor has a way down. */
    public double strictSaddleNoise(double distance, double smallestEigenvalue) {
        double scaled = gradientConstant / (Math.sqrt(BASIN * smallestEigenvalue) * distance);
        return ifPositive(1 - 3 * delta, (1.0 / 3 - delta) / (hessianConstant + 2 * scaled / 3));
    }

    /**
     * Theorem 6.1: the kernel loss's error for δ above 1/2. Its B takes the paper's L₁ = 2(1 + δ) and L₂ = 0, the least
     * difference 0, and the largest first factor, 1. The root is rationalised, so that ζ₂ may be 0.
     */
    public double kernelError(double bandwidth, double leastDensity) {
        double root = 2 * (1 + delta) * delta * noiseNorm / (bandwidth * bandwidth * leastDensity);
        double linear = gradientConstant * (1 + delta) - root * root * hessianConstant;
        double constant = root * root * gradientConstant * (1 - delta);
        return ifPositive(
                1 - delta, 2 * constant / (linear + Math.sqrt(linear * linear + 8 * hessianConstant * constant)));
    }

    /** Theorem 7.1: the least error of the squared loss, for a Lipschitz constant L above 2(1 + δ). */
    public double squaredErrorFloor(double lipschitz) {
        double gap = lipschitz - 2 * (1 + delta);
        return ifPositive(gap, 4 * Math.sqrt(1 + delta) * noiseNorm / gap);
    }

    /** Theorem 7.2: the least error of the kernel loss. */
    public double kernelErrorFloor(double lipschitz, double bandwidth) {
        double decay = StrictMath.exp(-noiseNorm * noiseNorm);
        return ifPositive(1 - delta, 2 * lipschitz * (1 + delta) * decay / ((1 - delta) * bandwidth * bandwidth));
    }

    /** Theorem S.1: the combined loss's error, from its mean value and the least of ‖A(E)‖²/m, the paper's 1 − δ. */
    public double combinedError(double meanLoss, double mix, int measurements, double leastGain) {
        return ifPositive(leastGain, Math.sqrt((meanLoss / mix + noiseNorm * noiseNorm / measurements) / leastGain));
    }

    /** Lemma 5.1, equation 24: the δ that is allowed when residuals differ by at most {@code spread}. */
    public static double deltaLimit(double spread, double leastDensity) {
        return spread / Math.sqrt(2 * (leastDensity + 2)) - 1;
    }

    /** Lemma J.1: the δ that is allowed at a bandwidth, in its best case, where G and L₂ are 0. */
    public static double deltaLimitAt(double bandwidth, double noiseNorm) {
        double ratio = noiseNorm * noiseNorm / (bandwidth * bandwidth);
        double growth = StrictMath.exp(ratio);
        return bandwidth / Math.sqrt(4 * growth * (1 + 2 * ratio * (1 + growth))) - 1;
    }

    /**
     * Returns the paper's G_min: the mean of the kernel around the loneliest residual, taken to be an outermost one.
     */
    public static double leastDensity(double[] residuals, double bandwidth) {
        DoubleSummaryStatistics ends = Arrays.stream(residuals).summaryStatistics();
        return DoubleStream.of(ends.getMin(), ends.getMax())
                .map(end -> Arrays.stream(residuals)
                        .map(residual -> (residual - end) / bandwidth)
                        .map(distance -> StrictMath.exp(-distance * distance))
                        .average()
                        .orElseThrow())
                .min()
                .orElseThrow();
    }

    private double noisyDelta() {
        return delta + hessianConstant * noiseNorm;
    }

    private static double ifPositive(double condition, double value) {
        return condition > 0 ? value : Double.NaN;
    }
}
