package org.rankfit;

import org.rankfit.internal.model.Decision;

/** One setting of a fit: what was asked for, what was used, and why. */
public final class Choice {

    private final Decision decision;

    Choice(Decision decision) {
        this.decision = decision;
    }

    /** Returns the setting's name, such as {@code ridge}. */
    public String name() {
        return decision.name();
    }

    /** Returns what was asked for, which is {@code auto} where the fit chose. */
    public String asked() {
        return decision.asked();
    }

    /** Returns what was used, for people to read. */
    public String used() {
        return decision.used();
    }

    /** Returns why, for people to read. */
    public String reason() {
        return decision.reason();
    }

    @Override
    public String toString() {
        return name() + ": " + used() + " (" + reason() + ")";
    }
}
