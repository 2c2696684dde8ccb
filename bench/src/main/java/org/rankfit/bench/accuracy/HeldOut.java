package org.rankfit.bench.accuracy;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.bench.accuracy.LabelledCells.Cell;

/** A fit's scores on cells that it never saw. */
final class HeldOut {

    private final Fit fit;
    private final List<Cell> cells;
    private final double[] values;

    HeldOut(Fit fit, LabelledCells test) {
        this.fit = fit;
        cells = test.cells();
        values = test.data().values();
    }

    /** Returns whether the predictions are chances. */
    boolean isBinary() {
        return fit.loss().equals("logistic");
    }

    double mae() {
        return mean(this::error);
    }

    double rmse() {
        return Math.sqrt(mean(i -> Math.pow(error(i), 2)));
    }

    double logLoss() {
        return mean(i -> -Math.log1p(-error(i)));
    }

    /** Returns the share of the values that lie in their interval of this level. */
    double coverage(double level) {
        return mean(
                i -> fit.interval(cells.get(i).row(), cells.get(i).col(), level).contains(values[i]) ? 1 : 0);
    }

    /** An outcome of −1 is one of 0. */
    private double error(int i) {
        double value = isBinary() ? Math.max(values[i], 0) : values[i];
        return Math.abs(value - fit.predict(cells.get(i).row(), cells.get(i).col()));
    }

    private double mean(IntToDoubleFunction ofCell) {
        return IntStream.range(0, values.length).mapToDouble(ofCell).average().orElseThrow();
    }
}
