package org.rankfit.cli.report;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.rankfit.Trial;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.Chart;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Series;

/** What speaks for a fit's rank. Each chart is absent if it would be empty. */
public final class RankCharts {

    /** Figures that span more than this factor get a log axis. */
    private static final double LINEAR_SPAN = 30;

    /** Beyond so many models, only those that were tried at several ranks are worth their place in the legend. */
    private static final int BEST_MODELS = 4;

    private RankCharts() {}

    public static Optional<Chart> singularValues(double[] values) {
        if (Arrays.stream(values).allMatch(value -> value == 0)) {
            return Optional.empty();
        }
        Axis sizes = needsLog(Arrays.stream(values)) ? Axis.log("size") : Axis.fromZero("size");
        return Optional.of(new LineChart("Singular values", Axis.whole("component"), sizes)
                .add(Series.of("", IntStream.range(0, values.length).toArray(), i -> i + 1, i -> values[i])));
    }

    /** One line for each of the best models, through its least error at each rank. */
    public static Optional<Chart> heldOut(List<Trial> trials, String measure) {
        if (trials.isEmpty()) {
            return Optional.empty();
        }
        Map<String, Map<Integer, Double>> curves = new LinkedHashMap<>();
        trials.stream()
                .sorted(Comparator.comparingDouble(Trial::error))
                .forEach(trial -> curves.computeIfAbsent(trial.model(), model -> new TreeMap<>())
                        .putIfAbsent(trial.rank(), trial.error()));
        Axis errors = needsLog(trials.stream().mapToDouble(Trial::error)) ? Axis.log(measure) : Axis.linear(measure);
        LineChart chart = new LineChart("Held-out error", Axis.whole("rank"), errors);
        List<String> models = List.copyOf(curves.keySet());
        curves.forEach((model, curve) -> {
            if (models.indexOf(model) < BEST_MODELS || curve.size() > 1) {
                int[] ranks = curve.keySet().stream().mapToInt(rank -> rank).toArray();
                chart.add(Series.of(model, ranks, rank -> rank, rank -> curve.getOrDefault(rank, Double.NaN)));
            }
        });
        return Optional.of(chart);
    }

    private static boolean needsLog(DoubleStream figures) {
        DoubleSummaryStatistics span = figures.summaryStatistics();
        return span.getMin() > 0 && span.getMax() > LINEAR_SPAN * span.getMin();
    }
}
