package org.rankfit.internal.estimate;

/** Everything that a fit leaves behind, and that a model file holds. */
public record Result(Model model, Report report, Outliers outliers) {}
