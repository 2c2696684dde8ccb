package org.rankfit.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.Outlier;
import org.rankfit.Trial;
import org.rankfit.cli.page.Chart;
import org.rankfit.cli.page.Page;
import org.rankfit.cli.page.Table;
import org.rankfit.cli.page.Text;
import org.rankfit.cli.report.ColumnScales;
import org.rankfit.cli.report.Convergence;
import org.rankfit.cli.report.Maps;
import org.rankfit.cli.report.Noise;
import org.rankfit.cli.report.OutlierViews;
import org.rankfit.cli.report.RankCharts;
import org.rankfit.cli.report.TimeView;
import org.rankfit.formats.Measurements;

/** The page of {@code --report}: the answer first, then how far to trust it, then how it was found. */
final class FitPage {

    private static final int OUTLIERS_SHOWN = 10;

    /** So many more are a click away. The file of {@code --outliers} has them all. */
    private static final int OUTLIERS_LISTED = 500;

    /** Columns of one unit are a click away, and so are those beyond the first so many, up to a limit. */
    private static final int COLUMNS_SHOWN = 30;

    private static final int COLUMNS_LISTED = 500;

    private final FitReport report;
    private final Fit fit;
    private final Input input;
    private final @Nullable Measurements cells;
    private final List<Outlier> outliers;
    private final boolean probabilities;
    private final ColumnScales scales;
    private final Optional<TimeView> series;
    private final Page page;

    private FitPage(String title, FitReport report, Input input) {
        this.report = report;
        this.input = input;
        fit = report.fit();
        cells = input instanceof CellInput table ? table.cells() : null;
        outliers = fit.outliers();
        probabilities = TestScore.predictsProbabilities(fit);
        scales = new ColumnScales(fit);
        series = input instanceof CellInput table
                ? fit.time().map(time -> new TimeView(fit, time, table.cells()))
                : Optional.empty();
        page = new Page(title);
    }

    /** The title names the data's file but not its folder, since a page is for passing on. */
    static Page of(Path data, FitReport report, Input input, Convergence convergence) {
        String name = data.toString().equals("-") ? "standard input" : String.valueOf(data.getFileName());
        FitPage parts = new FitPage("A fit of " + name, report, input);
        Maps maps = new Maps(parts.fit, parts.cells, parts.probabilities, parts.scales.differ());
        parts.addSummary();
        parts.addSeries();
        parts.addMatrix(maps);
        parts.addColumns();
        parts.addOutliers(maps);
        parts.addNoiseAndComponents();
        parts.addSearch(convergence);
        parts.addChoices();
        return parts.page;
    }

