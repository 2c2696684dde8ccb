package org.rankfit.internal.likelihood;

import java.io.Serializable;

/** The shape of the noise: the density p of errors x that are measured in their own standard deviations. */
public interface NoiseDensity extends Serializable {

    /** Returns ψ = −(log p)′. */
    float slope(float x);

    /** Returns how much an error of this size says of its cell, from 1 in the bulk to 0 for a gross one. */
    float trust(float x);

    /** Returns whether errors that owe nothing to the model are set aside before this density sees the rest. */
    boolean rejectsGrossErrors();

    /** Learns the shape from a sample of errors, each of which shows it to the extent of its share. */
    default void learn(Batch sample, boolean settled) {}
}
