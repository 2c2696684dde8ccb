package org.rankfit.internal.estimate;

import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import org.rankfit.internal.loss.LossTerm;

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

    private final Descent descent;
    private final DoubleSupplier size;
    private double scale;

    /** One phase's loss at a given size, and its ridge. */
    record Phase(DoubleFunction<LossTerm> loss, Descent.RidgeRule ridge) {}

    Rounds(Descent descent, double firstScale, DoubleSupplier size) {
        this.descent = descent;
        this.size = size;
        scale = firstScale;
    }

    /** Returns the size for which the last loss was made. */
    double run(Phase rounds, Phase last) {
        while (true) {
            settle(rounds);
            descent.solve(last.loss.apply(scale), last.ridge, Descent.Effort.FULL);
            double reached = size.getAsDouble();
            if (descent.outcome().endsFit() || reached > PLATEAU * scale) {
                return scale;
            }
            scale = reached;
        }
    }

    private void settle(Phase phase) {
        for (int round = 0; round < MAX_ROUNDS && !descent.outcome().endsFit(); round++) {
            descent.solve(phase.loss.apply(scale), phase.ridge, Descent.Effort.ROUND);
            double before = scale;
            scale = size.getAsDouble();
            if (Math.abs(scale / before - 1) < SETTLED) {
                return;
            }
        }
    }
}
