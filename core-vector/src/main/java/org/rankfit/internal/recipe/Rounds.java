package org.rankfit.internal.recipe;

import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.objective.Objective;

/**
 * Fits a loss whose width, ridge and stopping rule follow the residuals' size. At the start that size is far too large,
 * so it solves in short rounds until the size settles, and only then to the end.
 */
final class Rounds {

    /** The size has settled when a round changes it by less than this share. */
    private static final double SETTLED = 0.02;

    /** A full solve that shrinks the size to less than this share had only been on a plateau, and starts over. */
    private static final double PLATEAU = 0.8;

    /** A size that still wanders after so many rounds is taken as it is. */
    private static final int MAX_ROUNDS = 200;

    /** Rescued rows may free columns that were caught with them, and so on, but not for long. */
    private static final int MAX_RESCUES = 8;

    /** Where the size falls to this share and goes on falling, caught rows would slow the rest, so they do not wait. */
    private static final double FAR_FALL = 1e-2;

    /** A component whose squares are below this share of the first one's has died. */
    private static final double DEAD = 1e-3;

    private final Descent descent;
    private final DoubleSupplier size;
    private double scale;

    /** One phase's loss at a given size, and its ridge. */
    record Phase(DoubleFunction<Tuned> loss, Descent.RidgeRule ridge) {}

    Rounds(Descent descent, double firstScale, DoubleSupplier size) {
        this.descent = descent;
        this.size = size;
        scale = firstScale;
    }

    void run(Phase rounds, Phase last) {
        int rescues = 0;
        while (true) {
            settle(rounds);
            if (rescues++ < MAX_RESCUES && rescue()) {
                continue;
            }

            descent.solve(last.loss.apply(scale), last.ridge, Descent.Effort.FULL);
            if (descent.outcome().endsFit()) {
                return;
            }
            double reached = size.getAsDouble();
            if (reached <= PLATEAU * scale) {
                scale = reached;
            } else if (!regrow(rounds, last)) {
                return;
            }
        }
    }

    /**
     * While the residuals are still mostly signal, the noise's ridge can kill a component that the data need. This
     * seeds dead components again from the residuals, and returns whether that shrank them clearly.
     */
    private boolean regrow(Phase rounds, Phase last) {
        Objective objective = descent.objective();
        Shape shape = objective.shape();
        double[] squares = shape.stacked(objective.point()).columnSquares();
        int alive = Sizes.countAbove(squares, DEAD * squares[0]);
        if (alive == shape.rank()
                || scale < KernelStage.EXACT
                || descent.context().settings().ridge().isPresent()) {
            return false;
        }
        double[] point = objective.point().clone();
        double before = scale;
        objective.moveTo(Starts.grown(
                descent,
                shape.stacked(point).withRank(alive).withRank(shape.rank()).values(),
                alive));
        settle(rounds);
        if (scale <= PLATEAU * before) {
            return true;
        }
        scale = before;
        objective.moveTo(point);
        descent.solve(last.loss.apply(scale), last.ridge, Descent.Effort.FULL);
        return false;
    }

    private boolean rescue() {
        return descent.loss().kind().isRobust() && !descent.outcome().endsFit() && RowRescue.run(descent, scale);
    }

    private void settle(Phase phase) {
        Descent.Effort effort = switch (descent.context().settings().solver()) {
            case GRADIENT, PERTURBED_GRADIENT -> Descent.Effort.GRADIENT_ROUND;
            default -> Descent.Effort.ROUND;
        };
        double lastRescue = scale;
        for (int round = 0; round < MAX_ROUNDS && !descent.outcome().endsFit(); round++) {
            descent.solve(phase.loss.apply(scale), phase.ridge, effort);
            double before = scale;
            scale = size.getAsDouble();
            if (Math.abs(scale / before - 1) < SETTLED) {
                return;
            }
            if (scale < FAR_FALL * lastRescue) {
                lastRescue = scale;
                rescue();
            }
        }
    }
}
