package org.rankfit.internal.predict;

import java.util.Arrays;
import org.rankfit.internal.model.Outliers;

/** Finds the outliers of one row. */
public final class OutliersByRow {
    private final Outliers outliers;

    /** Each outlier's row in the high half and its place in the low, in rising order. */
    private final long[] keys;

    public OutliersByRow(Outliers outliers) {
        this.outliers = outliers;
        keys = new long[outliers.size()];
        Arrays.setAll(keys, place -> key(outliers.row()[place], place));
        Arrays.sort(keys);
    }

    /** Writes value less estimate at the column of each of a row's outliers. */
    public void scatter(int row, double[] out) {
        int found = Arrays.binarySearch(keys, key(row, 0));
        for (int i = found < 0 ? ~found : found; i < keys.length && keys[i] < key(row + 1, 0); i++) {
            int place = (int) keys[i];
            out[outliers.col()[place]] = outliers.value()[place] - outliers.expected()[place];
        }
    }

    private static long key(int row, int place) {
        return (long) row << Integer.SIZE | place;
    }
}
