package org.rankfit.bench.race;

/**
 * One timed fit.
 *
 * @param rmse its error on the test cells
 * @param passes its epochs or iterations
 * @param fingerprint a hash of its model's bits
 * @param peakMegabytes the largest resident size of its process, or 0 if it had none of its own
 */
public record Lap(double seconds, double rmse, int rank, int passes, int fingerprint, long peakMegabytes) {}