    private void addSummary() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("rows × columns", count(fit.rows()) + " × " + count(fit.cols()));
        facts.put("measurements", count(fit.measurements()));
        facts.put(
                "rank",
                fit.rank() + (fit.effectiveRank() < fit.rank() ? " (" + fit.effectiveRank() + " in effect)" : ""));
        facts.put("loss", fit.loss());
        facts.put("typical error", scales.differ() ? "by column" : Text.number(fit.noiseScale()));
        facts.put("outliers", count(outliers.size()));
        page.facts(facts).paragraph(report.input());
        Score test = report.test();
        if (test != null) {
            page.paragraph(test.sentence());
        }
        report.warnings().forEach(warning -> page.note("Warning: " + warning));
    }

    private void addSeries() {
        series.ifPresent(view -> page.heading("Series").figure(view.caption(), view.chart()));
    }

    private void addMatrix(Maps maps) {
        if (cells == null) {
            page.heading("Estimate")
                    .figure(
                            "A sensing problem measures no single cell, so it has no map of the data. "
                                    + maps.remarks(),
                            maps.estimate());
        } else {
            page.heading("Data and estimate")
                    .figure(
                            "Grey is not measured. A value beyond the colours takes the last one. " + maps.remarks(),
                            maps.data(),
                            maps.estimate());
        }
    }

    private void addColumns() {
        if (!(input instanceof CellInput table) || !(table.cells().isTextTable() || scales.differ())) {
            return;
        }
        List<Measurements.Field> fields = table.cells().fields();
        int shown = scales.differ() ? Math.min(fields.size(), COLUMNS_SHOWN) : 0;
        int listed = Math.min(fields.size(), shown + COLUMNS_LISTED);
        page.heading("Columns");
        if (shown > 0) {
            page.table(ColumnTable.of(table, fit, scales, fields.subList(0, shown)));
        }
        if (listed > shown) {
            page.details(
                    "The kinds, limits and typical errors of columns " + (shown + 1) + " to " + listed + " of "
                            + count(fields.size()),
                    ColumnTable.of(table, fit, scales, fields.subList(shown, listed)));
        }
    }

    private void addOutliers(Maps maps) {
        page.heading("Outliers");
        if (outliers.isEmpty()) {
            page.paragraph("No measurement lies further from the estimate than the noise explains.");
            return;
        }
        OutlierViews views =
                new OutlierViews(fit, outliers, outlier -> series.flatMap(view -> view.addressOf(outlier)));
        String score = " A score is the number of standard deviations at which a Gaussian error is as rare.";
        if (cells == null) {
            page.figure(
                    "The measurements in their order, or an even sample of them." + score,
                    views.measurements(input.values()));
        } else if (scales.differ()) {
            addCharts(
                    "Where the outliers lie, and the column of the most surprising number." + score,
                    Optional.of(maps.outliers()),
                    views.worstColumn(cells));
        } else {
            page.figure(
                    "Where the outliers lie, and the most surprising one in its row." + score,
                    maps.outliers(),
                    views.worstRow(cells));
        }
        page.table(views.table(0, OUTLIERS_SHOWN));
        int more = Math.min(outliers.size() - OUTLIERS_SHOWN, OUTLIERS_LISTED);
        if (more > 0) {
            page.details(
                    "The next " + more + " of " + count(outliers.size()) + "; --outliers writes them all",
                    views.table(OUTLIERS_SHOWN, OUTLIERS_SHOWN + more));
        }
    }

    private void addNoiseAndComponents() {
        Optional<Noise> noise = probabilities
                ? Optional.empty()
                : Noise.of(fit.noiseQuantiles()).map(found -> scales.differ() ? found.standardised() : found);
        Optional<Chart> components = RankCharts.singularValues(fit.singularValues());
        String absent = probabilities
                ? "Binary data have no noise density: the probabilities say all."
                : "The errors are too few or too alike to have a density.";
        page.heading("Noise and components");
        addCharts(
                noise.map(found -> found.caption()
                                        + (scales.differ()
                                                ? " Each error is taken over its column's typical one, and categories and binary columns are left out."
                                                : ""))
                                .orElse(absent)
                        + (components.isPresent()
                                ? " The singular values are those of the matrix as fitted, without any offsets and scaling."
                                : " The estimate has no components."),
                noise.map(Noise::chart),
                components);
    }

    private void addSearch(Convergence convergence) {
        // A mean of errors in several units would only follow the largest.
        List<Trial> trials = scales.differ() ? List.of() : fit.trials();
        String measure = probabilities
                ? "log-loss"
                : fit.loss().equals("poisson") ? "half the mean deviance" : "mean absolute error";
        String search = fit.trials().isEmpty()
                ? "No models were compared on held-out measurements."
                : fit.trials().size() + " models were compared on held-out measurements; Choices says which won.";
        page.heading("Search and convergence");
        addCharts(
                String.format(
                        Locale.ROOT,
                        "%s The last fit %s at step %,d. Fitting took %.2f s in all.",
                        search,
                        fit.converged() ? "converged" : "stopped without converging",
                        fit.iterations(),
                        report.fitSeconds()),
                RankCharts.heldOut(trials, measure),
                convergence.chart(fit.iterations()));
        if (!trials.isEmpty()) {
            Table table = new Table("Model", "Rank", "Held-out " + measure);
            trials.forEach(trial -> table.row(trial.model(), trial.rank(), Text.number(trial.error(), 4)));
            page.details("Every model that was tried, in order", table);
        }
    }

    private void addChoices() {
        Table table = new Table("Setting", "Asked", "Used", "Why");
        fit.choices()
                .forEach(choice ->
                        table.row(choice.name(), choice.asked(), Table.strong(choice.used()), choice.reason()));
        page.heading("Choices").table(table);
    }

    private void addCharts(String caption, Optional<Chart> left, Optional<Chart> right) {
        page.figure(caption, Stream.concat(left.stream(), right.stream()).toList());
    }

    private static String count(int number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
