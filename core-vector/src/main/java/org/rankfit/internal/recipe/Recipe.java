package org.rankfit.internal.recipe;

import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Tuned;

/** Takes a model of known rank from its start to the minimum of the loss that the settings name. */
public final class Recipe {

    /** A Cauchy loss of 1.5 noise scales, narrower than the last, sheds one-sided outliers. Huber's never does. */
    private static final double PILOT_NARROWING = 1.5 / Losses.CAUCHY_WIDTH;

    /** A doubled ridge keeps the narrow loss from fitting a few measurements exactly. */
    private static final double PILOT_RIDGE = 2;

    /**
     * The exponential loss wastes a third of Gaussian data as its bandwidth nears zero, and almost none at this one.
     */
    private static final double EXPONENTIAL_BANDWIDTH = 4;

    private final Descent descent;
    private final Settings settings;
    private final Units units;
    private final LossKind kind;

    public Recipe(Descent descent) {
        this.descent = descent;
        settings = descent.context().settings();
        units = descent.context().units();
        kind = settings.loss().kind();
    }

    /** Fits from a start. If the settings leave nothing to choose, that is one solve, from the start as it is. */
    public void run(double[] start) {
        run(start, start);
    }

    /** Goes on from a point that was reached from a start. A tolerance refers to the gradient at the start. */
    void run(double[] start, double[] reached) {
        if (kind == LossKind.SQUARED) {
            descent.objective().moveForGradient(reached);
        } else {
            descent.objective().moveTo(reached);
        }
        descent.context().budget().enter(kind.label() + " loss");
        if (kind.isFixed()
                && settings.ridge().isPresent()
                && settings.tolerance().isPresent()) {
            descent.aim(Tuned.of(kind, descent.residualRms()), ridge(1));
        } else {
            tune();
        }
        settings.tolerance().ifPresent(tolerance -> descent.polish(start, tolerance));
    }

    /** Goes on from where a run ended, under the same loss with other widths. */
    public void finish(Tuned loss) {
        descent.solve(loss, ridge(1), Descent.Effort.FULL);
    }

    private void tune() {
        switch (kind) {
            case SQUARED, LOGISTIC, PROBIT, POISSON -> inRounds(scale -> Tuned.of(kind, scale), descent::residualRms);
            case COVARIANCE ->
                inRounds(
                        scale -> Tuned.of(kind, scale)
                                .withBandwidth(askedBandwidth().orElse(2 * scale)),
                        descent::residualRms);
            case CAUCHY -> cauchy(ridge(PILOT_RIDGE), ridge(1));
            case AUTO, ADAPTIVE, KERNEL, COMBINED, EXPONENTIAL -> afterPilot();
            // Left-out residuals would feed a convex loss's breakdown under many outliers, so the rest use the plain
            // ones.
            default -> inRounds(scale -> Tuned.of(kind, scale), descent::residualScale);
        }
    }

    private void inRounds(DoubleFunction<Tuned> loss, DoubleSupplier size) {
        Rounds.Phase phase = new Rounds.Phase(loss, ridge(1));
        new Rounds(descent, size.getAsDouble(), size).run(phase, phase);
    }

    private void cauchy(Descent.RidgeRule roundsRidge, Descent.RidgeRule lastRidge) {
        new Rounds(descent, descent.residualScale(), descent::noiseScale)
                .run(
                        new Rounds.Phase(scale -> Tuned.of(LossKind.CAUCHY, PILOT_NARROWING * scale), roundsRidge),
                        new Rounds.Phase(scale -> Tuned.of(LossKind.CAUCHY, scale), lastRidge));
    }

    /** A kernel loss needs residuals that are mostly noise, so a Cauchy fit goes first as its pilot. */
    private void afterPilot() {
        descent.context().budget().enter("pilot");
        cauchy(pilotRidge(PILOT_RIDGE), pilotRidge(1));
        descent.context().budget().enter(kind.label() + " loss");
        Tuned loss = Tuned.of(kind, descent.loss().scale());
        if (askedBandwidth().isPresent() || kind == LossKind.EXPONENTIAL) {
            loss = loss.withBandwidth(askedBandwidth().orElse(EXPONENTIAL_BANDWIDTH * loss.scale()));
        } else {
            KernelStage.narrow(descent, loss, ridge(1));
            if (kind != LossKind.COMBINED) {
                return;
            }
            loss = descent.loss();
        }
        descent.solve(loss.withMix(settings.loss().mix().orElse(0)), ridge(1), Descent.Effort.FULL);
    }

    private OptionalDouble askedBandwidth() {
        if (settings.loss().bandwidth().isEmpty()) {
            return OptionalDouble.empty();
        }
        double asked = settings.loss().bandwidth().getAsDouble();
        double scaled = asked / units.residual();
        if (scaled > Units.LARGEST_VALUE || scaled < 1 / Units.LARGEST_VALUE) {
            throw new IllegalArgumentException("a bandwidth of " + asked + " is out of all proportion to values near "
                    + Figures.of(units.residual()));
        }
        return OptionalDouble.of(scaled);
    }

    /** A kernel loss has a temperature near 1, so a ridge that the user gave it weighs T times as much in the pilot. */
    private Descent.RidgeRule pilotRidge(double boost) {
        double asked = units.fromUser(settings.ridge().orElse(0), kind, 2);
        return temperature -> {
            IntToDoubleFunction fromNoise = descent.noiseRidge(boost).at(temperature);
            return component -> Math.max(fromNoise.applyAsDouble(component), asked * temperature);
        };
    }

    /** Returns the user's ridge if there is one, and otherwise the noise's. */
    Descent.RidgeRule ridge(double boost) {
        if (settings.ridge().isEmpty()) {
            return descent.noiseRidge(boost);
        }
        double ridge = units.fromUser(settings.ridge().getAsDouble(), kind, 2);
        return temperature -> component -> ridge;
    }
}
