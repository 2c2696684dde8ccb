package org.rankfit.internal.choose;

import org.rankfit.internal.recipe.Minimum;

/** A model of the training measurements, with its errors on the held-out ones. */
record Candidate(Minimum fitted, Errors errors) {

    int rank() {
        return fitted.shape().rank();
    }

    boolean beats(Candidate other) {
        return errors.beat(other.errors);
    }

    boolean clearlyBeats(Candidate other) {
        return errors.clearlyBeat(other.errors);
    }

    /** Returns this one, unless the other is clearly better. */
    Candidate unlessClearlyBeatenBy(Candidate other) {
        return other.clearlyBeats(this) ? other : this;
    }
}
