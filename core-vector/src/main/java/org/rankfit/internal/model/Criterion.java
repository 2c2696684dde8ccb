package org.rankfit.internal.model;

import org.rankfit.internal.objective.GramPenalty;

/** The objective that a fit minimised last, in the user's units: all that it takes to build it again. */
@SuppressWarnings("ArrayRecordComponent")
public record Criterion(Tuned loss, double[] ridge, GramPenalty penalty) {}
