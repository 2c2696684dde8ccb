package org.rankfit.internal.store;

import static org.rankfit.internal.store.ModelArrays.require;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.rankfit.internal.model.Attempt;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Report;
import org.rankfit.io.NpzWriter;

/** The arrays of a model file that tell how the fit went. No prediction depends on them. */
final class AccountArrays {
    private AccountArrays() {}

    static void write(NpzWriter out, Report report) throws IOException {
        out.integer("measurements", report.measurements());
        out.integer("rank", report.rank());
        out.integer("effective_rank", report.effectiveRank());
        out.vector("singular_values", report.singularValues());
        out.text("backend", report.backend());
        out.flag("converged", report.converged());
        out.integer("iterations", report.iterations());
        out.real("objective", report.objective());
        out.real("train_rmse", report.trainRmse());
        out.real("noise_scale", report.noiseScale());
        out.vector("col_error", report.colErrors());
        List<Decision> choices = report.decisions();
        out.texts("choice_name", choices.stream().map(Decision::name).toList());
        out.texts("choice_asked", choices.stream().map(Decision::asked).toList());
        out.texts("choice_used", choices.stream().map(Decision::used).toList());
        out.texts("choice_reason", choices.stream().map(Decision::reason).toList());
        List<Attempt> trials = report.trials();
        out.texts("trial_model", trials.stream().map(Attempt::model).toList());
        out.vector("trial_rank", trials.stream().mapToInt(Attempt::rank).toArray());
        out.vector("trial_error", trials.stream().mapToDouble(Attempt::error).toArray());
        out.texts("warnings", report.warnings());
    }

    static Report report(ModelArrays in, double[] colErrors) throws IOException {
        return new Report(
                in.integer("measurements"),
                in.integer("rank"),
                in.integer("effective_rank"),
                in.doubles("singular_values"),
                in.text("backend"),
                in.flag("converged"),
                in.integer("iterations"),
                in.real("objective"),
                in.real("train_rmse"),
                in.real("noise_scale"),
                colErrors,
                choices(in),
                trials(in),
                in.texts("warnings"));
    }

    private static List<Decision> choices(ModelArrays in) throws IOException {
        in.requireOneLength("choice_name", "choice_asked", "choice_used", "choice_reason");
        List<String> names = in.texts("choice_name");
        List<String> asked = in.texts("choice_asked");
        List<String> used = in.texts("choice_used");
        List<String> reasons = in.texts("choice_reason");
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Decision(names.get(i), asked.get(i), used.get(i), reasons.get(i)))
                .toList();
    }

    private static List<Attempt> trials(ModelArrays in) throws IOException {
        in.requireOneLength("trial_model", "trial_rank", "trial_error");
        List<String> models = in.texts("trial_model");
        int[] ranks = in.ints("trial_rank");
        double[] errors = in.doubles("trial_error");
        return IntStream.range(0, ranks.length)
                .mapToObj(i -> new Attempt(models.get(i), ranks[i], errors[i]))
                .toList();
    }

    static void write(NpzWriter out, Outliers outliers) throws IOException {
        out.vector("outlier_measurement", outliers.measurement());
        out.vector("outlier_row", outliers.row());
        out.vector("outlier_col", outliers.col());
        out.vector("outlier_value", outliers.value());
        out.vector("outlier_expected", outliers.expected());
        out.vector("outlier_score", outliers.score());
    }

    static Outliers outliers(ModelArrays in, Model model) throws IOException {
        in.requireOneLength(
                "outlier_measurement",
                "outlier_row",
                "outlier_col",
                "outlier_value",
                "outlier_expected",
                "outlier_score");
        int[] rows = in.ints("outlier_row");
        int[] cols = in.ints("outlier_col");
        boolean withoutCells =
                IntStream.concat(IntStream.of(rows), IntStream.of(cols)).allMatch(index -> index == -1);
        require(
                withoutCells
                        || (lieOn(model.rows().axis(), rows)
                                && lieOn(model.cols().axis(), cols)),
                "an outlier lies outside the matrix");
        return new Outliers(
                in.ints("outlier_measurement"),
                rows,
                cols,
                in.doubles("outlier_value"),
                in.doubles("outlier_expected"),
                in.doubles("outlier_score"));
    }

    private static boolean lieOn(Axis axis, int[] indices) {
        return IntStream.of(indices).allMatch(index -> index >= 0 && index < axis.size());
    }
}
