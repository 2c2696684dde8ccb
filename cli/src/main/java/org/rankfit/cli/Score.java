package org.rankfit.cli;

/** How a fit did on held-out cells. */
sealed interface Score permits TestScore, RankingScore {
    /** Returns it as one line for people. */
    String sentence();
}
