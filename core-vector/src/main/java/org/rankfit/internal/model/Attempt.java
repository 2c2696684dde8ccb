package org.rankfit.internal.model;

/**
 * One model that a search tried.
 *
 * @param model its description, without the rank
 * @param error the mean absolute error on held-out measurements, or for a likelihood half the mean deviance
 */
public record Attempt(String model, int rank, double error) {}
