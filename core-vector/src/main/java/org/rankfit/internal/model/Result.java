package org.rankfit.internal.model;

/** Everything that a fit leaves behind, and that a model file holds. */
public record Result(Model model, Criterion criterion, Uncertainty uncertainty, Report report, Outliers outliers) {}
