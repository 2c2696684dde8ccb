package org.rankfit.internal.recipe;

import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.objective.Objective;

/**
 * Leads a start into the basin of a good minimum. It pretends that the noise has a variance T, which falls slowly from
 * that of the measurements themselves, and takes two steps at each T under the ridge that such noise calls for. That
 * ridge holds a component near zero until it stands out of the residuals, so the rank grows by itself, strongest first,
 * and it keeps thinly sampled rows from running away. It is the factored form of reweighting for Σ log σ, as in
 * MatrixIRLS (Kümmerle and Mayrink Verdun, 2021).
 */
final class Annealing {
    /** Cooling by halves often freezes rows with few cells in a wrong fit. */
    private static final double COOLING = 0.8;

    /** T drops at once to so many times the squared residual, where that is lower: nothing happens above it. */
    private static final double HIGHEST_PER_RESIDUAL = 30;

    /** Residuals that stay this far above T, in the square, are real noise. */
    private static final double NOISE_PER_TEMPERATURE = 4;

    /** The share of the first T at which the data count as exact. */
    private static final double COLDEST = 1e-20;

    /** With one step at each T, a quarter of the problems at m = 1.6p freeze a few rows in a wrong fit. */
    private static final Descent.Effort EFFORT = new Descent.Effort(2, 0);

    private Annealing() {}

    /** Behind a link, residuals have no variance to pretend. A start that the user brings would be forgotten. */
    static boolean serves(Settings settings) {
        return settings.loss().link() == Link.IDENTITY
                && settings.start().filter(start -> start.rank().isPresent()).isEmpty();
    }

    /**
     * Returns the point reached. Any loss but the squared one may be meant for outliers, so Cauchy's stands in for it.
     */
    static double[] from(Descent descent, double[] start) {
        Objective objective = descent.objective();
        boolean squared = descent.context().settings().loss().kind() == LossKind.SQUARED;

        descent.context().budget().enter("annealing");
        objective.moveTo(new double[start.length]);
        double temperature = square(squared ? descent.residualRms() : descent.residualScale());
        double coldest = COLDEST * temperature;
        objective.moveTo(start);
        while (temperature > coldest && !descent.outcome().endsFit()) {
            Tuned loss = Tuned.of(squared ? LossKind.SQUARED : LossKind.CAUCHY, Math.sqrt(temperature));
            descent.solve(loss, ridge(descent, temperature), EFFORT);
            // A narrow loss can fit half the measurements exactly, which only left-out residuals show up.
            double residual = square(squared ? descent.residualRms() : descent.noiseScale());
            if (residual > NOISE_PER_TEMPERATURE * temperature) {
                break;
            }
            temperature = Math.min(COOLING * temperature, HIGHEST_PER_RESIDUAL * residual);
        }
        return objective.point().clone();
    }

    /**
     * A component whose entries have the mean square v gets T/v. One that is zero gets half the largest singular value
     * that such noise would give the gradient, so it grows as soon as the residuals hold that much.
     */
    private static Descent.RidgeRule ridge(Descent descent, double temperature) {
        Objective objective = descent.objective();
        Shape shape = objective.shape();
        Evidence evidence = descent.evidence();
        double weight = IntStream.range(0, evidence.size())
                .mapToDouble(evidence::weight)
                .sum();
        double strongest = Math.sqrt(temperature * weight)
                * objective.operator().gain()
                * (Math.sqrt(shape.rows()) + Math.sqrt(shape.cols()))
                / 2;
        return measured -> {
            double[] squares = shape.stacked(objective.point()).columnSquares();
            return c -> 1 / (squares[c] / shape.stackedRows() / temperature + 1 / strongest);
        };
    }

    private static double square(double x) {
        return x * x;
    }
}
