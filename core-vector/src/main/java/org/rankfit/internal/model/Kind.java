package org.rankfit.internal.model;

import java.util.Locale;
import org.rankfit.internal.loss.Link;

/** What a column holds, which decides its likelihood. */
public enum Kind {
    NUMBER(Link.IDENTITY),
    LOG(Link.EXPONENTIAL),
    COUNT(Link.EXPONENTIAL),
    BINARY(Link.LOGISTIC),
    CATEGORY(Link.IDENTITY);

    private final Link link;

    Kind(Link link) {
        this.link = link;
    }

    public Link link() {
        return link;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns whether a value, or its log, is the entry plus noise. */
    public boolean isReal() {
        return this == NUMBER || this == LOG;
    }
}
