package org.rankfit.internal.model;

import java.io.Serializable;

/** The measurements that the fit does not explain, the most surprising first, as one array for each field. */
@SuppressWarnings("ArrayRecordComponent")
public record Outliers(int[] measurement, int[] row, int[] col, double[] value, double[] expected, double[] score)
        implements Serializable {

    public static final Outliers NONE =
            new Outliers(new int[0], new int[0], new int[0], new double[0], new double[0], new double[0]);

    public int size() {
        return measurement.length;
    }
}
