package org.rankfit.internal.operator;

import org.rankfit.internal.kernels.Machine;

/** What was measured. A design never changes, so fits share it; each opens an {@link Operator} of its own. */
public interface Design {

    int rows();

    int cols();

    int measurements();

    Operator open(Machine machine);

    /** Returns the user's number for the measurement that the operator puts at a position. */
    default int userIndex(int position) {
        return position;
    }

    /** Returns a copy of one value for each measurement, in the operator's order. */
    default double[] inOwnOrder(double[] userOrder) {
        double[] ordered = new double[measurements()];
        for (int position = 0; position < ordered.length; position++) {
            ordered[position] = userOrder[userIndex(position)];
        }
        return ordered;
    }
}
