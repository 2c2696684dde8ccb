package org.rankfit.internal.estimate;

import java.util.Locale;

/** The losses, with what the recipes must know of each. */
public enum LossKind {
    AUTO(0),
    ADAPTIVE(0),
    KERNEL(0),
    SQUARED(2),
    HUBER(2),
    CAUCHY(2),
    L1(1),
    CUSTOM(0);

    /** The power of the data's unit in which the loss is measured. */
    final int degree;

    LossKind(int degree) {
        this.degree = degree;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasBandwidth() {
        return this == AUTO || this == ADAPTIVE || this == KERNEL;
    }
}
