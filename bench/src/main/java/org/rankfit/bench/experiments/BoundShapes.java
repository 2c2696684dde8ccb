package org.rankfit.bench.experiments;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.rankfit.KernelLoss;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.HeatMap;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Text;
import org.rankfit.internal.diagnose.NoiseTheory;
import picocli.CommandLine.Command;

/** Figures 1 and 2 of Song and Ma, which draw formulas, and their Theorem 3.2 beside the loss's real gradient. */
@Command(name = "kl-shapes", description = "The shapes of the bounds (KL Figures 1 and 2, Theorem 3.2)")
final class BoundShapes extends Experiment {

    private static final double[] NOISES =
            IntStream.rangeClosed(0, 12).mapToDouble(i -> i / 4.0).toArray();

    @Override
    void run(Results results) throws IOException {
        results.page()
                .note("Bounds in O(·) have no constants. They are drawn with every constant at 1, as shapes only.");
        errorBound(results);
        deltaLimit(results);
        sensitivity(results);
    }

    private static void errorBound(Results results) {
        double[] bandwidths = {1, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2};
        Rows rows = new Rows("bandwidth", "epsilon", "shape");
        for (double bandwidth : bandwidths) {
            for (double epsilon : NOISES) {
                rows.add(
                        bandwidth,
                        epsilon,
                        Math.max(1, epsilon * Math.exp(-epsilon * epsilon) / (bandwidth * bandwidth)));
            }
        }
        HeatMap map = HeatMap.sequential(
                        "Shape only: max(1, ε·exp(−ε²)/h²)", bandwidths.length, NOISES.length, rows.column("shape"))
                .rows("Bandwidth h", labels(bandwidths))
                .columns("Norm of the noise, ε", labels(NOISES))
                .key("Bound");
        results.page().figure("Figure 1: Theorem 4.1's bound on the kernel loss's error.", map);
        results.data("error", rows);
    }

    private static void deltaLimit(Results results) throws IOException {
        Rows rows = new Rows("bandwidth", "epsilon", "delta_limit");
        LineChart chart = new LineChart(
                "The δ that Lemma J.1 allows, at best", Axis.linear("Norm of the noise, ε"), Axis.linear("Largest δ"));
        for (double bandwidth : new double[] {0.5, 1, 2, 3, 4}) {
            for (double epsilon : NOISES) {
                rows.add(bandwidth, epsilon, NoiseTheory.deltaLimitAt(bandwidth, epsilon));
            }
            chart.add(rows.where("bandwidth", bandwidth)
                    .series("h = " + Text.number(bandwidth), "epsilon", "delta_limit"));
        }
        results.figure("delta", "Figure 2. No operator has a δ below zero.", List.of(chart));
        results.data("delta", rows);
    }

    /** The theorem's shape is for one outlier. Spread over every measurement, the same norm is far inside the kernel. */
    private void sensitivity(Results results) throws IOException {
        int count = quick ? 64 : 1600;
        double[] direction = KernelSetting.draws(count, new Random(seed)::nextGaussian);
        KernelLoss loss = KernelLoss.of(1);
        Rows rows = new Rows("epsilon", "squared", "kernel_shape", "kernel_one_outlier", "kernel_gaussian");
        for (double epsilon : new double[] {0.1, 0.2, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5}) {
            double[] outlier = new double[count];
            outlier[0] = epsilon;
            double scale = epsilon / KernelSetting.norm(direction);
            rows.add(
                    epsilon,
                    2 * epsilon / count,
                    epsilon * Math.exp(-epsilon * epsilon) / count,
                    gradientNorm(loss, outlier),
                    gradientNorm(
                            loss,
                            Arrays.stream(direction).map(draw -> scale * draw).toArray()));
        }
        LineChart chart = new LineChart(
                        "The mean loss's gradient in the noise", NoiseGrowth.noiseAxis(), Axis.log("Norm"))
                .add(rows.series("squared", "epsilon", "squared"))
                .add(rows.series("kernel, Gaussian noise", "epsilon", "kernel_gaussian"))
                .add(rows.series("kernel, one outlier", "epsilon", "kernel_one_outlier"))
                .add(rows.series("kernel, shape only", "epsilon", "kernel_shape")
                        .dashed());
        results.figure("sensitivity", "Theorem 3.2 at h = 1, on " + count + " measurements.", List.of(chart));
        results.summary("sensitivity", rows);
    }

    private static double gradientNorm(KernelLoss loss, double[] noise) {
        double[] gradient = new double[noise.length];
        loss.evaluate(noise, gradient);
        return KernelSetting.norm(gradient);
    }

    private static List<String> labels(double[] values) {
        return Arrays.stream(values).mapToObj(Text::number).toList();
    }
}
