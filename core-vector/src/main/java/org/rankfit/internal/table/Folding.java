package org.rankfit.internal.table;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Centred;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.likelihood.BinaryLikelihood;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.sweep.SideEstimate;
import org.rankfit.internal.sweep.SweepPartition;
import org.rankfit.spi.Kernels;

/** Turns a sweep's means into a {@link Model} in the user's units, with the scaling folded into the factors. */
final class Folding {
    private final ScaledTable fit;
    final SideEstimate rows;
    final SideEstimate cols;

    Folding(ScaledTable fit, SweepPartition partition) {
        this.fit = fit;
        rows = partition.estimate(true);
        cols = partition.estimate(false);
    }

    /**
     * Each entry's mean over the beliefs is taken through its link. For an outcome that moderates the entry, and for a
     * count it adds half the doubt; both go into the factors, a row's part and a column's.
     */
    Model model(Axis rowAxis, Axis colAxis) {
        Columns columns = fit.spec.columns();
        Scaling scaling = fit.scaling;
        Kind shared = columns.isShared() ? columns.get(0).kind() : Kind.NUMBER;
        double usual = columns.isShared() ? 0 : Sizes.median(rows.doubts().clone());
        double deviation = fit.spec.loss().deviation();
        Factor left = fold(
                rows,
                false,
                row -> scaling.rowSpreads()[row] * Math.sqrt(moderation(shared, 2 * rows.doubts()[row])),
                row -> scaling.rowCentres()[row] + lift(shared, rows.doubts()[row]));
        Factor entries = fold(
                cols,
                true,
                entry -> deviation
                        * scaling.colSpreads()[entry]
                        * (columns.isShared()
                                ? Math.sqrt(moderation(shared, 2 * cols.doubts()[entry]))
                                : moderation(fit.kind(entry), cols.doubts()[entry] + usual)),
                entry -> scaling.colCentres()[entry] + lift(fit.kind(entry), cols.doubts()[entry] + usual));
        if (!Double.isFinite(Sizes.max(left.values()) + Sizes.max(entries.values()))) {
            throw new IllegalArgumentException("the matrix is too large for double precision; change its units");
        }
        Side right = new Side(colAxis, entries.pickRows(columns.size(), columns::first));
        return new Model(
                new Side(rowAxis, left),
                right,
                false,
                fit.spec.link(),
                deviation,
                columns,
                columns.entries() == columns.size() ? right.slots() : entries,
                null,
                null);
    }

    /** Returns the standard deviation within a row of each column of the left factor. */
    double[] rowSpread() {
        int rank = rows.rank();
        double[] spread = new double[rank + 2];
        double unit = fit.scaling.unit();
        Arrays.setAll(
                spread, c -> c > rank ? 0 : Math.sqrt(rows.uncertainty()[c]) * (c < rank ? Math.sqrt(unit) : unit));
        return spread;
    }

    /** Returns the geometric mean of each component's precisions under the two priors. */
    double[] precisions() {
        double[] precisions = new double[rows.rank()];
        Arrays.setAll(precisions, c -> Math.sqrt(rows.precisions()[c] * cols.precisions()[c]));
        return precisions;
    }

    /** Returns the singular values of the components, without what their levels give the offsets. */
    double[] singularValues(Kernels kernels) {
        Centred centred =
                Centred.of(rows.means().withRank(rows.rank()), cols.means().withRank(rows.rank()));
        double[] values = Svd.inBasesOf(
                        centred.left().scaleRows(row -> fit.scaling.rowSpreads()[row]),
                        centred.right().scaleRows(col -> fit.scaling.colSpreads()[col]),
                        kernels)
                .values();
        Arrays.setAll(values, c -> values[c] * fit.scaling.unit());
        return values;
    }

    private double moderation(Kind kind, double doubt) {
        Link link = fit.spec.link() == Link.PROBIT ? Link.PROBIT : Link.LOGISTIC;
        return kind == Kind.BINARY ? BinaryLikelihood.moderation(link, doubt) : 1;
    }

    private static double lift(Kind kind, double doubt) {
        return kind == Kind.COUNT ? doubt / 2 : 0;
    }

    /** Returns [s·x, c + s·a, s] for each line, or with the last two swapped. The unit is shared by the two sides. */
    private Factor fold(SideEstimate side, boolean swapped, IntToDoubleFunction spread, IntToDoubleFunction centre) {
        int rank = side.rank();
        double unit = fit.scaling.unit();
        Factor folded = side.means()
                .withRank(rank + 2)
                .scaleColumns(c -> Math.sqrt(unit))
                .scaleRows(spread);
        for (int line = 0; line < folded.rows(); line++) {
            double shift = centre.applyAsDouble(line)
                    + spread.applyAsDouble(line) * unit * side.means().get(line, rank);
            folded.set(line, swapped ? rank + 1 : rank, shift);
            folded.set(line, swapped ? rank : rank + 1, spread.applyAsDouble(line));
        }
        return folded;
    }
}
