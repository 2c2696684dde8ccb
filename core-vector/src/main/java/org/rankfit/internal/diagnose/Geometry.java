package org.rankfit.internal.diagnose;

import java.util.Arrays;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Cells;

/**
 * The conditions under which Zhu, Li, Tang and Wakin prove that there are no spurious minima. A search can refute them,
 * and never confirm them.
 */
final class Geometry {

    /** The conditions are on matrices of so many times the fit's rank. */
    private static final int RANK_MULTIPLE = 4;

    /** Theorem 3 and Corollary 2: the most that β/α may be. */
    private static final double RATIO_LIMIT = 1.5;

    /** Theorem 3: the balance μ may be at most α over this. */
    private static final double CONVEXITY_PER_BALANCE = 16;

    /** Equation 8, at the true rank: a saddle's curvature over α·σ, for the truth's least singular value σ. */
    private static final double AT_TRUE_RANK = -0.08;

    /** Equation 8, above the true rank: the same over α·min(s², 2σ), for the least of the saddle's own factors, s. */
    private static final double ABOVE_TRUE_RANK = -0.05;

    /** Equation 8, where the factors are zero: the same over α·σ. */
    private static final double AT_ZERO = -0.1;

    /** Corollary 1: the most that δ may be. */
    private static final double RIP_LIMIT = 0.2;

    /** Corollary 3: the most that a logit may be. */
    private static final double LOGIT_LIMIT = 1.3;

    private final Landscape landscape;
    private final Objective objective;
    private final Findings findings;
    private final int rank;

    private Geometry(Landscape landscape, Findings findings) {
        this.landscape = landscape;
        this.findings = findings;
        objective = landscape.objective();
        rank = RANK_MULTIPLE * objective.shape().rank();
    }

    /** Takes the singular values that are not zero, largest first. */
    static void describe(Landscape landscape, double[] singularValues, Findings findings) {
        Geometry geometry = new Geometry(landscape, findings);
        double delta = geometry.isometry();
        geometry.theorem(singularValues);
        geometry.corollary(delta);
    }

    private double isometry() {
        double delta =
                MatrixForm.ofOperator(objective).range(rank, landscape.random()).isometryConstant();
        findings.add("ripAtLeast", delta, "the operator's RIP constant at rank " + rank + ", at its best scale");
        return delta;
    }

    private void theorem(double[] singularValues) {
        MatrixForm.Range range = MatrixForm.ofLoss(objective).range(rank, landscape.random());
        double convexity = landscape.toUser(range.low(), 4);
        findings.add("convexityAtMost", convexity, "alpha, the loss's least curvature on matrices of rank " + rank);
        findings.add("smoothnessAtLeast", landscape.toUser(range.high(), 4), "beta, its greatest");
        double ratio = range.high() / range.low();
        if (range.low() <= 0) {
            findings.say("Zhu et al.'s Theorem 3 does not apply: the loss is flat or concave along some matrix of rank "
                    + rank + " or less, such as one that is zero outside a gap.");
        } else if (ratio > RATIO_LIMIT) {
            findings.say("Zhu et al.'s Theorem 3 does not apply: it needs beta/alpha <= 1.5, and that is at least "
                    + Figures.of(ratio) + ".");
        } else {
            findings.say("Zhu et al.'s Theorem 3 is not refuted: it needs beta/alpha <= 1.5, and " + Figures.of(ratio)
                    + " was found. It also needs exact data, no ridge, and a balance term.");
            findings.add("balanceLimitAtMost", convexity / CONVEXITY_PER_BALANCE, "the balance that Theorem 3 allows");
            if (singularValues.length > 0) {
                saddles(convexity, singularValues);
            }
        }
    }

    /** The three cases of equation 8, with this matrix for the truth. */
    private void saddles(double convexity, double[] singularValues) {
        double smallest = singularValues[singularValues.length - 1];
        if (singularValues.length == objective.shape().rank()) {
            findings.add(
                    "saddleCurvature",
                    AT_TRUE_RANK * convexity * smallest,
                    "what Theorem 3 promises at every saddle, if this matrix is the truth");
        } else {
            findings.add(
                    "saddleCurvature",
                    ABOVE_TRUE_RANK * convexity * 2 * smallest,
                    "what Theorem 3 promises at a saddle with no component weaker than the truth's, if this matrix is it");
        }
        findings.add("originCurvature", AT_ZERO * convexity * smallest, "what it promises at factors of zero");
    }

    private void corollary(double delta) {
        Cells cells = objective.operator().cells().orElse(null);
        boolean complete =
                cells != null && !MatrixForm.hasGap(cells, objective.shape().semidefinite());
        LossKind kind = landscape.spec().kind();
        boolean squares = kind == LossKind.SQUARED && !landscape.spec().logisticLink();
        double[] weights = landscape.evidence().weights();
        if (squares && cells == null && weights == null) {
            say(
                    1,
                    delta <= RIP_LIMIT ? "is not refuted" : "fails",
                    "a RIP constant of at most 0.2",
                    "at least ",
                    delta);
        } else if (squares && complete && weights != null) {
            double ratio = Sizes.max(weights) / Arrays.stream(weights).min().orElseThrow();
            say(2, ratio <= RATIO_LIMIT ? "holds" : "fails", "weights within a factor of 1.5", "", ratio);
        } else if (kind == LossKind.LOGISTIC && complete && weights == null) {
            double largest =
                    Sizes.max(objective.residuals()) * landscape.units().value();
            say(3, largest <= LOGIT_LIMIT ? "holds here" : "fails", "logits no larger than 1.3", "", largest);
        }
    }

    private void say(int corollary, String outcome, String condition, String side, double value) {
        findings.say("The condition of their Corollary " + corollary + " " + outcome + ": it needs " + condition
                + ", and here that is " + side + Figures.of(value) + ".");
    }
}
