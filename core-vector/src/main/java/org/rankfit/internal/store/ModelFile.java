package org.rankfit.internal.store;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Attempt;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.objective.GramPenalty;

/** Writes and reads a fit as a versioned .npz. docs/model-file.md gives the layout. */
public final class ModelFile {

    private static final String FORMAT = "rankfit-model";
    private static final int VERSION = 1;

    private ModelFile() {}

    public static void write(Result result, OutputStream stream) throws IOException {
        try (NpzWriter out = new NpzWriter(stream)) {
            out.text("format", FORMAT);
            integer(out, "version", VERSION);
            Model model = result.model();
            write(out, "row", "left", model.rows());
            write(out, "col", "right", model.cols());
            integer(out, "semidefinite", model.semidefinite() ? 1 : 0);
            out.text("link", model.link().name().toLowerCase(Locale.ROOT));
            real(out, "link_scale", model.linkScale());
            write(out, result.criterion());
            write(out, result.uncertainty());
            write(out, result.report());
            write(out, result.outliers());
        }
    }

    public static Result read(Path path) throws IOException {
        try (NpzReader in = new NpzReader(path)) {
            if (!in.has("format") || !in.texts("format").equals(List.of(FORMAT))) {
                throw new IOException("it is not a rankfit model");
            }
            int version = integer(in, "version");
            if (version > VERSION) {
                throw new IOException("it has model format " + version + ", but this rankfit reads up to " + VERSION
                        + "; upgrade rankfit");
            }
            Model model = new Model(
                    side(in, "row", "left"),
                    side(in, "col", "right"),
                    integer(in, "semidefinite") == 1,
                    Link.valueOf(text(in, "link").toUpperCase(Locale.ROOT)),
                    real(in, "link_scale"));
            require(model.rows().slots().rank() == model.cols().slots().rank(), "its factors differ in rank");
            return new Result(model, criterion(in, model), uncertainty(in, model), report(in), outliers(in, model));
        } catch (IllegalArgumentException e) {
            throw new IOException("the model is damaged: " + e.getMessage(), e);
        }
    }

    private static void write(NpzWriter out, String axisName, String factorName, Side side) throws IOException {
        Axis axis = side.axis();
        Factor factor = side.slots();
        integer(out, axisName + "_count", axis.size());
        out.ints(
                axisName + "_index",
                IntStream.range(0, axis.slots()).map(axis::indexOfSlot).toArray(),
                axis.slots());
        out.texts(axisName + "_labels", axis.hasLabels() ? axis.labels() : List.of());
        out.doubles(factorName, Arrays.copyOf(factor.values(), factor.size()), factor.rows(), factor.rank());
    }

    private static Side side(NpzReader in, String axisName, String factorName) throws IOException {
        int size = integer(in, axisName + "_count");
        int[] occupied = in.ints(axisName + "_index");
        for (int slot = 0; slot < occupied.length; slot++) {
            require(
                    occupied[slot] > (slot == 0 ? -1 : occupied[slot - 1]) && occupied[slot] < size,
                    axisName + "_index is out of order or range");
        }
        int[] shape = in.shape(factorName);
        require(shape.length == 2 && shape[0] == occupied.length && shape[0] > 0, factorName + " has the wrong shape");
        double[] values = in.doubles(factorName);
        require(Double.isFinite(Sizes.max(values)), factorName + " holds a value that is not finite");
        List<String> labels = in.texts(axisName + "_labels");
        return new Side(
                new Axis(size, occupied, labels.isEmpty() ? null : labels), Factor.of(values, shape[0], shape[1]));
    }

    private static void write(NpzWriter out, Criterion criterion) throws IOException {
        out.text("loss", criterion.loss().kind().label());
        real(out, "loss_scale", criterion.loss().scale());
        real(out, "bandwidth", criterion.loss().bandwidth());
        real(out, "mix", criterion.loss().mix());
        vector(out, "ridge", criterion.ridge());
        real(out, "matrix_ridge", criterion.penalty().matrixRidge());
        real(out, "balance", criterion.penalty().balance());
        vector(out, "row_noise", criterion.rowNoise());
        vector(out, "col_noise", criterion.colNoise());
        integer(out, "averaged", criterion.averaged() ? 1 : 0);
    }

    private static Criterion criterion(NpzReader in, Model model) throws IOException {
        int offsetColumns = model.rows().slots().rank() - in.doubles("ridge").length;
        require(offsetColumns == 0 || offsetColumns == 2, "ridge does not match the factors");
        boolean weighted = in.doubles("row_noise").length > 0;
        LossKind kind = LossKind.valueOf(text(in, "loss").toUpperCase(Locale.ROOT));
        return new Criterion(
                new Tuned(kind, real(in, "loss_scale"), real(in, "bandwidth"), real(in, "mix")),
                in.doubles("ridge"),
                new GramPenalty(real(in, "matrix_ridge"), real(in, "balance")),
                weighted ? bySlot(in, "row_noise", model.rows()) : new double[0],
                weighted ? bySlot(in, "col_noise", model.cols()) : new double[0],
                integer(in, "averaged") == 1);
    }

    private static void write(NpzWriter out, Uncertainty uncertainty) throws IOException {
        vector(out, "row_scale", uncertainty.rows().scale());
        vector(out, "row_doubt", uncertainty.rows().doubt());
        vector(out, "col_scale", uncertainty.cols().scale());
        vector(out, "col_doubt", uncertainty.cols().doubt());
        vector(out, "surprises", uncertainty.surprises());
        integer(out, "of_cells", uncertainty.ofCells() ? 1 : 0);
    }

