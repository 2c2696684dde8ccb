package org.rankfit.internal.solver;

import java.util.Arrays;
import java.util.Optional;
import org.rankfit.internal.objective.Objective;

/** The stopping rule of one solve, and its record of the steps so far. */
public final class Stopping {

    /** The rule looks back at three steps, and the steps to come may gain so many times what they did. */
    public static final double MARGIN = 10;

    /** A tolerance on the gradient stands for a gain, if no curvature is under this share of the strongest. */
    private static final double USUAL_FLATNESS = 1e-3;

    /** Gains are judged over this many steps, since a single step may be unlucky. */
    private static final int WINDOW = 3;

    /** After so many steps with no new low of the value or the gradient, only rounding is left. */
    private static final int PATIENCE = 10;

    /** A promised gain within so many times the value's resolution is no proof that a step exists. */
    private static final double RESOLUTION_MARGIN = 1e3;

    private final Budget budget;
    private final int maxSteps;
    private final double smallGain;
    private final double smallGradient;
    private final double[] recent = new double[WINDOW];
    private double lowestValue = Double.POSITIVE_INFINITY;
    private double lowestGradient = Double.POSITIVE_INFINITY;
    private int lastImproved;
    private int steps = -1;

    /** Converges when three steps gain less than {@code smallGain}, or the gradient's norm is {@code smallGradient}. */
    public Stopping(Budget budget, int maxSteps, double smallGain, double smallGradient) {
        this.budget = budget;
        this.maxSteps = maxSteps;
        this.smallGain = smallGain;
        this.smallGradient = smallGradient;
    }

    /**
     * Takes the value and gradient at the start, and then after each step. Returns the outcome, if the solve is over.
     */
    Optional<Outcome> check(double value, double gradientNorm) {
        if (++steps > 0) {
            budget.spend(value);
        }
        if (value < lowestValue || gradientNorm < lowestGradient) {
            lastImproved = steps;
        }
        lowestValue = Math.min(lowestValue, value);
        lowestGradient = Math.min(lowestGradient, gradientNorm);
        boolean levelled = smallGain > 0 && steps >= WINDOW && recent[steps % WINDOW] - value < smallGain;
        recent[steps % WINDOW] = value;
        if (levelled || gradientNorm <= smallGradient || steps - lastImproved >= PATIENCE) {
            return Optional.of(Outcome.CONVERGED);
        }
        return budget.end().or(() -> steps >= maxSteps ? Optional.of(Outcome.STEP_LIMIT) : Optional.empty());
    }

    /** Returns the rule for a side trip of so many steps, which only rounding ends sooner. */
    Stopping detour(int detourSteps) {
        return new Stopping(budget, detourSteps, 0, 0);
    }

    /** Returns a rule that asks for a share of this one's gain for a few steps, if this solve is to run to its end. */
    Optional<Stopping> finer(double share, int finerSteps, Objective objective) {
        return maxSteps == Integer.MAX_VALUE && smallGain > objective.resolution()
                ? Optional.of(new Stopping(budget, finerSteps, Math.max(share * smallGain, objective.resolution()), 0))
                : Optional.empty();
    }

    /** Forgets the steps so far, after a solver has found a way on from where it had converged. */
    void resume() {
        Arrays.fill(recent, Double.POSITIVE_INFINITY);
        lowestValue = Double.POSITIVE_INFINITY;
    }

    /** Returns whether a gain is too small to be worth another step. */
    boolean isSmall(double gain) {
        return gain < smallGain;
    }

    /** Returns a gain that is too small to matter, or to tell from rounding. */
    double negligibleGain(Objective objective) {
        return Math.max(smallGain, RESOLUTION_MARGIN * objective.resolution());
    }

    /** Returns whether the solve is to run to its end, and its fit is more than a candidate. */
    boolean isLast() {
        return maxSteps == Integer.MAX_VALUE && !budget.acceptsRoughFit();
    }

    /** Returns the most that a solve which has met this rule should leave to be gained. */
    double gainLeftAtEnd(Objective objective) {
        double flattest = USUAL_FLATNESS * DampedSystem.curvature(objective, objective.weights());
        double tolerated = flattest > 0 ? smallGradient * smallGradient / (2 * flattest) : 0;
        return Math.max(Math.max(MARGIN * smallGain, tolerated), negligibleGain(objective));
    }

    /** Judges a point from which no step was found, by the gain that the solver's model promised. */
    Outcome stuck(Objective objective, double promisedGain) {
        return promisedGain <= negligibleGain(objective) ? Outcome.CONVERGED : Outcome.STALLED;
    }
}
