package org.rankfit.internal.likelihood;

import java.io.Serializable;

/** The shape of the noise: the density p of errors x that are measured in their own standard deviations. */
public interface NoiseDensity extends Serializable {

    /** Returns ψ = −(log p)′. */
    float slope(float x);

    /** Returns how much an error of this size says of its cell, from 1 in the bulk to 0 for a gross one. */
    float trust(float x);

    /** Writes the {@link #slope} of each of a range of errors. */
    default void slopes(float[] x, float[] out, int from, int to) {
        for (int k = from; k < to; k++) {
            out[k] = slope(x[k]);
        }
    }

    /** Writes the {@link #trust} of each of a range of errors. */
    default void trusts(float[] x, float[] out, int from, int to) {
        for (int k = from; k < to; k++) {
            out[k] = trust(x[k]);
        }
    }

    /** Returns whether errors that owe nothing to the model are set aside before this density sees the rest. */
    boolean rejectsGrossErrors();

    /** Learns the shape from a sample of errors, each of which shows it to the extent of its share. */
    default void learn(Batch sample, boolean settled) {}
}
