package org.rankfit.internal.predict;

import java.util.Map;
import org.rankfit.internal.model.Belief;

/**
 * What a model says of a row that it never saw.
 *
 * @param factor its row of the left factor
 * @param estimates the linear estimate of each entry, with what similar rows add
 * @param deviations by slot, the usual size of a new measurement's error
 * @param scores by slot, how rare the row's own value is if it is an outlier, and otherwise 0
 * @param inTime by slot, what time says of a row that carries on from the model's last moment
 */
@SuppressWarnings("ArrayRecordComponent")
public record NewRow(
        double[] factor, double[] estimates, double[] deviations, double[] scores, Map<Integer, Belief> inTime) {}
