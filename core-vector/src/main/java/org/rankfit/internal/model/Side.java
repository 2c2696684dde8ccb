package org.rankfit.internal.model;

import org.rankfit.internal.algebra.Factor;
import org.rankfit.spi.Kernels;

/** The fitted factor of the rows, or of the columns, with one row for each slot of its axis. */
public final class Side {

    private final Axis axis;
    private final Factor factor;

    /** Takes one row for each slot, and adds their mean, which stands in wherever there were no measurements. */
    public Side(Axis axis, Factor slots) {
        this.axis = axis;
        factor = Factor.zeros(slots.rows() + 1, slots.rank());
        slots.copyTo(factor);
        System.arraycopy(slots.columnMeans(), 0, factor.values(), factor.start(slots.rows()), slots.rank());
    }

    public Axis axis() {
        return axis;
    }

    /** Returns the rows of the slots, for reading only. The mean row follows them in the same array. */
    public Factor slots() {
        return Factor.of(factor.values(), axis.slots(), factor.rank());
    }

    /** Returns a slot's row, or the mean row for a negative slot. */
    public double[] row(int slot) {
        return factor.row(orMean(slot));
    }

    /** Returns the dot product of a row here and a row of the other side. */
    double dot(int slot, Side other, int otherSlot) {
        return factor.rowDot(orMean(slot), other.factor, other.orMean(otherSlot));
    }

    double dot(int slot, Factor other, int otherRow) {
        return factor.rowDot(orMean(slot), other, otherRow);
    }

    /** As {@link #dot(int, Side, int)}, on a backend, which may round otherwise. */
    public double dot(int slot, Side other, int otherSlot, Kernels kernels) {
        return kernels.dot(
                factor.values(),
                factor.start(orMean(slot)),
                other.factor.values(),
                other.factor.start(other.orMean(otherSlot)),
                factor.rank());
    }

    /** Returns a copy of the {@linkplain #row rows} of some slots. */
    public Factor rows(int[] slots) {
        return factor.pickRows(slots.length, i -> orMean(slots[i]));
    }

    /** Returns a row for each slot of another axis, matched by label. */
    public Factor factorFor(Axis other) {
        return factor.pickRows(other.slots(), slot -> orMean(axis.slotOf(other.label(other.indexOfSlot(slot)))));
    }

    /** Returns the slot, or for a negative one that of the mean row, which comes last. */
    public int orMean(int slot) {
        return slot < 0 ? axis.slots() : slot;
    }
}
