package org.rankfit.internal.recipe;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.NoiseFactors;
import org.rankfit.internal.likelihood.NoiseLevel;
import org.rankfit.internal.likelihood.NoiseScales;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.partitions.Partitions;

/** The relative scale of the noise in each row and each column of a descent's residuals, by {@link NoiseScales}. */
@SuppressWarnings("ArrayRecordComponent")
record LineNoise(double[] rows, double[] cols) {
    /** So many cells for each row and column show their scales. */
    private static final int CELLS_PER_LINE = 32;

    private static final int SMALLEST_SAMPLE = 1 << 16;
    private static final int ROUNDS = 8;

    /** Errors beyond so many typical ones are gross whatever their line, and would overflow as squares. */
    private static final double LARGEST = 1e6;

    static LineNoise even(Operator operator) {
        Frame plain = Frame.plain(operator.rows(), operator.cols());
        return new LineNoise(plain.rows().noise(), plain.cols().noise());
    }

    static LineNoise of(Operator operator, IntToDoubleFunction residual) {
        double scale = Sizes.mad(operator.measurements(), residual);
        if (operator.cells().isEmpty() || scale < KernelStage.EXACT) {
            return even(operator);
        }
        Cells cells = operator.cells().get();
        long wanted = Math.max(SMALLEST_SAMPLE, CELLS_PER_LINE * ((long) cells.rows() + cells.cols()));
        int[] sample = Sizes.positions(cells.measurements(), (int) Math.min(wanted, cells.measurements()));
        float[] errors = new float[sample.length];
        for (int i = 0; i < sample.length; i++) {
            errors[i] = (float) Sizes.clip(residual.applyAsDouble(sample[i]) / scale, LARGEST);
        }
        NoiseScales noise = new NoiseScales(
                new NoiseLevel(1, 0),
                new NoiseFactors(cells.rows(), cells.rows()),
                new NoiseFactors(cells.cols(), cells.cols()));
        LineNoise found = even(operator);
        for (int round = 0; round < ROUNDS && (round == 0 || found.unevenness() > 0); round++) {
            learn(noise, errors, i -> cells.row(sample[i]), i -> cells.col(sample[i]));
            found = new LineNoise(noise.rows().deviations(), noise.cols().deviations());
        }
        return found;
    }

    /** Fits the factors to errors that are all noise, of cells in any order. */
    private static void learn(NoiseScales noise, float[] errors, IntUnaryOperator rowOf, IntUnaryOperator colOf) {
        NoiseScales.Sums ofRows = new NoiseScales.Sums(noise.rows().values().length);
        NoiseScales.Sums ofCols = new NoiseScales.Sums(noise.cols().values().length);
        Batch cell = new Batch(1);
        cell.share[0] = 1;
        for (int i = 0; i < errors.length; i++) {
            int row = rowOf.applyAsInt(i);
            cell.col[0] = colOf.applyAsInt(i);
            noise.describe(row, cell, 0, 1);
            cell.surprise[0] = errors[i] / (float) Math.sqrt(cell.noise[0]);
            NoiseScales.count(row, cell, 0, 1, ofRows, ofCols);
        }
        noise.rows().observe(ofRows);
        noise.cols().observe(ofCols);
        noise.level().learnLines(Partitions.of(noise), (whole, rows) -> rows ? whole.rows() : whole.cols());
    }

    /** Returns the standard deviation of the log of a cell's scale. */
    double unevenness() {
        return Math.hypot(
                Sizes.rms(Arrays.stream(rows).map(Math::log).toArray()),
                Sizes.rms(Arrays.stream(cols).map(Math::log).toArray()));
    }
}
