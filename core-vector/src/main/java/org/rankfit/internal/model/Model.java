package org.rankfit.internal.model;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.likelihood.CategoryLikelihood;
import org.rankfit.internal.loss.Link;

/**
 * What predicts: the two factors, in the data's own units, and what turns their product into a measurement. A model with
 * offsets has two more columns in each: [s·u, shift, s] and [s·v, s, shift], where s is a spread.
 *
 * @param link that of a matrix; a table's columns each have their kind's
 * @param linkScale what an entry is divided by before the link: the probit's σ, and otherwise 1
 * @param entries the right factor with a row for each {@linkplain Columns#first entry}, where {@code cols} has only each
 *     category's first
 */
public record Model(
        Side rows,
        Side cols,
        boolean semidefinite,
        Link link,
        double linkScale,
        Columns columns,
        Factor entries,
        @Nullable Curvature curvature,
        @Nullable Timeline timeline) {

    /** Returns the model of a matrix whose estimates have no limits. */
    public static Model of(Side rows, Side cols, boolean semidefinite, Link link, double linkScale, LossKind loss) {
        Column column = loss.isBinary()
                ? new Column(Kind.BINARY, 0, 1, List.of())
                : Column.of(loss == LossKind.POISSON ? Kind.COUNT : Kind.NUMBER);
        Columns columns = Columns.shared(column, cols.axis().slots());
        return new Model(rows, cols, semidefinite, link, linkScale, columns, cols.slots(), null, null);
    }

    public Model withAxes(Axis rowAxis, Axis colAxis) {
        Side newRows = new Side(rowAxis, rows.slots());
        Side newCols = new Side(colAxis, cols.slots());
        return new Model(newRows, newCols, semidefinite, link, linkScale, columns, entries, curvature, timeline);
    }

    public Model with(Columns newColumns, Factor newEntries, @Nullable Curvature newCurvature) {
        return new Model(rows, cols, semidefinite, link, linkScale, newColumns, newEntries, newCurvature, timeline);
    }

    public Model with(Timeline newTimeline) {
        return new Model(rows, cols, semidefinite, link, linkScale, columns, entries, curvature, newTimeline);
    }

    /** Returns what time says of a cell, by index and not by slot, or null if it says nothing. */
    public @Nullable Belief inTime(int row, int col) {
        return timeline != null && timeline.covers(row, col) ? timeline.at(row, col) : null;
    }

    /** As {@link #predict(int, int)}, with time where it covers the cell. */
    public double predictInTime(int rowSlot, int colSlot) {
        Belief belief = rowSlot < 0
                ? null
                : inTime(rows.axis().indexOfSlot(rowSlot), cols.axis().indexOfSlot(colSlot));
        return belief == null ? predict(rowSlot, colSlot) : belief.value();
    }

    /** Predicts by slot; a negative slot stands for the mean of the others. */
    public double predict(int rowSlot, int colSlot) {
        return predict(rowSlot, colSlot, entry(rowSlot, colSlot));
    }

    /** As {@link #predict(int, int)}, given the cell's {@link #entry(int, int)}. It allocates nothing. */
    public double predict(int rowSlot, int colSlot, double entry) {
        return columns.get(colSlot).kind() == Kind.CATEGORY
                ? likeliestLevel(rowSlot, colSlot)
                : value(colSlot, linear(colSlot, entry) + correction(rowSlot, colSlot));
    }

    /** Returns a prediction on the data's own scale, which for a matrix of −1 and 1 is not the probability. */
    public double asMeasured(int colSlot, double prediction) {
        Column column = columns.get(colSlot);
        return columns.isShared() && column.kind() == Kind.BINARY ? between(column, prediction) : prediction;
    }

    /** Returns an entry of the matrix, before the link. */
    public double entry(int rowSlot, int colSlot) {
        return rows.dot(rowSlot, cols, colSlot);
    }

    /** Returns an entry of some other row of the left factor. */
    public double entry(double[] row, int colSlot) {
        return Factor.of(row, 1, row.length).rowDot(0, Factor.of(cols.row(colSlot), 1, row.length), 0);
    }

    /** Returns what the factors expect of a cell's {@linkplain Column#encode encoded} value, from its entry. */
    public double linear(int colSlot, double entry) {
        Kind kind = columns.get(colSlot).kind();
        return kind == Kind.LOG ? entry : (columns.isShared() ? link : kind.link()).mean(entry / linkScale);
    }

    /** Returns the linear estimate of each entry of a row of the left factor. */
    public double[] linear(double[] row) {
        double[] estimates = new double[columns.entries()];
        Factor left = Factor.of(row, 1, row.length);
        Arrays.setAll(estimates, entry -> left.rowDot(0, entries, entry));
        throughLinks(estimates);
        return estimates;
    }

    /** Turns all the entries of a row into linear estimates. */
    public void throughLinks(double[] row) {
        for (int slot = 0; slot < columns.size(); slot++) {
            if (columns.get(slot).kind() == Kind.CATEGORY) {
                CategoryLikelihood.softmax(row, columns.first(slot), columns.first(slot + 1));
            } else {
                row[columns.first(slot)] = linear(slot, row[columns.first(slot)]);
            }
        }
    }

    /** Returns what similar rows add to a cell's linear estimate. */
    public double correction(int rowSlot, int colSlot) {
        return curvature == null || rowSlot < 0 || colSlot < 0
                ? 0
                : curvature.corrections().get(rowSlot, columns.first(colSlot));
    }

    /** Returns a cell's prediction from the estimates of all its row's entries. A category's is its likeliest level. */
    public double value(int colSlot, double[] estimates) {
        int first = columns.first(colSlot);
        if (columns.get(colSlot).kind() != Kind.CATEGORY) {
            return value(colSlot, estimates[first]);
        }
        return Sizes.fallingOrder(Arrays.copyOfRange(estimates, first, columns.first(colSlot + 1)))[0];
    }

    /** Returns the prediction, within its column's limits, from an estimate of the encoded value. */
    public double value(int colSlot, double estimate) {
        Column column = columns.get(colSlot);
        return switch (column.kind()) {
            case BINARY ->
                columns.isShared() ? Link.probability(estimate) : between(column, Link.probability(estimate));
            case LOG -> column.limit(Link.EXPONENTIAL.mean(estimate));
            case NUMBER, COUNT, CATEGORY -> column.limit(estimate);
        };
    }

    /** The softmax of the levels' entries plus their corrections. Each pass takes the products anew, to need no array. */
    private int likeliestLevel(int rowSlot, int colSlot) {
        int first = columns.first(colSlot);
        int end = columns.first(colSlot + 1);
        double highest = Double.NEGATIVE_INFINITY;
        for (int entry = first; entry < end; entry++) {
            highest = Math.max(highest, rows.dot(rowSlot, entries, entry));
        }
        double sum = 0;
        for (int entry = first; entry < end; entry++) {
            sum += StrictMath.exp(rows.dot(rowSlot, entries, entry) - highest);
        }
        int likeliest = first;
        double best = Double.NEGATIVE_INFINITY;
        for (int entry = first; entry < end; entry++) {
            double chance = StrictMath.exp(rows.dot(rowSlot, entries, entry) - highest) / sum
                    + (curvature == null || rowSlot < 0
                            ? 0
                            : curvature.corrections().get(rowSlot, entry));
            if (chance > best) {
                best = chance;
                likeliest = entry;
            }
        }
        return likeliest - first;
    }

    private static double between(Column binary, double probability) {
        return binary.low() + (binary.high() - binary.low()) * probability;
    }
}
