package org.rankfit.internal.table;

import java.util.function.IntUnaryOperator;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Residuals;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.sweep.CellEstimates;

/** What a finished sweep says of each measurement, in the user's units. A position is one of the table's. */
final class SweptCells implements Residuals {
    /** The surprises are in standard deviations already. A law with tails has a somewhat smaller scale than that. */
    static final double LEAST_SCALE = 0.7;

    private final ScaledTable fit;
    private final Model model;
    private final CellEstimates estimates;
    private final Cells encoded;
    private final IntUnaryOperator representative;

    SweptCells(ScaledTable fit, CellEstimates estimates, Model model) {
        this.fit = fit;
        this.model = model;
        this.estimates = estimates;
        encoded = fit.encoding.cells();
        representative = fit.encoding.representatives(size());
    }

    Model model() {
        return model;
    }

    @Override
    public int size() {
        return fit.table.values().length;
    }

    @Override
    public int measurement(int position) {
        return fit.table.cells().userIndex(position);
    }

    @Override
    public double expected(int position) {
        int cell = representative.applyAsInt(position);
        return value(
                position,
                model.linkScale() * fit.scaling.undo(encoded.row(cell), encoded.col(cell), estimates.entry(cell)));
    }

    @Override
    public double leftOut(int position) {
        return value(position, leftOutEntry(representative.applyAsInt(position)));
    }

    @Override
    public double surprise(int position) {
        return rarity(representative.applyAsInt(position));
    }

    @Override
    public double leastScale() {
        return LEAST_SCALE;
    }

    /** Returns an encoded cell's entry had it been left out, on the scale of the model's own factors. */
    double leftOutEntry(int cell) {
        return model.linkScale() * fit.scaling.undo(encoded.row(cell), encoded.col(cell), estimates.leftOut(cell));
    }

    double rarity(int cell) {
        return estimates.rarity(cell);
    }

    /** Returns a measurement's left-out error as {@link Column#surprise} defines it. */
    double error(int position, double width) {
        int cell = representative.applyAsInt(position);
        int slot = fit.table.cells().col(position);
        double linear = model.linear(slot, leftOutEntry(cell));
        return Math.sqrt(fit.table.weight(position))
                * model.columns().get(slot).surprise(fit.encoding.values()[cell], linear, width);
    }

    private double value(int position, double entry) {
        Cells cells = fit.table.cells();
        int slot = cells.col(position);
        return model.columns().get(slot).kind() == Kind.CATEGORY
                ? model.predict(cells.row(position), slot)
                : model.value(slot, model.linear(slot, entry));
    }
}
