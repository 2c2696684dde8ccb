package org.rankfit.internal.model;

import java.util.List;
import org.rankfit.internal.algebra.Factor;

/**
 * Features as numbers that a ridge can treat alike.
 *
 * @param values a row for each id, with each column's mean taken off
 */
public record FeatureTable(List<String> ids, Factor values) {
    /** Returns the row of each slot of an axis. One that the table lacks gets zeros, which are the means. */
    public Factor bySlot(Axis axis) {
        Factor rows = Factor.zeros(axis.slots(), values.rank());
        for (int id = 0; id < ids.size(); id++) {
            int slot = axis.slotOf(ids.get(id));
            if (slot >= 0) {
                System.arraycopy(values.values(), values.start(id), rows.values(), rows.start(slot), rows.rank());
            }
        }
        return rows;
    }
}
