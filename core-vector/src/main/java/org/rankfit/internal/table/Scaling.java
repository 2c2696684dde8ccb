package org.rankfit.internal.table;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.operator.Cells;

/**
 * What brings a table's values near 1: y = cᵢ + cⱼ + unit·sᵢ·sⱼ·entry. Centres and spreads come from medians. They belong
 * to one side, and the other's are 0 and 1. Entries behind a link are left as they are.
 *
 * @param unit the typical spread, which the lines' own are relative to
 */
@SuppressWarnings("ArrayRecordComponent")
record Scaling(double unit, double[] rowCentres, double[] rowSpreads, double[] colCentres, double[] colSpreads)
        implements Serializable {
    /** A line's spread heeds deviations up to so many times their median. */
    private static final double REACH = 4;

    /** A constant line is given this share of its size as its spread. */
    static final double CONSTANT = 1e-6;

    /** Lines with fewer values than this do not show their spreads. */
    private static final int SHORTEST = 4;

    static final int MOST_VALUES = 4096;

    /** So many values of so many lines show whether the lines differ. */
    private static final int FEW_LINES = 256;

    private static final int FEW_VALUES = 64;

    /** Lines of one low-rank matrix differ less: in the deviation of their log spreads, and in any one by a factor. */
    private static final double UNEVEN = 0.45;

    private static final double APART = 5;

    /** Whose centre and spread a value is measured by. */
    enum By {
        MATRIX("offsets"),
        COLUMN("offsets, columns scaled"),
        ROW("offsets, rows scaled");

        final String label;

        By(String label) {
            this.label = label;
        }
    }

    /** Takes the encoded values, and which columns hold real ones. */
    static Scaling of(By by, Cells cells, double[] values, IntPredicate isReal) {
        double[] rowCentres = new double[cells.rows()];
        double[] rowSpreads = new double[cells.rows()];
        double[] colCentres = new double[cells.cols()];
        double[] colSpreads = new double[cells.cols()];
        Arrays.fill(rowSpreads, 1);
        Arrays.fill(colSpreads, 1);
        double unit;
        if (by == By.ROW) {
            unit = measure(Lines.split(values, cells.rowCounts(), cells::row, MOST_VALUES), rowCentres, rowSpreads);
        } else if (by == By.COLUMN) {
            int[] counts = cells.colCounts();
            Arrays.setAll(counts, col -> isReal.test(col) ? counts[col] : 0);
            unit = measure(Lines.split(values, counts, cells::col, MOST_VALUES), colCentres, colSpreads);
            Arrays.setAll(colSpreads, col -> isReal.test(col) ? colSpreads[col] : 1 / unit);
        } else if (isReal.test(0)) {
            double[] measure = ofMatrix(values);
            Arrays.fill(colCentres, measure[0]);
            unit = measure[1];
        } else {
            unit = 1;
        }
        return new Scaling(unit, rowCentres, rowSpreads, colCentres, colSpreads);
    }

    /** Returns the scaling of one partition of a matrix. Takes each column's {@link #measure}, if those are scaled. */
    static Scaling ofPart(MatrixSpec spec, Encoding part, double[][] ofCols) {
        Cells cells = part.cells();
        Scaling scaling = new Scaling(
                spec.unit,
                new double[cells.rows()],
                new double[cells.rows()],
                new double[cells.cols()],
                new double[cells.cols()]);
        Arrays.fill(scaling.rowSpreads, 1);
        Arrays.fill(scaling.colSpreads, 1);
        switch (spec.by) {
            case MATRIX -> Arrays.fill(scaling.colCentres, spec.centre);
            case COLUMN -> relate(ofCols, spec.unit, scaling.colCentres, scaling.colSpreads);
            case ROW ->
                relate(
                        measures(Lines.split(part.values(), cells.rowCounts(), cells::row, MOST_VALUES), true),
                        spec.unit,
                        scaling.rowCentres,
                        scaling.rowSpreads);
        }
        return scaling;
    }

    /** Returns the centre and the unit that all the values share. */
    static double[] ofMatrix(double[] values) {
        double[] centre = new double[1];
        double[] sample = Sizes.sample(values.length, MOST_VALUES, cell -> values[cell]);
        double unit = measure(new double[][] {sample}, centre, new double[1]);
        return new double[] {centre[0], unit};
    }

    /** Returns whether one side's lines differ so much in size or level that they may need scales of their own. */
    static boolean differ(double[] values, int[] counts, IntUnaryOperator lineOf) {
        int[] chosen = new int[counts.length];
        for (int line : Sizes.positions(counts.length, Math.min(counts.length, FEW_LINES))) {
            chosen[line] = counts[line] >= 2 * SHORTEST ? counts[line] : 0;
        }
        double[][] lines = Arrays.stream(Lines.split(values, chosen, lineOf, FEW_VALUES))
                .filter(line -> line.length > 0)
                .toArray(double[][]::new);
        if (2 * lines.length < Math.min(counts.length, FEW_LINES)) {
            return false;
        }
        double[] centres = new double[lines.length];
        double[] spreads = new double[lines.length];
        double unit = measure(lines, centres, spreads);
        double middle = Sizes.median(centres.clone());
        double excess = 0;
        for (int line = 0; line < lines.length; line++) {
            if (spreads[line] > APART || Math.abs(centres[line] - middle) > APART * unit) {
                return true;
            }
            // By chance alone, the log of a spread of n values has a variance near 1/n.
            excess += StrictMath.pow(StrictMath.log(spreads[line]), 2) - 1.0 / lines[line].length;
        }
        return excess > UNEVEN * UNEVEN * lines.length;
    }

    /** Returns a value on the model's scale. */
    double apply(int row, int col, double value) {
        return (value - rowCentres[row] - colCentres[col]) / spread(row, col);
    }

    double undo(int row, int col, double entry) {
        return rowCentres[row] + colCentres[col] + spread(row, col) * entry;
    }

    double spread(int row, int col) {
        return unit * rowSpreads[row] * colSpreads[col];
    }

    /** Sets each line's centre and its spread over the typical one, and returns that. */
    private static double measure(double[][] lines, double[] centres, double[] spreads) {
        double[][] measures = measures(lines, lines.length > 1);
        double[] own =
                Arrays.stream(measures).mapToDouble(measure -> measure[1]).toArray();
        double unit = Sizes.max(own) > 0
                ? Sizes.typical(own) / Sizes.DEVIATION_PER_MEDIAN
                : Sizes.typical(Arrays.stream(measures)
                        .mapToDouble(measure -> measure[0])
                        .toArray());
        relate(measures, unit, centres, spreads);
        return unit;
    }

    /** Returns a line's centre, its spread or 0, and 1 if it is a constant among other lines. */
    static double[] measure(double[] line, boolean amongOthers) {
        if (line.length == 0) {
            return new double[3];
        }
        boolean isTelling = line.length >= SHORTEST;
        boolean isConstant = amongOthers
                && isTelling
                && Arrays.stream(line).distinct().limit(2).count() == 1;
        double centre = Sizes.median(line);
        return new double[] {centre, isTelling ? spread(line, centre) : 0, isConstant ? 1 : 0};
    }

    private static double[][] measures(double[][] lines, boolean amongOthers) {
        return Arrays.stream(lines).map(line -> measure(line, amongOthers)).toArray(double[][]::new);
    }

    private static void relate(double[][] measures, double unit, double[] centres, double[] spreads) {
        for (int line = 0; line < measures.length; line++) {
            double[] measure = measures[line];
            double size = Math.abs(measure[0]) / unit;
            double stand = measure[2] > 0 ? CONSTANT * (size > 0 ? size : 1) : Math.max(size, 1);
            centres[line] = measure[0];
            spreads[line] = Math.max(measure[1] > 0 ? measure[1] / unit : stand, Double.MIN_NORMAL);
        }
    }

    /** Returns the root mean square of the deviations, with gross ones cut off. If only one is not zero, it is gross. */
    static double spread(double[] values, double centre) {
        double[] deviations = new double[values.length];
        Arrays.setAll(deviations, i -> Sizes.clip(values[i] - centre, Double.MAX_VALUE));
        if (Arrays.stream(deviations).filter(deviation -> deviation != 0).count() < 2) {
            return 0;
        }
        double reach = REACH * (Sizes.typical(deviations) / Sizes.DEVIATION_PER_MEDIAN);
        Arrays.setAll(deviations, i -> Sizes.clip(deviations[i], reach));
        return Sizes.rms(deviations);
    }
}
