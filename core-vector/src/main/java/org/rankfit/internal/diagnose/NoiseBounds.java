package org.rankfit.internal.diagnose;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.objective.Objective;

/**
 * Measures the constants of {@link NoiseTheory} at one point, with its residuals for the noise, and evaluates the
 * formulas. The true constants are the worst over all points, so each can only be larger.
 */
final class NoiseBounds {

    /** The paper's conditions are on matrices of twice the fit's rank. */
    private static final int RANK_MULTIPLE = 2;

    /** Steps of subspace iteration for the gradient's leading part. */
    private static final int REFINEMENTS = 10;

    private final Landscape landscape;
    private final Objective objective;
    private final Findings findings;
    private final int rank;
    private final double[] noise;

    private NoiseBounds(Landscape landscape, Findings findings) {
        this.landscape = landscape;
        this.findings = findings;
        objective = landscape.objective();
        Shape shape = objective.shape();
        rank = Math.min(RANK_MULTIPLE * shape.rank(), Math.min(shape.rows(), shape.cols()));
        noise = Arrays.stream(objective.residuals())
                .map(residual -> residual * landscape.units().residual())
                .toArray();
    }

    /**
     * The theory is of noise that is added to measurements, which a likelihood or a function of the user's may not
     * have.
     */
    static void describe(Landscape landscape, double[] singularValues, Findings findings) {
        LossKind kind = landscape.spec().kind();
        if (!kind.isLikelihood() && kind != LossKind.CUSTOM) {
            new NoiseBounds(landscape, findings).describe(singularValues);
        }
    }

    private void describe(double[] singularValues) {
        Objective noiseless = landscape.withoutNoise();
        MatrixForm.Range range = MatrixForm.ofLoss(noiseless).range(rank, landscape.random());
        double delta = range.isometryConstant();
        findings.add("deltaAtLeast", delta, "the RIP constant of the loss without noise, at rank " + rank);
        if (delta >= 1) {
            findings.say("Song and Ma's bounds do not apply: they need delta < 1.");
            return;
        }
        double centre = (range.low() + range.high()) / 2;
        double epsilon = Sizes.rms(noise) * Math.sqrt(noise.length);
        double perNoise = epsilon > 0 ? 1 / (centre * epsilon) : 0;
        double matrixUnit = landscape.units().factor() * landscape.units().factor();
        NoiseTheory theory = new NoiseTheory(
                delta, gradientShift() * matrixUnit * perNoise, hessianShift(noiseless) * perNoise, epsilon);
        findings.add("noiseNorm", epsilon, "epsilon, with the residuals for the noise");
        findings.add("zeta1AtLeast", theory.gradientConstant(), "how far the noise moves the gradient, over epsilon");
        findings.add("zeta2AtLeast", theory.hessianConstant(), "how far it moves the Hessian, over epsilon");
        general(theory, singularValues, landscape.toUser(range.high(), 4));
        particular(theory);
    }

    private void general(NoiseTheory theory, double[] singularValues, double lipschitz) {
        int components = singularValues.length;
        double smallest = singularValues[components - 1];
        double norm = Sizes.rms(singularValues) * Math.sqrt(components);
        findings.add("globalBoundAtLeast", theory.globalError(), "Lemma N.1's bound on every local minimum's error");
        findings.add(
                "localBound",
                theory.localError(singularValues[0], smallest),
                "Lemma N.2's bound on the error of a local minimum within localRadius");
        findings.add("localRadius", theory.localRadius() * smallest, "a distance from the true matrix");
        findings.add("basinAtMost", theory.basinRadius(smallest), "how far off Corollary N.4 lets a start be");
        findings.add(
                "strictSaddleNoiseAtMost",
                theory.strictSaddleNoise(Math.sqrt(smallest), smallest),
                "the noise that Lemma N.5 allows, beyond the weakest component's length");
        findings.add(
                "paperStep", theory.step(lipschitz, components, norm), "the fixed step of Appendix M and Lemma N.3");
        findings.say(
                Double.isNaN(theory.globalError())
                        ? "Song and Ma's Lemma N.1 does not apply: it needs delta + zeta2 * epsilon < 1/3."
                        : "Song and Ma's Lemma N.1 is not refuted: it needs delta + zeta2 * epsilon < 1/3.");
    }

    private void particular(NoiseTheory theory) {
        Tuned loss = landscape.criterion().loss();
        if (loss.kind() == LossKind.KERNEL) {
            double density = NoiseTheory.leastDensity(noise, loss.bandwidth());
            DoubleSummaryStatistics ends = Arrays.stream(noise).summaryStatistics();
            findings.add(
                    "kernelBound", theory.kernelError(loss.bandwidth(), density), "Theorem 6.1's error; often wrong");
            findings.add(
                    "deltaLimit",
                    NoiseTheory.deltaLimit(ends.getMax() - ends.getMin(), density),
                    "the delta that Lemma 5.1 allows; it depends on the units");
        }
        if (loss.kind() == LossKind.COMBINED && !landscape.spec().logisticLink()) {
            double[] weights = landscape.evidence().weights();
            MatrixForm form = new MatrixForm(
                    objective,
                    values -> IntStream.range(0, values.length)
                            .mapToDouble(i -> weights == null ? values[i] : weights[i] * values[i])
                            .toArray(),
                    0);
            double gain = landscape.units().operator() * landscape.units().rootWeight();
            findings.add(
                    "combinedBoundAtLeast",
                    theory.combinedError(
                            landscape.toUser(objective.value(), 0) / noise.length,
                            loss.mix(),
                            noise.length,
                            form.range(rank, landscape.random()).low() * gain * gain / noise.length),
                    "Theorem S.1's bound on this fit's error");
        }
    }

    /** Without noise the loss's gradient is zero here, so the shift is its own leading part. */
    private double gradientShift() {
        boolean symmetric = objective.shape().semidefinite();
        ImplicitMatrix gradient = objective.operator().adjoint(objective.outputSlopes());
        gradient = symmetric ? gradient.plusTranspose() : gradient;
        Factor guess = Factor.random(gradient.cols(), rank, landscape.random());
        for (int step = 0; step < REFINEMENTS; step++) {
            guess = Svd.refine(gradient, guess, objective.machine().kernels()).right();
        }
        return objective.machine().norm(gradient.times(guess).values()) / (symmetric ? 2 : 1);
    }

    private double hessianShift(Objective noiseless) {
        // The squared loss's Hessian does not depend on the residuals.
        if (landscape.spec().kind() == LossKind.SQUARED && !landscape.spec().logisticLink()) {
            return 0;
        }
        UnaryOperator<double[]> difference = change -> {
            double[] product = objective.outputHessianProduct(change);
            objective.machine().axpy(-1, noiseless.outputHessianProduct(change), product);
            return product;
        };
        return new MatrixForm(objective, difference, 0)
                .range(rank, landscape.random())
                .size();
    }
}
