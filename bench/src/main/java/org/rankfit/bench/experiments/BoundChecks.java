package org.rankfit.bench.experiments;

import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.LineChart;
import org.rankfit.internal.diagnose.NoiseTheory;
import picocli.CommandLine.Command;

/** Sets each of Song and Ma's bounds that has a formula beside real errors, below and above δ = 1/2. */
@Command(name = "kl-bounds", description = "Bounds against real errors (KL sections 5 to 7, N and S)")
final class BoundChecks extends Experiment {

    /** Theorem 7.1 leaves L free. This is about what the paper's Table 3 reports. */
    private static final double TABLE_LIPSCHITZ = 112;

    private final Rows rows = new Rows("seed", "gamma", "loss", "epsilon", "formula", "value", "measured", "held");
    private final Set<String> formulas = new TreeSet<>();

    @Override
    void run(Results results) throws IOException {
        for (long trial : seeds(2)) {
            for (double gamma : quick
                    ? new double[] {KernelSetting.ABOVE_A_HALF}
                    : new double[] {KernelSetting.BELOW_A_THIRD, KernelSetting.ABOVE_A_HALF}) {
                progress("seed " + trial + ", largest entry " + gamma);
                KernelSetting setting = new KernelSetting(quick, gamma, trial);
                for (double epsilon : quick ? new double[] {0.05} : new double[] {0.002, 0.01, 0.05, 0.25, 1}) {
                    for (Contender contender : Contender.values()) {
                        check(new Case(trial, setting, contender, epsilon));
                    }
                }
            }
        }
        Rows high = rows.where("seed", seed).where("gamma", KernelSetting.ABOVE_A_HALF);
        results.figure(
                "high-delta",
                "Section 6, at δ = 0.70; first trial. Theorems 7.1 and 7.2 are lower bounds, and the others upper.",
                List.of(chart(high, Contender.WIDE_KERNEL), chart(high, Contender.SQUARED)));
        Rows summary = new Rows("formula", "runs that it covers", "held in", "least value/measured", "greatest");
        for (String formula : formulas) {
            Rows runs = rows.where("formula", formula);
            double[] values = runs.column("value");
            double[] measured = runs.column("measured");
            DoubleSummaryStatistics ratios = IntStream.range(0, values.length)
                    .mapToDouble(i -> values[i] / measured[i])
                    .summaryStatistics();
            summary.add(
                    formula,
                    values.length,
                    runs.where("held", true).column("value").length,
                    ratios.getMin(),
                    ratios.getMax());
        }
        results.summary("summary", summary);

        results.data("runs", rows);
    }

    private record Case(long trial, KernelSetting setting, Contender contender, double epsilon) {}

    private void check(Case run) {
        KernelSetting setting = run.setting;
        double[] noise = setting.gaussian(run.epsilon);
        Problem problem = setting.problem(noise);
        Loss loss = run.contender.loss(run.epsilon / setting.size);
        Fit fit = setting.recovery(loss).build().fit(problem);
        double error = setting.error(fit);
        Map<String, Double> constants = setting.constants(problem, loss);
        ToDoubleFunction<String> figure = name -> constants.getOrDefault(name, Double.NaN);
        double delta = figure.applyAsDouble("deltaAtLeast");
        NoiseTheory theory = new NoiseTheory(
                delta, figure.applyAsDouble("zeta1AtLeast"), figure.applyAsDouble("zeta2AtLeast"), run.epsilon);

        atMost(run, "Lemma N.1", theory.globalError(), error);
        atMost(run, "Lemma N.2", KernelSetting.localBound(constants, error), error);
        switch (run.contender) {
            case SQUARED -> {
                atLeast(run, "Theorem 7.1, L = 4(1 + δ)", theory.squaredErrorFloor(4 * (1 + delta)), error);
                atLeast(run, "Theorem 7.1, L = 112", theory.squaredErrorFloor(TABLE_LIPSCHITZ), error);
            }
            case WIDE_KERNEL, NARROW_KERNEL -> {
                double bandwidth = run.contender == Contender.WIDE_KERNEL ? 1 : 2 * run.epsilon / setting.size;
                if (delta > 0.5) {
                    atMost(run, "Theorem 6.1, " + run.contender, figure.applyAsDouble("kernelBound"), error);
                }
                atLeast(run, "Theorem 7.2", theory.kernelErrorFloor(1 + delta, bandwidth), error);
                atMost(run, "Lemma 5.1 (a limit on δ)", figure.applyAsDouble("deltaLimit"), delta);
                atMost(run, "Lemma J.1 (a limit on δ)", NoiseTheory.deltaLimitAt(bandwidth, run.epsilon), delta);
            }
            case COMBINED -> {
                // The link's least slope stands in for the linear operator's least gain.
                double slope = 1 / (4 * Math.pow(Math.cosh(setting.gamma / 2), 2));
                int cells = setting.cells();
                atMost(
                        run,
                        "Theorem S.1",
                        theory.combinedError(
                                fit.objective() / cells,
                                Contender.mix(run.epsilon / setting.size),
                                cells,
                                slope * slope / cells),
                        error);
            }
        }
    }

    private void atMost(Case run, String formula, double bound, double measured) {
        add(run, formula, bound, measured, measured <= bound);
    }

    private void atLeast(Case run, String formula, double bound, double measured) {
        add(run, formula, bound, measured, measured >= bound);
    }

    /** A formula whose conditions fail has no value, and says nothing of that run. */
    private void add(Case run, String formula, double bound, double measured, boolean held) {
        if (!Double.isNaN(bound)) {
            formulas.add(formula);
            rows.add(run.trial, run.setting.gamma, run.contender, run.epsilon, formula, bound, measured, held);
        }
    }

    private LineChart chart(Rows trial, Contender contender) {
        Rows runs = trial.where("loss", contender);
        String everyRun = contender == Contender.SQUARED ? "Theorem 7.1, L = 112" : "Theorem 7.2";
        LineChart chart = new LineChart(contender + ", δ = 0.70", NoiseGrowth.noiseAxis(), Axis.log("Error"))
                .add(runs.where("formula", everyRun).series("measured", "epsilon", "measured"));
        for (String formula : formulas) {
            Rows bound = runs.where("formula", formula);
            if (!formula.contains("limit") && bound.column("value").length > 0) {
                chart.add(bound.series(formula.replace(", " + contender, ""), "epsilon", "value")
                        .dashed());
            }
        }
        return chart;
    }
}
