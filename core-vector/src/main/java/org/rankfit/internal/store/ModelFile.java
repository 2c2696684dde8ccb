package org.rankfit.internal.store;

import static org.rankfit.internal.store.ModelArrays.require;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.io.NpzReader;
import org.rankfit.io.NpzWriter;
import org.rankfit.io.UnsuitableFileException;

/** Writes and reads a fit as a versioned .npz. docs/model-file.md gives the layout, and the rules for changing it. */
public final class ModelFile {
    private static final String FORMAT = "rankfit-model";
    private static final int VERSION = 2;

    private ModelFile() {}

    public static void write(Result result, OutputStream stream) throws IOException {
        try (NpzWriter out = new NpzWriter(stream)) {
            out.text("format", FORMAT);
            // The version is the lowest whose readers predict rightly.
            out.integer("version", ColumnArrays.matter(result) || result.model().timeline() != null ? VERSION : 1);
            write(out, result.model());
            ColumnArrays.write(out, result.model());
            TraitArrays.write(out, result);
            TimeArrays.write(out, result.model());
            write(out, result.uncertainty());
            write(out, result.criterion());
            AccountArrays.write(out, result.report());
            AccountArrays.write(out, result.outliers());
        }
    }

    public static Result read(Path path) throws IOException {
        try (NpzReader archive = new NpzReader(path)) {
            return read(new ModelArrays(archive));
        }
    }

    private static Result read(ModelArrays in) throws IOException {
        try {
            // The first release wrote no columns, and none of the arrays that came with them.
            boolean hasColumns = checkVersion(in) > 1 || in.archive().has("col_kind");
            Model model = hasColumns ? TimeArrays.read(in, ColumnArrays.read(in, model(in))) : model(in);
            return new Result(
                    model,
                    criterion(in, model),
                    hasColumns ? forNewRows(in, model) : uncertainty(in, model),
                    AccountArrays.report(
                            in,
                            hasColumns && in.flag("of_table") ? bySlot(in, "col_error", model.cols()) : new double[0]),
                    AccountArrays.outliers(in, model),
                    TraitArrays.counts(in, model),
                    TraitArrays.clicks(in),
                    TraitArrays.nonnegative(in, model));
        } catch (UnsuitableFileException e) {
            throw e;
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException("the model is damaged: " + e.getMessage(), e);
        }
    }

    private static int checkVersion(ModelArrays in) throws IOException {
        if (!in.archive().has("format") || !in.archive().texts("format").equals(List.of(FORMAT))) {
            throw new UnsuitableFileException("it is not a rankfit model");
        }
        int version = in.integer("version");
        if (version > VERSION) {
            throw new UnsuitableFileException("it has model format " + version + ", but this rankfit reads up to "
                    + VERSION + "; upgrade rankfit");
        }
        require(version >= 1, "version is " + version);
        return version;
    }

    private static void write(NpzWriter out, Model model) throws IOException {
        write(out, "row", "left", model.rows());
        write(out, "col", "right", model.cols());
        out.flag("semidefinite", model.semidefinite());
        out.text("link", model.link().name().toLowerCase(Locale.ROOT));
        out.real("link_scale", model.linkScale());
    }

    private static Model model(ModelArrays in) throws IOException {
        Side rows = side(in, "row", "left");
        Side cols = side(in, "col", "right");
        require(rows.slots().rank() == cols.slots().rank(), "left and right differ in their columns");
        boolean semidefinite = in.flag("semidefinite");
        require(!semidefinite || rows.axis().size() == cols.axis().size(), "it is semidefinite, but not square");
        double linkScale = in.real("link_scale");
        require(linkScale > 0 && Double.isFinite(linkScale), "link_scale is " + linkScale);
        return Model.of(
                rows, cols, semidefinite, in.named("link", Link.class), linkScale, in.named("loss", LossKind.class));
    }

    private static void write(NpzWriter out, String axisName, String factorName, Side side) throws IOException {
        Axis axis = side.axis();
        out.integer(axisName + "_count", axis.size());
        out.texts(axisName + "_labels", axis.hasLabels() ? axis.labels() : List.of());
        out.integer(axisName + "_first", axis.first());
        out.vector(
                axisName + "_index",
                IntStream.range(0, axis.slots()).map(axis::indexOfSlot).toArray());
        ColumnArrays.write(out, factorName, side.slots());
    }

