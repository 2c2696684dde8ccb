package org.rankfit.cli.page;

/** A drawing on a page. */
public interface Chart {

    /** Returns one element, in which all text is {@linkplain Text#escape escaped}. */
    String html();
}
