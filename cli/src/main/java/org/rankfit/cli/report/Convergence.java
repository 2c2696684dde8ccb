package org.rankfit.cli.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.Chart;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Series;
import org.rankfit.spi.Progress;

/** Records the objective after each step of a fit, and draws it. */
public final class Convergence {

    private static final int MOST_POINTS = 400;

    private record Step(String stage, double objective) {}

    private final List<Step> steps = new ArrayList<>();

    /** Returns a callback that records each step, and passes it on. */
    public Progress recording(Progress next) {
        return (stage, iteration, objective) -> {
            steps.add(new Step(stage, objective));
            return next.keepGoing(stage, iteration, objective);
        };
    }

    /** Draws so many of the last steps, which leaves out those of a search. It is absent if no stage moved. */
    public Optional<Chart> chart(int iterations) {
        List<Step> last = steps.subList(Math.max(0, steps.size() - iterations), steps.size());
        LineChart chart = new LineChart(
                "Convergence", Axis.whole("step"), Axis.log("distance from the last objective, relative"));
        List<String> named = new ArrayList<>();
        for (int from = 0, to; from < last.size(); from = to) {
            String stage = last.get(from).stage;
            to = IntStream.range(from, last.size())
                    .filter(i -> !last.get(i).stage.equals(stage))
                    .findFirst()
                    .orElse(last.size());
            double[] gaps = gaps(last.subList(from, to));
            if (gaps.length > 0) {
                boolean isNew = !named.contains(stage) && named.add(stage);
                int first = from + 1;
                int[] shown = Blocks.spread(gaps.length, MOST_POINTS).toArray();
                chart.add(Series.of(isNew ? stage : "", shown, i -> first + i, i -> gaps[i])
                        .color(named.indexOf(stage)));
            }
        }
        return named.isEmpty() ? Optional.empty() : Optional.of(chart);
    }

    /** Each stage has an objective of its own, so its steps are measured from its end, as shares of the farthest. */
    private static double[] gaps(List<Step> stage) {
        double end = stage.get(stage.size() - 1).objective;
        double[] gaps = stage.stream()
                .mapToDouble(step -> Math.abs(step.objective - end))
                .toArray();
        double farthest = Arrays.stream(gaps).filter(Double::isFinite).max().orElse(0);
        return Arrays.stream(gaps, 0, farthest > 0 ? gaps.length - 1 : 0)
                .map(gap -> gap / farthest)
                .toArray();
    }
}
