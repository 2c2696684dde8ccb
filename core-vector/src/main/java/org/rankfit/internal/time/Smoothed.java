package org.rankfit.internal.time;

/**
 * What is known of each cell of a panel, by series and step, on the model's scale.
 *
 * @param path the likeliest course of each series, which passes through its sound values
 * @param estimates what all the other cells say of each one
 * @param variances those of the estimates' errors
 */
@SuppressWarnings("ArrayRecordComponent")
public record Smoothed(double[][] path, double[][] estimates, double[][] variances) {}
