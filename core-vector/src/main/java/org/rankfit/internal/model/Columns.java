package org.rankfit.internal.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.rankfit.internal.likelihood.ByColumn;
import org.rankfit.internal.likelihood.Likelihood;

/**
 * A model's columns, by slot. A category has one entry for each of its levels, and the entries of all the columns are
 * numbered in order.
 */
public final class Columns {
    private final List<Column> bySlot;
    private final boolean shared;
    private final int[] first;

    private Columns(List<Column> bySlot, boolean shared) {
        this.bySlot = bySlot;
        this.shared = shared;
        first = new int[shared ? 0 : bySlot.size() + 1];
        for (int slot = 0; slot + 1 < first.length; slot++) {
            first[slot + 1] = first[slot] + bySlot.get(slot).entries();
        }
    }

    /** Returns columns that are all alike, as those of a matrix are. */
    public static Columns shared(Column column, int slots) {
        return new Columns(Collections.nCopies(slots, column), true);
    }

    public static Columns each(List<Column> bySlot) {
        return new Columns(List.copyOf(bySlot), false);
    }

    public boolean isShared() {
        return shared;
    }

    public int size() {
        return bySlot.size();
    }

    /** A negative slot stands for a column without measurements, of which a table knows nothing. */
    public Column get(int slot) {
        return shared ? bySlot.get(0) : slot < 0 ? Column.NUMBER : bySlot.get(slot);
    }

    /** Returns each column, or the one that all share. */
    public List<Column> distinct() {
        return shared ? bySlot.subList(0, 1) : bySlot;
    }

    public boolean all(Predicate<Kind> test) {
        return distinct().stream().allMatch(column -> test.test(column.kind()));
    }

    /** Returns the number of a column's first entry, and past the last slot the number of all the entries. */
    public int first(int slot) {
        return shared ? slot : first[slot];
    }

    public int entries() {
        return first(size());
    }

    /** Returns the likelihood of all the entries, given that of each distinct column. */
    public Likelihood likelihood(IntFunction<Likelihood> ofSlot) {
        List<Likelihood> ofEntry = new ArrayList<>();
        for (int slot = 0; slot < distinct().size(); slot++) {
            ofEntry.addAll(Collections.nCopies(get(slot).entries(), ofSlot.apply(slot)));
        }
        return ByColumn.of(ofEntry);
    }

    /** Returns the slot of each entry. */
    public int[] slotsOfEntries() {
        int[] slots = new int[entries()];
        for (int slot = 0; slot < size(); slot++) {
            Arrays.fill(slots, first(slot), first(slot + 1), slot);
        }
        return slots;
    }
}
