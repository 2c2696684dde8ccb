package org.rankfit.internal.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.operator.Cells;

/**
 * Reads each column's kind off its values. Binary values and sparse counts are plain to see. Whether other values are
 * better taken as logs or as counts only a fit can tell, so each column has a safe kind and a bold one.
 *
 * @param alike whether the bold kinds stand or fall together, as those of a matrix do
 */
record Kinds(List<Profile> profiles, Columns safe, Columns bold, boolean alike) {

    /** With {@code open} false, every column that was not declared is of the loss's own kind. */
    static Kinds of(Data data, LossSpec loss, boolean open) {
        return of(data, Profile.of(data.values(), new int[] {data.values().length}, cell -> 0)[0], loss, open);
    }

    /** Takes the profile of all the values, of which the data may be a part. */
    static Kinds of(Data data, Profile whole, LossSpec loss, boolean open) {
        Cells cells = data.cells();
        Map<Integer, Column> declared = data.schema().declared();
        Kind named = loss.kind().isBinary() ? Kind.BINARY : loss.kind() == LossKind.POISSON ? Kind.COUNT : Kind.NUMBER;
        // A table of one rating scale is one thing, however few of its steps a column happens to use.
        boolean isOneScale = whole.step() > 0
                && (!open || !whole.mayCount() || whole.as(Kind.NUMBER).high() == whole.highest());
        if (declared.isEmpty() && (!data.schema().isTable() || named != Kind.NUMBER || isOneScale)) {
            Kind safe = open && whole.isSparseCount() ? Kind.COUNT : named;
            Kind bold = open ? bold(whole, safe) : safe;
            return new Kinds(
                    List.of(whole),
                    Columns.shared(whole.as(safe), cells.cols()),
                    Columns.shared(whole.as(bold), cells.cols()),
                    true);
        }
        List<Profile> profiles = List.of(Profile.of(data.values(), cells.colCounts(), cells::col));
        boolean ofCounts =
                whole.isNatural() && whole.highest() > 1 && most(profiles, each -> each.mayCount() || isRare(each));
        boolean ofLogs = whole.mayBeLogs() && most(profiles, Profile::mayBeLogs);
        List<Column> safe = new ArrayList<>();
        List<Column> bold = new ArrayList<>();
        for (int slot = 0; slot < profiles.size(); slot++) {
            Profile profile = profiles.get(slot);
            Column given = declared.get(data.cols().indexOfSlot(slot));
            Kind kind = given != null ? given.kind() : open ? safe(profile, ofCounts, whole) : named;
            Kind bolder = given != null || !open || kind != Kind.NUMBER
                    ? kind
                    : ofCounts ? Kind.COUNT : ofLogs ? Kind.LOG : bold(profile, kind);
            safe.add(given != null && kind == Kind.CATEGORY ? given : profile.as(kind));
            bold.add(bolder == kind ? safe.get(slot) : profile.as(bolder));
        }
        return new Kinds(profiles, Columns.each(safe), Columns.each(bold), ofCounts || ofLogs);
    }

    boolean isOpen() {
        return !safe.distinct().equals(bold.distinct());
    }

    private static Kind safe(Profile profile, boolean ofCounts, Profile whole) {
        if (profile.isTelling() && profile.isBinary() && (!ofCounts || profile.isPlainlyBinary())) {
            return Kind.BINARY;
        }
        return (ofCounts ? whole : profile).isSparseCount() ? Kind.COUNT : Kind.NUMBER;
    }

    private static Kind bold(Profile profile, Kind safe) {
        return safe != Kind.NUMBER ? safe : profile.mayCount() ? Kind.COUNT : profile.mayBeLogs() ? Kind.LOG : safe;
    }

    /** Among counts, a column of zeros and a few ones is a count of something rare. */
    private static boolean isRare(Profile profile) {
        return profile.highest() <= 1 && !profile.isPlainlyBinary();
    }

    private static boolean most(List<Profile> profiles, Predicate<Profile> test) {
        return 2 * profiles.stream().filter(test).count() > profiles.size();
    }
}
