package org.rankfit.bench.experiments;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Text;
import org.rankfit.internal.algebra.Sizes;
import picocli.CommandLine.Command;

/** Figure 3 and Tables 2 to 7 of Song and Ma, on a wider range of noise, and again with outliers. */
@Command(name = "kl-noise", description = "Error and bounds against noise (KL Figure 3, Tables 2 to 7)")
final class NoiseGrowth extends Experiment {

    /** The norm of the paper's noise, which is also what lies under the outliers. */
    private static final double BASE_NOISE = 0.05;

    private static final int CELLS_PER_OUTLIER = 20;

    @Override
    void run(Results results) throws IOException {
        Rows gaussian = new Rows(
                "seed",
                "gamma",
                "loss",
                "epsilon",
                "error",
                "lambda_r",
                "delta",
                "zeta1",
                "zeta2",
                "lemma_N1",
                "lemma_N2");
        Rows outliers = new Rows("seed", "loss", "epsilon", "error");
        double[] gammas = quick
                ? new double[] {KernelSetting.BELOW_A_THIRD}
                : new double[] {KernelSetting.BELOW_A_THIRD, KernelSetting.ABOVE_A_THIRD};
        for (long trial : seeds(2)) {
            for (Contender contender : Contender.values()) {
                progress("seed " + trial + ", " + contender);
                for (double gamma : gammas) {
                    gaussian(new KernelSetting(quick, gamma, trial), contender, trial, gaussian);
                }
                outliers(new KernelSetting(quick, KernelSetting.BELOW_A_THIRD, trial), contender, trial, outliers);
            }
        }
        Rows summary = new Rows("gamma", "loss", "least error/epsilon", "greatest", "delta", "zeta1", "zeta2");
        for (double gamma : gammas) {
            Rows regime = gaussian.where("gamma", gamma);
            String delta = "δ = " + Text.number(new KernelSetting(quick, gamma, seed).delta(), 2);
            results.figure(
                    "gamma-" + gamma,
                    "Gaussian noise, " + delta + "; first trial. A bound is drawn only where its conditions hold.",
                    Arrays.stream(Contender.values())
                            .map(contender -> bounds(regime.where("seed", seed), contender, delta))
                            .toList());
            Arrays.stream(Contender.values()).forEach(contender -> summarise(regime, gamma, contender, summary));
        }
        LineChart chart = new LineChart("Error as 5% of the cells get larger outliers", noiseAxis(), Axis.log("Error"));
        for (Contender contender : Contender.values()) {
            chart.add(outliers.where("seed", seed)
                    .where("loss", contender)
                    .series(contender.toString(), "epsilon", "error"));
        }
        results.figure("outliers", "Outliers over Gaussian noise of norm 0.05; first trial.", List.of(chart));
        results.summary("summary", summary);
        results.data("gaussian", gaussian);
        results.data("outliers", outliers);
    }

    /** The paper's axis is a probability p, which its equation 607 turns into ε = 0.2·√log(2/(1 − p)). */
    private double[] noiseNorms() {
        DoubleStream tables =
                DoubleStream.of(0.5, 0.7, 0.9).map(p -> 4 * BASE_NOISE * Math.sqrt(Math.log(2 / (1 - p))));
        return quick
                ? new double[] {BASE_NOISE}
                : DoubleStream.concat(DoubleStream.of(0.01, BASE_NOISE, 1.5), tables)
                        .sorted()
                        .toArray();
    }

    private void gaussian(KernelSetting setting, Contender contender, long trial, Rows rows) {
        for (double epsilon : noiseNorms()) {
            Problem problem = setting.problem(setting.gaussian(epsilon));
            Loss loss = contender.loss(epsilon / setting.size);
            Map<String, Double> constants = setting.constants(problem, loss);
            double error = setting.error(setting.recovery(loss).build().fit(problem));
            List<Object> row = new ArrayList<>(
                    List.of(trial, setting.gamma, contender, epsilon, error, setting.eigenvalues()[setting.rank - 1]));
            Stream.of("deltaAtLeast", "zeta1AtLeast", "zeta2AtLeast", "globalBoundAtLeast")
                    .forEach(name -> row.add(constants.getOrDefault(name, Double.NaN)));
            row.add(KernelSetting.localBound(constants, error));
            rows.add(row);
        }
    }

    /** Larger outliers put values so far outside (0, 1) that the squared loss has no minimum. */
    private void outliers(KernelSetting setting, Contender contender, long trial, Rows rows) {
        for (double norm : quick ? new double[] {1} : new double[] {0, 0.05, 0.15, 0.5, 1.5}) {
            double[] noise = setting.gaussian(BASE_NOISE);
            Random random = setting.random();
            for (int start = 0; start + CELLS_PER_OUTLIER <= noise.length; start += CELLS_PER_OUTLIER) {
                noise[start + random.nextInt(CELLS_PER_OUTLIER)] +=
                        norm * Math.sqrt((double) CELLS_PER_OUTLIER / noise.length) * random.nextGaussian();
            }
            Fit fit = setting.recovery(contender.loss(BASE_NOISE / setting.size))
                    .build()
                    .fit(setting.problem(noise));
            rows.add(trial, contender, KernelSetting.norm(noise), setting.error(fit));
        }
    }

    private static LineChart bounds(Rows trial, Contender contender, String delta) {
        Rows rows = trial.where("loss", contender);
        return new LineChart(contender + ", " + delta, noiseAxis(), Axis.log("Error"))
                .add(rows.series("measured", "epsilon", "error"))
                .add(rows.series("Lemma N.1", "epsilon", "lemma_N1").dashed())
                .add(rows.series("Lemma N.2", "epsilon", "lemma_N2").dashed());
    }

    private static void summarise(Rows regime, double gamma, Contender contender, Rows summary) {
        Rows rows = regime.where("loss", contender);
        double[] ratios = rows.column("error");
        double[] epsilons = rows.column("epsilon");
        Arrays.setAll(ratios, i -> ratios[i] / epsilons[i]);
        Arrays.sort(ratios);
        summary.add(
                gamma,
                contender,
                ratios[0],
                ratios[ratios.length - 1],
                Sizes.median(rows.column("delta")),
                Sizes.median(rows.column("zeta1")),
                Sizes.median(rows.column("zeta2")));
    }

    static Axis noiseAxis() {
        return Axis.log("Norm of the noise, ε");
    }
}
