package org.rankfit.internal.diagnose;

import java.util.Arrays;
import java.util.function.Consumer;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Lanczos;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.objective.Objective;
import org.rankfit.spi.Kernels;

/**
 * Whether a stationary point is proved to be the global minimum, and a sentence on why or why not.
 *
 * <p>One proof is that an objective which cannot be negative is zero. The other is convex. With one ridge ρ, the
 * objective is at least f(M) + ρ‖M‖*, with equality for balanced factors. For a convex f, a stationary point minimises
 * that over matrices of every rank if G = ∇f(M) has spectral norm at most ρ off the factors' span.
 */
record Certificate(boolean holds, String reason) {

    /** A component below this share of the largest spans nothing. */
    private static final double DEAD = 1e-8;

    static Certificate of(Landscape landscape, Gains gains) {
        Objective objective = landscape.objective();
        LossKind kind = landscape.spec().kind();
        if (kind != LossKind.ADAPTIVE && kind != LossKind.CUSTOM && isZero(objective, gains)) {
            return new Certificate(true, "The objective cannot be negative, and is zero to rounding.");
        }
        if (!kind.isConvex() || landscape.spec().logisticLink()) {
            return refused("the loss is not known to be convex");
        }
        if (Arrays.stream(objective.ridge()).distinct().count() > 1) {
            return refused("the ridge differs between components; a fit with one ridge may have one");
        }
        if (!gains.resolved()) {
            return refused("the problem is too ill-conditioned to be sure that no step gains");
        }
        return convex(landscape, gains);
    }

    private static boolean isZero(Objective objective, Gains gains) {
        double value = objective.value();
        if (value > gains.rounding()) {
            return false;
        }
        // A narrow loss is stiff, which makes its rounding large beside all that it can ever be.
        double[] point = objective.point().clone();
        objective.moveTo(new double[point.length]);
        double atZero = objective.value();
        objective.moveTo(point);
        return value <= Gains.ROUNDING_SHARE * atZero;
    }

    private static Certificate convex(Landscape landscape, Gains gains) {
        Objective objective = landscape.objective();
        Shape shape = objective.shape();
        Svd matrix = Svd.ofProduct(
                shape.left(objective.point()),
                shape.right(objective.point()),
                objective.machine().kernels());
        if (balancingGain(objective) > gains.negligible()) {
            return refused("balancing the factors would lower the objective");
        }
        int alive = Sizes.countAbove(matrix.values(), DEAD * matrix.values()[0]);
        Pull offSpan = Pull.strongest(landscape, matrix, alive);
        String norm = Figures.of(landscape.toUser(offSpan.strength, 2));
        String ridge = Figures.of(landscape.criterion().ridge()[0]);
        // By convexity a matrix M* gains at most the excess times ‖M*‖*, and ρ‖M*‖* is at most the objective. The gain
        // along the strongest pull is no such bound: a weaker pull may meet far less curvature.
        double excess = offSpan.strength - objective.ridge()[0];
        boolean spansAll = alive == Math.min(shape.rows(), shape.cols());
        if (!spansAll && excess * objective.value() > objective.ridge()[0] * gains.negligible()) {
            return refused("off the factors' span the loss's gradient has norm " + norm + ", above the ridge of "
                    + ridge + ", so a higher rank may do better");
        }
        // A component too weak to show in the gradient may still hide a pull, by putting it in the span.
        if (Pull.strongest(landscape, matrix, 0).gain > gains.negligible()) {
            return refused("a weak component could still grow");
        }
        return new Certificate(
                true,
                "The loss is convex, and off the factors' span its gradient has norm " + norm + ", within the ridge of "
                        + ridge + ". So no matrix of any rank does better.");
    }

    private static double balancingGain(Objective objective) {
        double[] point = objective.point().clone();
        double value = objective.value();
        objective.balance();
        double gain = value - objective.value();
        objective.moveTo(point);
        return gain;
    }

    private static Certificate refused(String cause) {
        return new Certificate(false, "There is no proof that it is the global one: " + cause + ".");
    }

    /**
     * The best rank-one term to add to M.
     *
     * @param strength the spectral norm of G; for M = X Xᵀ, minus the lowest eigenvalue of G + Gᵀ
     * @param gain what the term would gain, net of the ridge
     */
    private record Pull(double strength, double gain) {

        /** Looks off the span of so many leading singular vectors. A vector z = (a, b) stands for the term a bᵀ. */
        static Pull strongest(Landscape landscape, Svd matrix, int spanned) {
            Objective objective = landscape.objective();
            Machine machine = objective.machine();
            Kernels kernels = machine.kernels();
            Shape one = objective.shape().withRank(1);
            Consumer<double[]> project = vector -> {
                if (spanned > 0) {
                    removeSpan(one.left(vector), matrix.left().withRank(spanned), kernels);
                    removeSpan(one.right(vector), matrix.right().withRank(spanned), kernels);
                }
            };
            ImplicitMatrix slope = slope(objective);
            Lanczos.Lowest lowest = Spectrum.lowest(
                    (direction, out) -> {
                        double[] in = direction.clone();
                        project.accept(in);
                        slope.addProduct(one.right(in), one.left(out));
                        slope.addTransposeProduct(one.left(in), one.right(out));
                        project.accept(out);
                    },
                    Factor.random(one.size(), 1, landscape.random()).values(),
                    machine);
            double strength = Math.max(lowest.error() - lowest.value(), 0);
            double excess = (strength - objective.ridge()[0]) / 2;
            if (excess <= 0 || spanned == Math.min(one.rows(), one.cols())) {
                return new Pull(strength, 0);
            }
            double curvature =
                    MatrixForm.ofLoss(objective).value(one.left(lowest.vector()), one.right(lowest.vector()));
            return new Pull(strength, curvature > 0 ? excess * excess / (2 * curvature) : Double.POSITIVE_INFINITY);
        }

        /** Returns G, which holds η·M beside the loss's own gradient. */
        private static ImplicitMatrix slope(Objective objective) {
            return MatrixForm.plusProduct(
                    objective.operator().adjoint(objective.outputSlopes().clone()),
                    objective.penalty().matrixRidge(),
                    objective.shape().left(objective.point()),
                    objective.shape().right(objective.point()),
                    objective.machine().kernels());
        }

        private static void removeSpan(Factor vector, Factor basis, Kernels kernels) {
            vector.add(-1, basis.times(basis.transposeTimes(vector, kernels), kernels), kernels);
        }
    }
}
