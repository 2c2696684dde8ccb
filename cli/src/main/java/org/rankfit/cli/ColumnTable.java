package org.rankfit.cli;

import java.util.List;
import org.rankfit.ColumnKind;
import org.rankfit.Fit;
import org.rankfit.cli.page.Table;
import org.rankfit.cli.page.Text;
import org.rankfit.cli.report.ColumnScales;
import org.rankfit.formats.Measurements;

/** The report's list of a table's columns. */
final class ColumnTable {

    private ColumnTable() {}

    static Table of(CellInput input, Fit fit, ColumnScales scales, List<Measurements.Field> fields) {
        Table table = new Table("Column", "Kind", "Limits", "Typical error");
        for (Measurements.Field field : fields) {
            int col = field.col();
            boolean fitted = col >= 0 && scales.isMeasured(col);
            table.row(
                    field.name(),
                    input.kindOf(field, fit),
                    fitted ? limits(fit, col) : "",
                    fitted ? error(fit, col) : "");
        }
        return table;
    }

    private static String limits(Fit fit, int col) {
        if (fit.columnKind(col) == ColumnKind.CATEGORY) {
            int levels = fit.levels(col).size();
            return levels + (levels == 1 ? " level" : " levels");
        }
        double low = fit.limits(col).lower();
        double high = fit.limits(col).upper();
        if (Double.isInfinite(low)) {
            return Double.isInfinite(high) ? "none" : "up to " + Text.number(high);
        }
        return Double.isInfinite(high) ? "from " + Text.number(low) : Text.number(low) + " to " + Text.number(high);
    }

    /** A category's error is the root of the share that it gets wrong. */
    private static String error(Fit fit, int col) {
        double error = fit.typicalError(col);
        return fit.columnKind(col) == ColumnKind.CATEGORY
                ? Math.round(100 * error * error) + "% wrong"
                : Text.number(error);
    }
}
