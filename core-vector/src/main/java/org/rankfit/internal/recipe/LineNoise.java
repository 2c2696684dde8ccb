package org.rankfit.internal.recipe;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.likelihood.NoiseScales;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Operator;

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
        NoiseScales noise = new NoiseScales(cells.rows(), cells.cols(), 1, 0);
        LineNoise found = even(operator);
        for (int round = 0; round < ROUNDS && (round == 0 || found.unevenness() > 0); round++) {
            noise.learnLines(errors, i -> cells.row(sample[i]), i -> cells.col(sample[i]));
            found = new LineNoise(NoiseScales.deviations(noise.rows()), NoiseScales.deviations(noise.cols()));
        }
        return found;
    }

    /** Returns the standard deviation of the log of a cell's scale. */
    double unevenness() {
        return Math.hypot(
                Sizes.rms(Arrays.stream(rows).map(Math::log).toArray()),
                Sizes.rms(Arrays.stream(cols).map(Math::log).toArray()));
    }
}
