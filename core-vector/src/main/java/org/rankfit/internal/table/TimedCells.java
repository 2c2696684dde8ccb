package org.rankfit.internal.table;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Belief;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Residuals;
import org.rankfit.internal.model.Timeline;
import org.rankfit.internal.operator.Cells;

/** What a timeline says of each measurement. Those that belong to no series keep what the factors say. */
record TimedCells(Data data, Panel panel, Residuals timeless, Timeline timeline) implements Residuals {
    /** So many cells of each column show its typical error. */
    private static final int CELLS_PER_COLUMN = 512;

    @Override
    public int size() {
        return timeless.size();
    }

    @Override
    public int measurement(int position) {
        return timeless.measurement(position);
    }

    @Override
    public double expected(int position) {
        Belief belief = belief(position);
        return belief == null ? timeless.expected(position) : belief.value();
    }

    @Override
    public double leftOut(int position) {
        Belief belief = belief(position);
        return belief == null ? timeless.leftOut(position) : belief.value();
    }

    @Override
    public double surprise(int position) {
        Belief belief = belief(position);
        double value = data.values()[position];
        if (belief != null && belief.series().column().hasInterval()) {
            return belief.rarity(value) * panel.sharpness(position);
        }
        // A chance in time is too coarse to tell how rare an outcome is, so it can only excuse one.
        return belief != null && belief.expects(value) ? 0 : timeless.surprise(position);
    }

    @Override
    public boolean isRejected(int position) {
        Belief belief = belief(position);
        return belief != null && belief.rejects(data.values()[position], panel.sharpness(position) / leastScale());
    }

    @Override
    public double leastScale() {
        return timeline.understatement();
    }

    /** Returns a report with the sizes of these errors. */
    Report describe(Report report) {
        Cells cells = data.cells();
        double[] errors = new double[size()];
        Arrays.setAll(errors, cell -> Sizes.clip(data.values()[cell] - expected(cell), Double.MAX_VALUE));
        double[] colErrors = report.colErrors().clone();
        double[][] lines = Lines.split(errors, cells.colCounts(), cells::col, CELLS_PER_COLUMN);
        Arrays.setAll(
                colErrors,
                slot -> !timeline.ofRows() || timeline.placeOf(data.cols().indexOfSlot(slot)) >= 0
                        ? Sizes.mad(lines[slot])
                        : colErrors[slot]);
        return report.withErrors(Sizes.rms(errors), Sizes.mad(errors), colErrors);
    }

    private @Nullable Belief belief(int position) {
        int row = data.rows().indexOfSlot(data.cells().row(position));
        int col = data.cols().indexOfSlot(data.cells().col(position));
        return timeline.covers(row, col) ? timeline.at(row, col) : null;
    }
}
