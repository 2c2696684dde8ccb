package org.rankfit.cli.report;

import java.util.Arrays;
import java.util.BitSet;
import org.rankfit.ColumnKind;
import org.rankfit.Fit;

/** Whether a fit's columns are in one unit. If not, a mean across them says nothing, and neither does one scale. */
public final class ColumnScales {

    /** Columns of one unit differ by less than this factor in their errors, and in their levels over their spread. */
    private static final double APART = 10;

    /** So many rows and columns show their levels and spreads. */
    private static final int SAMPLE = 256;

    private final BitSet measured = new BitSet();
    private final boolean differ;

    public ColumnScales(Fit fit) {
        Arrays.stream(fit.bestCols(0, fit.cols())).forEach(measured::set);
        differ = fit.isTable() && differ(fit, measured.stream().toArray());
    }

    public boolean differ() {
        return differ;
    }

    public boolean isMeasured(int col) {
        return measured.get(col);
    }

    /** A column without measurements gets the mean of the others, if they have one. */
    public boolean canEstimate(int col) {
        return !differ || measured.get(col);
    }

    private static boolean differ(Fit fit, int[] cols) {
        ColumnKind first = fit.columnKind(cols[0]);
        if (first == ColumnKind.CATEGORY || Arrays.stream(cols).anyMatch(col -> fit.columnKind(col) != first)) {
            return true;
        }
        return first != ColumnKind.BINARY
                && areApart(
                        fit,
                        Blocks.spread(cols.length, SAMPLE).map(i -> cols[i]).toArray());
    }

    private static boolean areApart(Fit fit, int[] cols) {
        double[] errors =
                Arrays.stream(cols).mapToDouble(fit::typicalError).sorted().toArray();
        double[] levels = new double[cols.length];
        double[] spreads = new double[cols.length];
        for (int i = 0; i < cols.length; i++) {
            int col = cols[i];
            double[] rising = Blocks.spread(fit.rows(), SAMPLE)
                    .mapToDouble(row -> fit.predict(row, col))
                    .sorted()
                    .toArray();
            levels[i] = rising[rising.length / 2];
            spreads[i] = rising[3 * rising.length / 4] - rising[rising.length / 4];
        }
        Arrays.sort(levels);
        Arrays.sort(spreads);
        return errors[cols.length - 1] > APART * errors[0]
                || levels[cols.length - 1] - levels[0] > APART * spreads[cols.length / 2];
    }
}
