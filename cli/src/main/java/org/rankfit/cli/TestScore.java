package org.rankfit.cli;

import java.util.Locale;
import org.rankfit.Fit;
import org.rankfit.formats.Measurements;

/** Errors on held-out cells, matched by label. Unknown cells are scored too, by the fit's fallback. */
record TestScore(int cells, int unknown, double rmse, double mae) {

    static TestScore of(Fit fit, Measurements test) {
        int[] rowIndex = test.rowIndex();
        int[] colIndex = test.colIndex();
        double[] values = test.values();
        int unknown = 0;
        double rmse = 0;
        double mae = 0;
        double rootCount = Math.sqrt(values.length);
        for (int i = 0; i < values.length; i++) {
            String row = test.rowLabels().get(rowIndex[i]);
            String col = test.colLabels().get(colIndex[i]);
            double error = values[i] - fit.predict(row, col);
            // hypot, since squares of huge or tiny errors leave the range of a double.
            rmse = Math.hypot(rmse, error / rootCount);
            mae += Math.abs(error) / values.length;
            unknown += fit.knows(row, col) ? 0 : 1;
        }
        return new TestScore(values.length, unknown, rmse, mae);
    }

    String sentence() {
        return String.format(Locale.ROOT, "Test: RMSE %.5g and MAE %.5g on %,d held-out cells.", rmse, mae, cells);
    }
}
