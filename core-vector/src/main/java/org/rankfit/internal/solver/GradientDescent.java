package org.rankfit.internal.solver;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.Objective;

/** Steps straight down the gradient, by a fixed length or by a line search. */
public final class GradientDescent extends Minimizer {

    /** A line search starts from so many times the last length, so that lengths can grow again. */
    private static final double GROWTH = 2;

    /** A fixed step has diverged when it moves the factors, which are near 1, by this much. */
    private static final double RUNAWAY = 1e20;

    /** Or when so many steps in a row end above the lowest value so far. */
    private static final int MAX_STEPS_ABOVE = 9;

    /** A solve that ended too soon goes on for so many steps, before it is judged again. */
    private static final int FURTHER_STEPS = 200;

    private final OptionalDouble fixedStep;

    public GradientDescent(OptionalDouble fixedStep) {
        this.fixedStep = fixedStep;
    }

    @Override
    Outcome descend(Objective objective, Stopping stopping) {
        return fixedStep.isPresent()
                ? withFixedStep(objective, stopping, fixedStep.getAsDouble())
                : withLineSearch(objective, stopping);
    }

    /** This solver is for checking theory, so it takes no step of another kind. */
    @Override
    void advance(Objective objective, Stopping stopping, double negligible) {
        descend(objective, stopping.detour(FURTHER_STEPS));
    }

    private static Outcome withLineSearch(Objective objective, Stopping stopping) {
        Machine machine = objective.machine();
        LineSearch lineSearch = new LineSearch(objective);
        double[] gradient = new double[objective.shape().size()];
        double[] direction = new double[gradient.length];
        objective.gradient(gradient);
        double length = firstLength(objective, gradient);
        while (true) {
            double value = objective.value();
            double squares = machine.dot(gradient, gradient);
            Optional<Outcome> outcome = stopping.check(value, Math.sqrt(squares));
            if (outcome.isPresent()) {
                return outcome.get();
            }
            Arrays.setAll(direction, i -> -gradient[i]);
            double taken = lineSearch.search(value, -squares, direction, length, gradient);
            if (taken == 0) {
                return stopping.stuck(objective, length * squares);
            }
            length = GROWTH * taken;
        }
    }

    /** The length that would be exact if the curvature along the gradient were constant and positive. */
    private static double firstLength(Objective objective, double[] gradient) {
        double[] product = new double[gradient.length];
        objective.hessianProduct(gradient, product);
        double curvature = Math.abs(objective.machine().dot(gradient, product));
        return curvature > 0 ? objective.machine().dot(gradient, gradient) / curvature : 1;
    }

    private static Outcome withFixedStep(Objective objective, Stopping stopping, double step) {
        double[] gradient = new double[objective.shape().size()];
        double[] best = objective.point().clone();
        double lowest = objective.value();
        for (int stepsAbove = 0; stepsAbove < MAX_STEPS_ABOVE; ) {
            objective.gradient(gradient);
            Optional<Outcome> outcome =
                    stopping.check(objective.value(), objective.machine().norm(gradient));
            // Steps that gain nothing because they climb have not converged.
            if (outcome.isPresent() && (stepsAbove == 0 || outcome.get().endsFit())) {
                return outcome.get();
            }
            if (!(step * Sizes.max(gradient) < RUNAWAY)) {
                break;
            }
            double[] next = objective.point().clone();
            objective.machine().axpy(-step, gradient, next);
            objective.moveTo(next);
            if (!Double.isFinite(objective.value())) {
                break;
            }
            stepsAbove = objective.value() <= lowest + objective.resolution() ? 0 : stepsAbove + 1;
            if (stepsAbove == 0) {
                best = next;
                lowest = Math.min(lowest, objective.value());
            }
        }
        objective.moveTo(best);
        return Outcome.DIVERGED;
    }
}
