package org.rankfit.internal.recommend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.CellCounts;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.Curvature;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.FeatureTable;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.Traits;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.spi.Kernels;

/** Adds to a result the rows and columns that have features and no cells. */
public final class ColdStart {
    /** Most of the cells that will be asked for lie in long lines, so these count for more, up to about this length. */
    private static final double HALF_WEIGHT = 100;

    /** A line's number of clicks is what is predicted, so long lines must not count for more, or new ones would fill the lists. */
    private static final double HALF_WEIGHT_OF_CLICKS = 1e-3;

    private ColdStart() {}

    public static Result extend(Result result, Data data, Machine machine) {
        Traits traits = data.schema().traits();
        Kernels kernels = machine.kernels();
        if (!traits.hasFeatures()) {
            return result;
        }
        Model model = result.model();
        CellCounts counts = result.counts();
        double half = traits.implicit() ? HALF_WEIGHT_OF_CLICKS : HALF_WEIGHT;
        ColdLines rows = new ColdLines(model.rows(), counts.rows(), half, traits.rowFeatures(), kernels);
        ColdLines cols = new ColdLines(model.cols(), counts.cols(), half, traits.colFeatures(), kernels);
        Report report = result.report();
        List<Decision> decisions = new ArrayList<>(report.decisions());
        describe("row", traits.rowFeatures(), rows, decisions);
        describe("column", traits.colFeatures(), cols, decisions);
        Criterion criterion = result.criterion();
        Uncertainty errors = result.uncertainty();
        Model extended = extend(model, rows, cols);
        // Only plain numbers have errors that add to an entry, and further columns go behind the offsets.
        if (model.columns().isShared()
                && model.columns().all(kind -> kind == Kind.NUMBER)
                && model.entries().rank() > criterion.ridge().length) {
            extended = with(
                    extended,
                    new Tastes(data, true, rows, cols, machine),
                    new Tastes(data, false, cols, rows, machine));
        }
        return new Result(
                extended,
                criterion.withNoise(rows.extend(criterion.rowNoise()), cols.extend(criterion.colNoise())),
                new Uncertainty(
                        rows.extend(errors.rows(), model.cols(), report.noiseScale()),
                        cols.extend(errors.cols(), model.rows(), report.noiseScale()),
                        errors.surprises(),
                        errors.ofCells(),
                        errors.unit(),
                        cols.extend(errors.colNoise()),
                        Arrays.copyOf(
                                errors.rowSpread(),
                                errors.rowSpread().length == 0
                                        ? 0
                                        : extended.entries().rank())),
                report.with(report.measurements(), decisions, report.trials(), report.warnings()),
                result.outliers(),
                new CellCounts(rows.counts(counts.rows()), cols.counts(counts.cols())),
                result.clicks(),
                result.nonnegative());
    }

    private static Model with(Model model, Tastes ofRows, Tastes ofCols) {
        Side rows = new Side(
                model.rows().axis(),
                model.rows().slots().beside(ofRows.ofViewers).beside(ofCols.ofFilms));
        Side cols = new Side(
                model.cols().axis(), model.cols().slots().beside(ofRows.ofFilms).beside(ofCols.ofViewers));
        return new Model(
                rows,
                cols,
                false,
                model.link(),
                model.linkScale(),
                model.columns(),
                cols.slots(),
                model.curvature(),
                null);
    }

    /** Columns with features are all of one kind, and have no neighbours. */
    private static Model extend(Model model, ColdLines rows, ColdLines cols) {
        Curvature curvature = model.curvature();
        boolean sameCols = cols.size() == 0;
        return new Model(
                rows.side,
                cols.side,
                model.semidefinite(),
                model.link(),
                model.linkScale(),
                sameCols
                        ? model.columns()
                        : Columns.shared(
                                model.columns().get(0), cols.side.axis().slots()),
                sameCols ? model.entries() : cols.side.slots(),
                curvature == null
                        ? null
                        : new Curvature(
                                curvature.neighbours(),
                                curvature.centres(),
                                curvature.spreads(),
                                rows.extend(curvature.corrections())),
                null);
    }

    private static void describe(
            String noun, @Nullable FeatureTable features, ColdLines lines, List<Decision> decisions) {
        if (features != null) {
            decisions.add(new Decision(
                    noun + " features",
                    "given",
                    Figures.count(features.values().rank(), "number") + " for each id",
                    Figures.count(lines.size(), noun) + " without cells predicted from them"));
        }
    }
}
