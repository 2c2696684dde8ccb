package org.rankfit.internal.family;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.recipe.KernelStage;

/**
 * The relative scale of the noise in each row and each column, from effects on the log of the residuals' sizes.
 *
 * @param unevenness the standard deviation of the true log scales
 */
@SuppressWarnings("ArrayRecordComponent")
record NoiseScales(double[] rows, double[] cols, double unevenness) {

    /** Sizes count from a quarter of the expected one, since the log of a lucky zero says nothing. */
    private static final double LOG_SMALLEST = StrictMath.log(0.25);

    /** And up to five times it, so that a few outliers do not make their row look noisy. */
    private static final double LOG_LARGEST = StrictMath.log(5);

    /** How much of a change in the log scale the clipped log shows. */
    private static final double SENSITIVITY = 0.75;

    /** Scales that differ by less than this are taken as equal. */
    private static final double EVEN = 0.15;

    /** So many cells for each row and column show whether the scales differ, and so many what they are. */
    private static final int CELLS_TO_TELL = 4;

    private static final int CELLS_TO_MEASURE = 64;
    private static final int SMALLEST_SAMPLE = 1 << 16;
    /** A larger share of the rows and columns saves less than it costs to find. */
    private static final double LARGEST_SHARE = 0.5;

    /** Residuals that all have one size must not give the effects an infinite precision. */
    private static final double LEAST_DEVIATION = 1e-3;

    private static final int SWEEPS = 3;

    static NoiseScales even(Operator operator) {
        return new NoiseScales(
                Margin.neutral(operator.rows()).noise(),
                Margin.neutral(operator.cols()).noise(),
                0);
    }

    static NoiseScales of(Operator operator, IntToDoubleFunction residual) {
        if (operator.cells().isEmpty()) {
            return even(operator);
        }
        Cells cells = operator.cells().get();
        double scale = Sizes.mad(operator.measurements(), residual);
        IntToDoubleFunction logSize = cell -> Math.log(Math.abs(residual.applyAsDouble(cell)) / scale);
        return scale < KernelStage.EXACT || unevenness(cells, logSize) < EVEN
                ? even(operator)
                : measure(cells, logSize, CELLS_TO_MEASURE, SWEEPS);
    }

    /** Of a large table, a share of the rows and columns tells this, so long as they keep enough cells. */
    private static double unevenness(Cells cells, IntToDoubleFunction logSize) {
        double size = cells.measurements();
        double share = Math.max(
                Math.sqrt(SMALLEST_SAMPLE / size), CELLS_TO_TELL * ((double) cells.rows() + cells.cols()) / size);
        if (share > LARGEST_SHARE) {
            return measure(cells, logSize, CELLS_TO_TELL, 1).unevenness;
        }
        Cells part = cells.share(share, share);
        return part.measurements() == 0
                ? 0
                : measure(part, cell -> logSize.applyAsDouble(part.userIndex(cell)), CELLS_TO_TELL, 1).unevenness;
    }

    private static NoiseScales measure(Cells cells, IntToDoubleFunction logSize, int perLine, int sweeps) {
        long wanted = Math.max(SMALLEST_SAMPLE, perLine * ((long) cells.rows() + cells.cols()));
        int[] sample = Sizes.positions(cells.measurements(), (int) Math.min(wanted, cells.measurements()));
        double[] logs = new double[sample.length];
        Arrays.setAll(logs, i -> logSize.applyAsDouble(sample[i]));
        IntUnaryOperator rowOf = i -> cells.row(sample[i]);
        IntUnaryOperator colOf = i -> cells.col(sample[i]);
        double[] rows = new double[cells.rows()];
        double[] cols = new double[cells.cols()];
        double unevenness = 0;
        for (int sweep = 0; sweep < sweeps; sweep++) {
            unevenness = Math.hypot(step(logs, rows, rowOf), step(logs, cols, colOf));
        }
        return new NoiseScales(
                Arrays.stream(rows).map(Math::exp).toArray(),
                Arrays.stream(cols).map(Math::exp).toArray(),
                unevenness);
    }

    /** Moves one margin's share of the logs into its effects, and returns their deviation. */
    private static double step(double[] logs, double[] effects, IntUnaryOperator owner) {
        double[] slopes = new double[logs.length];
        Arrays.setAll(slopes, i -> Math.max(LOG_SMALLEST, Math.min(logs[i], LOG_LARGEST)));
        double mean = Arrays.stream(slopes).average().orElseThrow();
        Arrays.setAll(slopes, i -> (mean - slopes[i]) / SENSITIVITY);
        double deviation = Math.max(Sizes.rms(slopes), LEAST_DEVIATION);
        Effects next = new Effects(effects, owner, slopes, deviation * deviation);
        Arrays.setAll(logs, i -> logs[i] + effects[owner.applyAsInt(i)] - next.values()[owner.applyAsInt(i)]);
        System.arraycopy(next.values(), 0, effects, 0, effects.length);
        return next.deviation();
    }
}
