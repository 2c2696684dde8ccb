package org.rankfit.internal.likelihood;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some cells, with one array for each field, so that a likelihood is a plain loop. The engine fills the first fields,
 * and the likelihood the rest. All are on the model's scale, where values are near 1.
 */
public final class Batch implements Serializable {
    /** How many cells count. The arrays may be longer. */
    public int size;

    /** The first cell's number among all the cells, in the order of a sample of them all. */
    public int first;

    public final int[] col;
    public final float[] value;

    /** The user's weight. */
    public final float[] weight;

    /** The cell's entry as the other measurements give it, and the variance that they leave it. */
    public final float[] estimate;

    public final float[] doubt;

    /** The variance of the noise, at a weight of 1. */
    public final float[] noise;

    /** The slope of the measurement's log density in {@link #estimate}, with the doubt integrated out. */
    public final float[] slope;

    /** The precision of the Gaussian measurement that stands in for this one. */
    public final float[] precision;

    /** The left-out error in its own standard deviations. */
    public final float[] surprise;

    /** The share of that error's variance that is {@link #noise}, or 0 if the error says nothing of the noise. */
    public final float[] share;

    private transient float @Nullable [][] scratch;

    public Batch(int capacity) {
        size = capacity;
        col = new int[capacity];
        value = new float[capacity];
        weight = new float[capacity];
        estimate = new float[capacity];
        doubt = new float[capacity];
        noise = new float[capacity];
        slope = new float[capacity];
        precision = new float[capacity];
        surprise = new float[capacity];
        share = new float[capacity];
        Arrays.fill(weight, 1);
    }

    /** Returns one of four arrays for a likelihood's own steps, which hold nothing from one call to the next. */
    float[] scratch(int which) {
        if (scratch == null) {
            scratch = new float[4][value.length];
        }
        return scratch[which];
    }

    /** Returns the sum of a number for each cell, times its {@link #share}. */
    double sum(float[] terms) {
        double sum = 0;
        for (int k = 0; k < size; k++) {
            sum += (double) share[k] * terms[k];
        }
        return sum;
    }

    /** Appends what the engine says of a range of another batch's cells. */
    public void append(Batch source, int from, int to) {
        System.arraycopy(source.col, from, col, size, to - from);
        System.arraycopy(source.value, from, value, size, to - from);
        System.arraycopy(source.weight, from, weight, size, to - from);
        System.arraycopy(source.estimate, from, estimate, size, to - from);
        System.arraycopy(source.doubt, from, doubt, size, to - from);
        System.arraycopy(source.noise, from, noise, size, to - from);
        size += to - from;
    }
}
