package org.rankfit.internal.estimate;

import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.CauchyLoss;
import org.rankfit.internal.loss.HuberLoss;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.loss.SmoothedL1Loss;
import org.rankfit.internal.loss.SquaredLoss;
import org.rankfit.internal.loss.UsersLoss;
import org.rankfit.internal.operator.Design;

/** Takes a fit of known rank from its start to the minimum of the loss that was asked for. */
final class Recipe {

    /** Huber's width for 95% efficiency under Gaussian noise, in noise scales. */
    private static final double HUBER_WIDTH = 1.345;

    /** A narrow Cauchy loss sheds one-sided outliers, which a Huber loss never does. */
    private static final double PILOT_WIDTH = 1.5;

    /** A doubled ridge keeps the narrow loss from fitting a few measurements exactly. */
    private static final double PILOT_RIDGE = 2;

    private static final double CAUCHY_WIDTH = 2;
    private static final double L1_WIDTH = 0.1;

    /** Below this noise scale the fit is exact, and there is no noise whose shape could be learned. */
    private static final double EXACT = 1e-9;

    /** The solver needs few digits of the kernel sums, unless it is asked for a gradient near zero. */
    private static final double SOLVER_ACCURACY = 1e-5;

    private static final double FULL_ACCURACY = 1e-12;

    private final Descent descent;
    private final Machine machine;
    private final Settings settings;
    private final Units units;
    private final Design design;

    /** The loss that was minimised last, with its noise scale and bandwidth in the fit's units. */
    record Tuned(LossKind kind, double noiseScale, OptionalDouble bandwidth) {}

    Recipe(Descent descent, Settings settings, Units units, Design design) {
        this.descent = descent;
        this.settings = settings;
        this.units = units;
        this.design = design;
        machine = descent.objective().machine();
    }

    Tuned run(LossKind kind) {
        descent.budget().enter(kind.label() + " loss");
        return switch (kind) {
            case SQUARED -> withoutWidth(kind, new SquaredLoss(machine));
            case CUSTOM ->
                withoutWidth(
                        kind,
                        new UsersLoss(
                                Objects.requireNonNull(settings.loss().function()), design::userIndex, units.value()));
            case HUBER -> withWidth(kind, scale -> new HuberLoss(machine, HUBER_WIDTH * scale));
            case L1 -> withWidth(kind, scale -> new SmoothedL1Loss(machine, L1_WIDTH * scale));
            case CAUCHY -> new Tuned(kind, cauchy(ridge(kind, PILOT_RIDGE), ridge(kind, 1)), OptionalDouble.empty());
            case AUTO, ADAPTIVE, KERNEL -> kernel(kind);
        };
    }

    private Tuned withoutWidth(LossKind kind, LossTerm loss) {
        Rounds.Phase phase = new Rounds.Phase(scale -> loss, ridge(kind, 1));
        DoubleSupplier size = kind == LossKind.SQUARED ? descent::residualRms : descent::residualScale;
        new Rounds(descent, size.getAsDouble(), size).run(phase, phase);
        return new Tuned(kind, descent.noiseScale(), OptionalDouble.empty());
    }

    /** The width follows the residuals as they stand: left-out ones feed a convex loss's breakdown under many outliers. */
    private Tuned withWidth(LossKind kind, DoubleFunction<LossTerm> loss) {
        Rounds.Phase phase = new Rounds.Phase(loss, ridge(kind, 1));
        new Rounds(descent, descent.residualScale(), descent::residualScale).run(phase, phase);
        return new Tuned(kind, descent.noiseScale(), OptionalDouble.empty());
    }

    private double cauchy(Descent.RidgeRule roundsRidge, Descent.RidgeRule lastRidge) {
        return new Rounds(descent, descent.residualScale(), descent::noiseScale)
                .run(
                        new Rounds.Phase(scale -> new CauchyLoss(machine, PILOT_WIDTH * scale), roundsRidge),
                        new Rounds.Phase(scale -> new CauchyLoss(machine, CAUCHY_WIDTH * scale), lastRidge));
    }

    /** A kernel loss needs residuals that are mostly noise, so a Cauchy fit goes first as its pilot. */
    private Tuned kernel(LossKind kind) {
        descent.budget().enter("pilot");
        double scale = cauchy(pilotRidge(kind, PILOT_RIDGE), pilotRidge(kind, 1));
        descent.budget().enter(kind.label() + " loss");
        double accuracy = settings.tolerance().isPresent() ? FULL_ACCURACY : SOLVER_ACCURACY;
        KernelStage stage = new KernelStage(descent, ridge(kind, 1), scale, kind != LossKind.KERNEL, accuracy);
        OptionalDouble asked = settings.loss().bandwidth();
        if (asked.isEmpty()) {
            OptionalDouble chosen = scale > EXACT ? stage.narrow() : OptionalDouble.empty();
            if (chosen.isPresent()) {
                return new Tuned(kind, scale, chosen);
            }
        }
        // With no estimate of the error, a bandwidth as wide as the pilot's loss leaves its fit much as it is.
        double bandwidth = asked.isPresent() ? scaledBandwidth(asked.getAsDouble()) : CAUCHY_WIDTH * scale;
        stage.solveAt(bandwidth);
        return new Tuned(kind, scale, OptionalDouble.of(bandwidth));
    }

    private double scaledBandwidth(double bandwidth) {
        double scaled = bandwidth / units.value();
        if (scaled > Units.LARGEST_VALUE || scaled < 1 / Units.LARGEST_VALUE) {
            throw new IllegalArgumentException("a bandwidth of " + bandwidth
                    + " is out of all proportion to values near " + Figures.of(units.value()));
        }
        return scaled;
    }

    /** A kernel loss has a temperature near 1, so a ridge that the user gave it weighs T times as much in the pilot. */
    private Descent.RidgeRule pilotRidge(LossKind kind, double boost) {
        double asked = units.scaledRidge(settings.ridge().orElse(0), kind);
        return temperature -> {
            IntToDoubleFunction fromNoise = descent.noiseRidge(boost).at(temperature);
            return component -> Math.max(fromNoise.applyAsDouble(component), asked * temperature);
        };
    }

    /** The user's ridge if there is one, and otherwise the noise's. */
    private Descent.RidgeRule ridge(LossKind kind, double boost) {
        if (settings.ridge().isEmpty()) {
            return descent.noiseRidge(boost);
        }
        double ridge = units.scaledRidge(settings.ridge().getAsDouble(), kind);
        return temperature -> component -> ridge;
    }
}