    private static Uncertainty uncertainty(NpzReader in, Model model) throws IOException {
        double[] surprises = in.doubles("surprises");
        require(surprises.length > 0 && Double.isFinite(Sizes.max(surprises)), "surprises is empty or not finite");
        return new Uncertainty(
                new Reliability(bySlot(in, "row_scale", model.rows()), bySlot(in, "row_doubt", model.rows())),
                new Reliability(bySlot(in, "col_scale", model.cols()), bySlot(in, "col_doubt", model.cols())),
                surprises,
                integer(in, "of_cells") == 1);
    }

    private static double[] bySlot(NpzReader in, String name, Side side) throws IOException {
        double[] values = in.doubles(name);
        require(values.length == side.axis().slots(), name + " has the wrong length");
        require(
                Arrays.stream(values).allMatch(value -> value >= 0 && Double.isFinite(value)),
                name + " holds a value that is negative or not finite");
        return values;
    }

    private static void write(NpzWriter out, Report report) throws IOException {
        integer(out, "measurements", report.measurements());
        integer(out, "rank", report.rank());
        integer(out, "effective_rank", report.effectiveRank());
        vector(out, "singular_values", report.singularValues());

        out.text("backend", report.backend());
        integer(out, "converged", report.converged() ? 1 : 0);
        integer(out, "iterations", report.iterations());
        real(out, "objective", report.objective());
        real(out, "train_rmse", report.trainRmse());
        real(out, "noise_scale", report.noiseScale());
        out.texts(
                "choices",
                report.decisions().stream()
                        .flatMap(decision ->
                                Stream.of(decision.name(), decision.asked(), decision.used(), decision.reason()))
                        .toList());
        out.texts("trial_model", report.trials().stream().map(Attempt::model).toList());
        out.ints(
                "trial_rank",
                report.trials().stream().mapToInt(Attempt::rank).toArray(),
                report.trials().size());
        vector(
                out,
                "trial_error",
                report.trials().stream().mapToDouble(Attempt::error).toArray());
        out.texts("warnings", report.warnings());
    }

    private static Report report(NpzReader in) throws IOException {
        List<String> fields = in.texts("choices");
        require(fields.size() % 4 == 0, "choices is cut short");
        List<Decision> decisions = IntStream.range(0, fields.size() / 4)
                .mapToObj(i -> new Decision(
                        fields.get(4 * i), fields.get(4 * i + 1), fields.get(4 * i + 2), fields.get(4 * i + 3)))
                .toList();
        return new Report(
                integer(in, "measurements"),
                integer(in, "rank"),
                integer(in, "effective_rank"),
                in.doubles("singular_values"),
                text(in, "backend"),
                integer(in, "converged") == 1,
                integer(in, "iterations"),
                real(in, "objective"),
                real(in, "train_rmse"),
                real(in, "noise_scale"),
                decisions,
                trials(in),
                List.copyOf(in.texts("warnings")));
    }

    private static List<Attempt> trials(NpzReader in) throws IOException {
        List<String> models = in.texts("trial_model");
        int[] ranks = in.ints("trial_rank");
        double[] errors = in.doubles("trial_error");
        require(ranks.length == models.size() && errors.length == models.size(), "the trials' arrays differ in length");
        return IntStream.range(0, ranks.length)
                .mapToObj(i -> new Attempt(models.get(i), ranks[i], errors[i]))
                .toList();
    }

    private static void write(NpzWriter out, Outliers outliers) throws IOException {
        out.ints("outlier_measurement", outliers.measurement(), outliers.size());
        out.ints("outlier_row", outliers.row(), outliers.size());
        out.ints("outlier_col", outliers.col(), outliers.size());
        vector(out, "outlier_value", outliers.value());
        vector(out, "outlier_expected", outliers.expected());
        vector(out, "outlier_score", outliers.score());
    }

    private static Outliers outliers(NpzReader in, Model model) throws IOException {
        Outliers outliers = new Outliers(
                in.ints("outlier_measurement"),
                in.ints("outlier_row"),
                in.ints("outlier_col"),
                in.doubles("outlier_value"),
                in.doubles("outlier_expected"),
                in.doubles("outlier_score"));
        require(
                IntStream.of(
                                outliers.row().length,
                                outliers.col().length,
                                outliers.value().length,
                                outliers.expected().length,
                                outliers.score().length)
                        .allMatch(length -> length == outliers.size()),
                "the outliers' arrays differ in length");
        for (int i = 0; i < outliers.size(); i++) {
            require(
                    outliers.row()[i] < model.rows().axis().size()
                            && outliers.col()[i] < model.cols().axis().size()
                            && (outliers.row()[i] < 0) == (outliers.col()[i] < 0),
                    "an outlier lies outside the matrix");
        }
        return outliers;
    }

    private static void integer(NpzWriter out, String name, int value) throws IOException {
        out.ints(name, new int[] {value});
    }

    private static int integer(NpzReader in, String name) throws IOException {
        requireScalar(in, name);
        return in.ints(name)[0];
    }

    private static void real(NpzWriter out, String name, double value) throws IOException {
        out.doubles(name, new double[] {value});
    }

    private static double real(NpzReader in, String name) throws IOException {
        requireScalar(in, name);
        return in.doubles(name)[0];
    }

    private static void vector(NpzWriter out, String name, double[] values) throws IOException {
        out.doubles(name, values, values.length);
    }

    private static String text(NpzReader in, String name) throws IOException {
        requireScalar(in, name);
        return in.texts(name).get(0);
    }

    private static void requireScalar(NpzReader in, String name) throws IOException {
        require(in.shape(name).length == 0, name + " is not a single value");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