    private static Side side(ModelArrays in, String axisName, String factorName) throws IOException {
        int size = in.integer(axisName + "_count");
        int first = in.integer(axisName + "_first");
        require(first >= 0 && first - 1L + size <= Integer.MAX_VALUE, axisName + "_first is out of range");
        int[] occupied = in.ints(axisName + "_index");
        boolean rising = IntStream.range(1, occupied.length).allMatch(slot -> occupied[slot - 1] < occupied[slot]);
        require(
                rising && occupied.length > 0 && occupied[0] >= 0 && occupied[occupied.length - 1] < size,
                axisName + "_index is empty, out of order or out of range");
        List<String> labels = in.texts(axisName + "_labels");
        return new Side(
                new Axis(size, occupied, labels.isEmpty() ? null : labels, first),
                in.factor(factorName, occupied.length));
    }

    private static void write(NpzWriter out, Uncertainty uncertainty) throws IOException {
        out.vector("noise_quantiles", uncertainty.surprises());
        out.vector("row_scale", uncertainty.rows().scale());
        out.vector("row_doubt", uncertainty.rows().doubt());
        out.vector("col_scale", uncertainty.cols().scale());
        out.vector("col_doubt", uncertainty.cols().doubt());
        out.flag("of_cells", uncertainty.ofCells());
        out.real("noise_unit", uncertainty.unit());
        out.vector("col_deviation", uncertainty.colNoise());
        out.vector("left_deviation", uncertainty.rowSpread());
    }

    private static Uncertainty forNewRows(ModelArrays in, Model model) throws IOException {
        if (in.doubles("col_deviation").length == 0) {
            return uncertainty(in, model);
        }
        double[] rowSpread = in.doubles("left_deviation");
        require(
                rowSpread.length == model.entries().rank() && Double.isFinite(Sizes.max(rowSpread)),
                "left_deviation does not match the factors");
        return uncertainty(in, model)
                .forNewRows(size(in, "noise_unit"), bySlot(in, "col_deviation", model.cols()), rowSpread);
    }

    private static Uncertainty uncertainty(ModelArrays in, Model model) throws IOException {
        double[] quantiles = in.doubles("noise_quantiles");
        boolean rising = IntStream.range(1, quantiles.length).allMatch(i -> quantiles[i - 1] <= quantiles[i]);
        require(
                rising && quantiles.length > 0 && Double.isFinite(Sizes.max(quantiles)),
                "noise_quantiles is empty, out of order or not finite");
        return new Uncertainty(
                new Reliability(bySlot(in, "row_scale", model.rows()), bySlot(in, "row_doubt", model.rows())),
                new Reliability(bySlot(in, "col_scale", model.cols()), bySlot(in, "col_doubt", model.cols())),
                quantiles,
                in.flag("of_cells"),
                0,
                new double[0],
                new double[0]);
    }

    private static void write(NpzWriter out, Criterion criterion) throws IOException {
        out.text("loss", criterion.loss().kind().label());
        out.real("loss_scale", criterion.loss().scale());
        out.real("bandwidth", criterion.loss().bandwidth());
        out.real("mix", criterion.loss().mix());
        out.vector("ridge", criterion.ridge());
        out.real("matrix_ridge", criterion.penalty().matrixRidge());
        out.real("balance", criterion.penalty().balance());
        out.vector("row_noise", criterion.rowNoise());
        out.vector("col_noise", criterion.colNoise());
        out.flag("averaged", criterion.averaged());
    }

    private static Criterion criterion(ModelArrays in, Model model) throws IOException {
        double[] ridge = in.doubles("ridge");
        int offsetColumns = model.rows().slots().rank() - ridge.length;
        require(offsetColumns == 0 || offsetColumns >= 2, "ridge does not match the factors");
        require(Arrays.stream(ridge).allMatch(value -> value >= 0), "ridge holds a negative value or NaN");
        boolean weighted = in.doubles("row_noise").length + in.doubles("col_noise").length > 0;
        return new Criterion(
                new Tuned(
                        in.named("loss", LossKind.class),
                        size(in, "loss_scale"),
                        size(in, "bandwidth"),
                        size(in, "mix")),
                ridge,
                new GramPenalty(size(in, "matrix_ridge"), size(in, "balance")),
                weighted ? bySlot(in, "row_noise", model.rows()) : new double[0],
                weighted ? bySlot(in, "col_noise", model.cols()) : new double[0],
                in.flag("averaged"));
    }

    private static double size(ModelArrays in, String name) throws IOException {
        double value = in.real(name);
        require(value >= 0, name + " is " + value);
        return value;
    }

    private static double[] bySlot(ModelArrays in, String name, Side side) throws IOException {
        double[] values = in.doubles(name);
        require(values.length == side.axis().slots(), name + " has the wrong length");
        require(
                Arrays.stream(values).allMatch(value -> value >= 0 && Double.isFinite(value)),
                name + " holds a value that is negative or not finite");
        return values;
    }
}
