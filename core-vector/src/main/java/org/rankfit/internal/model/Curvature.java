package org.rankfit.internal.model;

import java.util.Arrays;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.neighbours.Neighbours;

/**
 * What similar rows add to a table's linear estimates, which are {@linkplain Column#encode encoded}.
 *
 * @param centres are taken off each entry before the neighbours see it
 * @param spreads divide it next
 * @param corrections for each fitted row and each entry; zero at a measured cell
 */
@SuppressWarnings("ArrayRecordComponent")
public record Curvature(Neighbours neighbours, double[] centres, double[] spreads, Factor corrections) {

    /** Returns what to add to a row's linear estimates, given its encoded values with NaN at the gaps. */
    public double[] of(double[] values, double[] linear) {
        double[] standardised = neighbours.corrections(standardise(values), standardise(linear));
        Arrays.setAll(standardised, entry -> standardised[entry] * spreads[entry]);
        return standardised;
    }

    private double[] standardise(double[] row) {
        double[] standardised = new double[row.length];
        Arrays.setAll(standardised, entry -> (row[entry] - centres[entry]) / spreads[entry]);
        return standardised;
    }
}
