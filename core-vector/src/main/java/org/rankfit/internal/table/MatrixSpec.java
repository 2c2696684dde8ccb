package org.rankfit.internal.table;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;

/** What every partition of a matrix is told of its {@linkplain MatrixPlan plan}. */
public final class MatrixSpec implements Serializable {
    /** So many values of a column, from all the partitions, give its {@link #summary}. */
    public static final int COLUMN_SAMPLE = Scaling.MOST_VALUES;

    final Column column;
    final Scaling.By by;
    final double centre;
    final double unit;

    /** Errors are squared in this unit, so that none overflows. */
    final double errorUnit;

    private final LossKind loss;

    MatrixSpec(ModelSpec spec, double centre, double unit, double largest) {
        column = spec.columns().get(0);
        by = spec.scaling();
        loss = spec.loss().kind();
        this.centre = centre;
        this.unit = unit;
        errorUnit = TableEstimate.errorUnit(unit, largest);
    }

    /** Returns whether the partitions need each column's {@link #summary}. */
    public boolean readsColumns() {
        return by == Scaling.By.COLUMN || isOfCounts();
    }

    /** Returns what the partitions need to know of a column, from a sample of its values. */
    public double[] summary(double[] values) {
        return isOfCounts()
                ? new double[] {ScaledTable.firstOffset(Sizes.sum(values, 0, values.length), values.length)}
                : Scaling.measure(encoded(column, values), true);
    }

    boolean isOfCounts() {
        return column.kind() == Kind.COUNT;
    }

    ModelSpec of(int cols) {
        return new ModelSpec(Columns.shared(column, cols), List.of(), by, LossSpec.of(loss), OptionalInt.empty());
    }

    static double[] encoded(Column column, double[] values) {
        return Arrays.stream(values).map(value -> column.encode(value, 0)).toArray();
    }
}
