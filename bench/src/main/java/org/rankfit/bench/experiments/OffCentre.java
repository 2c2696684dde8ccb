package org.rankfit.bench.experiments;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Start;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Series;
import org.rankfit.internal.algebra.Sizes;
import picocli.CommandLine.Command;

/** Song and Ma's Appendix G: losses of differences, when the noise has a mean, and when the truth has one. */
@Command(name = "kl-off-centre", description = "Noise that is not centred (KL Appendix G)")
final class OffCentre extends Experiment {

    /** The norm of the noise about its mean. */
    private static final double NOISE = 0.25;

    /** In noise deviations. Every loss of differences gets the same, wide enough to be efficient under Gaussian noise. */
    private static final double BANDWIDTH = 4;

    /** What the second truth adds to every entry. */
    private static final double LEVEL = 0.5;

    @Override
    void run(Results results) throws IOException {
        Rows shifted = new Rows("seed", "loss", "mean/deviation", "error");
        Rows levelled = new Rows("seed", "loss", "error");
        double[] means = quick ? new double[] {0, 2} : new double[] {0, 0.25, 0.5, 1, 2, 4};
        Map<String, Loss> losses = Map.of();
        for (long trial : seeds(3)) {
            progress("seed " + trial);
            KernelSetting setting = new KernelSetting(quick, KernelSetting.BELOW_A_THIRD, trial);
            double deviation = NOISE / setting.size;
            double[] noise = setting.gaussian(NOISE);
            losses = losses(BANDWIDTH * deviation);
            // A narrow kernel has no slope far from a fit, so every loss starts where least squares ends.
            for (double mean : means) {
                Problem problem = setting.problem(Arrays.stream(noise)
                        .map(draw -> draw + mean * deviation)
                        .toArray());
                Fit squares = setting.recovery(Loss.squared().withLogisticLink())
                        .build()
                        .fit(problem);
                losses.forEach((name, loss) -> shifted.add(
                        trial,
                        name,
                        mean,
                        setting.error(setting.recovery(loss.withLogisticLink())
                                .start(Start.from(squares))
                                .build()
                                .fit(problem))));
            }
            withLevel(setting, noise, trial, levelled);
        }
        LineChart chart = new LineChart(
                "Error when the noise has a mean", Axis.linear("The noise's mean, in deviations"), Axis.log("Error"));
        Rows summary = new Rows("loss", "centred", "with the largest mean", "a level in the truth");
        for (String name : losses.keySet()) {
            Rows rows = shifted.where("loss", name);
            double[] errors = Arrays.stream(means)
                    .map(mean -> Sizes.median(rows.where("mean/deviation", mean).column("error")))
                    .toArray();
            chart.add(Series.of(name, means, errors));
            summary.add(
                    name,
                    errors[0],
                    errors[errors.length - 1],
                    Sizes.median(levelled.where("loss", name).column("error")));
        }
        results.figure(
                "mean", "Medians of the trials. The losses that are pinned lie on the squared loss.", List.of(chart));
        results.summary("summary", summary);
        results.data("mean", shifted);
        results.data("level", levelled);
    }

    /** Measures M + level·11ᵀ directly, under centred noise, from a random start. The kernel is wide enough for that. */
    private static void withLevel(KernelSetting setting, double[] noise, long trial, Rows rows) {
        double[][] factor = Arrays.stream(setting.factor())
                .map(row -> DoubleStream.concat(Arrays.stream(row), DoubleStream.of(Math.sqrt(LEVEL)))
                        .toArray())
                .toArray(double[][]::new);
        double[] matrix = KernelSetting.product(factor);
        Problem problem = setting.problem(cell -> matrix[cell] + noise[cell]);
        losses(1).forEach((name, loss) -> {
            Fit fit = setting.recovery(loss).rank(setting.rank + 1).build().fit(problem);
            rows.add(trial, name, KernelSetting.distance(fit.leftFactor(), factor));
        });
    }

    private static Map<String, Loss> losses(double bandwidth) {
        Map<String, Loss> losses = new LinkedHashMap<>();
        losses.put("squared", Loss.squared());
        losses.put("kernel as printed", KernelSetting.printedKernel(bandwidth));
        Stream.of(Loss.kernel(), Loss.covariance(), Loss.exponential())
                .forEach(loss -> losses.put(loss.name() + ", pinned", loss.withBandwidth(bandwidth)));
        return losses;
    }
}
