package org.rankfit;

import org.rankfit.internal.model.Attempt;

/** A model that a fit tried before it chose, on measurements that the model had not seen. */
public final class Trial {

    private final Attempt attempt;

    Trial(Attempt attempt) {
        this.attempt = attempt;
    }

    /** Returns a description of the model, without its rank, for people. */
    public String model() {
        return attempt.model();
    }

    /** Returns its rank. */
    public int rank() {
        return attempt.rank();
    }

    /** Returns its mean absolute error; for binary data its log-loss, and for counts half its mean deviance. */
    public double error() {
        return attempt.error();
    }

    @Override
    public String toString() {
        return model() + ", rank " + rank() + ": " + error();
    }
}
