package org.rankfit.internal.table;

import java.util.Arrays;
import java.util.function.Function;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.likelihood.CountLikelihood;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.sweep.Observations;

/** A table, or one partition of it, as one model sees it: encoded and scaled. */
class ScaledTable {
    /** Values beyond so many spreads are taken at that, so that their powers stay finite in single precision. */
    private static final double LARGEST = 1e6;

    final Table table;
    final ModelSpec spec;
    final Encoding encoding;
    final Scaling scaling;

    ScaledTable(Table table, ModelSpec spec, Function<Encoding, Scaling> scalingOf) {
        this.table = table;
        this.spec = spec;
        encoding = Encoding.of(table.cells(), table.values(), spec.columns());
        scaling = scalingOf.apply(encoding);
    }

    /** A count's entry is a log, which may start far from zero. */
    static double firstOffset(double sum, int count) {
        return StrictMath.log((sum + 0.5) / (count + 1));
    }

    final Kind kind(int entry) {
        return spec.columns().get(encoding.slots()[entry]).kind();
    }

    final Observations observations() {
        Cells cells = encoding.cells();
        double[] values = encoding.values();
        double[] largest = new double[cells.cols()];
        Arrays.setAll(largest, entry -> kind(entry).isReal() ? LARGEST : CountLikelihood.LARGEST);
        return new Observations(
                cells,
                cell -> Sizes.clip(
                        scaling.apply(cells.row(cell), cells.col(cell), values[cell]), largest[cells.col(cell)]),
                table.weights() == null
                        ? null
                        : cell -> table.weight(encoding.source().applyAsInt(cell)));
    }
}
