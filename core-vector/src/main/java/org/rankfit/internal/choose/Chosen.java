package org.rankfit.internal.choose;

import java.util.List;
import java.util.Optional;
import org.rankfit.internal.model.Attempt;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.recipe.Minimum;

/**
 * A model of all the measurements, and how it was chosen.
 *
 * @param heldOut how many measurements judged the candidates
 * @param uncertainty that of the winner, whose own widths its held-out errors calibrate; nothing if it saw only a part
 * @param isBlind whether one constant would have predicted the held-out measurements as well
 */
public record Chosen(
        Minimum fitted,
        Basis basis,
        int heldOut,
        List<Attempt> trials,
        Optional<Uncertainty> uncertainty,
        boolean isBlind) {

    /** What the choice rests on. */
    public enum Basis {
        /** The settings left nothing to choose. */
        GIVEN,
        EXACT_FIT,
        HELD_OUT,
        /** There were too few measurements to hold any out, so an approximation of leaving each out stood in. */
        LEFT_OUT
    }

    public static Chosen unjudged(Minimum fitted, Basis basis) {
        return new Chosen(fitted, basis, 0, List.of(), Optional.empty(), false);
    }
}
