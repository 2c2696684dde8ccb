package org.rankfit.bench.backends;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.rankfit.bench.figure.BarChart;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.Work;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.Chart;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Series;

/** The charts of a run. A backend has one colour in all of them. */
final class Charts {

    private final Run run;
    private final Tables tables;

    Charts(Run run) {
        this.run = run;
        tables = new Tables(run);
    }

    LineChart lossBySize() {
        LineChart chart = new LineChart(
                "Kernel loss and gradient, one thread", Axis.log("residuals m"), Axis.log("nanoseconds a residual"));
        List<String> backends = run.backends();
        for (String backend : backends) {
            chart.add(perResidual(Work.LINEAR, backend).color(backends.indexOf(backend)));
        }
        for (String backend : backends) {
            chart.add(perResidual(Work.EXACT, backend)
                    .color(backends.indexOf(backend))
                    .dashed());
        }
        return chart;
    }

    Chart exactLosses() {
        List<Measurement> all = tables.exactLosses();
        return new BarChart(
                        "Exact loss and gradient of 4,096 residuals, one thread",
                        Axis.log("milliseconds"),
                        all.stream().map(each -> Tables.nameOf(each.of())).toList())
                .add("", column(all, each -> 1e3 * each.time()), column(all, each -> 1e3 * each.error()));
    }

    Chart limits(List<Work> works) {
        Roofline roofline = new Roofline(run);
        List<Case> rows = tables.rows(works);
        BarChart chart = new BarChart("Share of the limit", Axis.linear("percent"), labels(rows));
        for (String backend : run.backends()) {
            chart.add(backend, on(backend, rows, each -> Math.rint(100 * roofline.share(each))));
        }
        return chart.reference("the limit", 100);
    }

    Chart times(List<Work> works) {
        List<Case> rows = tables.rows(works);
        BarChart chart = new BarChart("Time of one call", Axis.linear("milliseconds"), labels(rows));
        for (String backend : run.backends()) {
            chart.add(
                    backend,
                    on(backend, rows, each -> 1e3 * each.time()),
                    on(backend, rows, each -> 1e3 * each.error()));
        }
        return chart;
    }

    private Series perResidual(Work form, String backend) {
        List<Measurement> times = run.bySize(form, backend);
        return Series.of(
                        backend + ", " + form.name(),
                        column(times, each -> each.of().size()),
                        column(times, each -> 1e9 * each.time() / each.of().size()))
                .errors(column(times, each -> 1e9 * each.error() / each.of().size()));
    }

    private double[] on(String backend, List<Case> rows, ToDoubleFunction<Measurement> figure) {
        return column(
                rows,
                row -> run.find(row.onBackend(backend))
                        .map(figure::applyAsDouble)
                        .orElse(Double.NaN));
    }

    private static List<String> labels(List<Case> rows) {
        return rows.stream()
                .map(row -> row.work() + " " + Units.count(row.size())
                        + (row.threads() > 1 ? ", " + row.threads() + " threads" : ""))
                .toList();
    }

    private static <T> double[] column(List<T> items, ToDoubleFunction<T> figure) {
        return items.stream().mapToDouble(figure).toArray();
    }
}
