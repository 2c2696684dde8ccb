package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Design;

/** The measurements that the fit does not explain, the most surprising first, as one array for each field. */
@SuppressWarnings("ArrayRecordComponent")
public record Outliers(int[] measurement, int[] row, int[] col, double[] value, double[] expected, double[] score) {

    /** Residuals below this, on values near 1, are the solver's and not the data's. */
    private static final double SMALLEST_NOISE = 1e-7;

    /** The largest of m Gaussian scores is near √(2 log m); the cut lies this far beyond it. */
    private static final double MARGIN = 1;

    public int size() {
        return measurement.length;
    }

    /** Scores each residual in noise scales. */
    static Outliers find(Data data, Objective objective, double noiseScale, Units units) {
        double[] residuals = objective.residuals();
        double scale = Math.max(noiseScale, SMALLEST_NOISE);
        double cut = Math.sqrt(2 * StrictMath.log(residuals.length)) + MARGIN;
        int[] positions = IntStream.range(0, residuals.length)
                .filter(i -> Math.abs(residuals[i]) > cut * scale)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -Math.abs(residuals[i])))
                .mapToInt(Integer::intValue)
                .toArray();
        double[] predictions = new double[residuals.length];
        Shape shape = objective.shape();
        objective.operator().measure(shape.left(objective.point()), shape.right(objective.point()), predictions);
        Design design = data.design();
        return new Outliers(
                Arrays.stream(positions).map(design::userIndex).toArray(),
                Arrays.stream(positions)
                        .map(i -> design instanceof Cells cells ? data.rows().indexOfSlot(cells.row(i)) : -1)
                        .toArray(),
                Arrays.stream(positions)
                        .map(i -> design instanceof Cells cells ? data.cols().indexOfSlot(cells.col(i)) : -1)
                        .toArray(),
                Arrays.stream(positions).mapToDouble(i -> data.values()[i]).toArray(),
                Arrays.stream(positions)
                        .mapToDouble(i -> predictions[i] * units.value())
                        .toArray(),
                Arrays.stream(positions)
                        .mapToDouble(i -> Math.abs(residuals[i]) / scale)
                        .toArray());
    }
}
