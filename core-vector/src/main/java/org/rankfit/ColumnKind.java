package org.rankfit;

import java.util.Locale;

/** What a column of a table holds. Each kind has a likelihood of its own, and estimates that keep its limits. */
public enum ColumnKind {
    /** Real values with noise of any shape. */
    NUMBER,

    /** Positive values whose noise is in proportion to them. They are fitted as logs, and estimated by their median. */
    LOG,

    /** Counts, which are estimated by their mean. */
    COUNT,

    /** 0 and 1, or −1 and 1. An estimate lies between the two, by the chance of a 1. */
    BINARY,

    /** One of several named levels. A value is a level's index, and so is an estimate: that of the likeliest. */
    CATEGORY;

    /** Returns the name as the command spells it, such as {@code count}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
