package org.rankfit.bench.experiments;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.rankfit.Fit;
import org.rankfit.Inspection;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.Start;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Text;
import picocli.CommandLine.Command;

/** Song and Ma's Appendix A, and their claims on gradient descent: its step, its basin, and the saddles on its way. */
@Command(name = "kl-convergence", description = "Gradient descent under uniform noise (KL Appendices A, M and N.3)")
final class FixedSteps extends Experiment {

    /** A descent has arrived when its gradient is this share of its first. */
    private static final double ARRIVED = 1e-4;

    /** The norm of the paper's Gaussian noise, under which its lemmas' conditions hold. */
    private static final double SMALL_NOISE = 0.05;

    /** The steps beside the paper's, as shares of 2/λ_max at the minimum. */
    private static final double[] SHARES_OF_LIMIT = {0.5, 1.1};

    private final Rows curves = new Rows("seed", "loss", "step", "iteration", "objective");
    private final Rows descents = new Rows("seed", "loss", "step", "length", "iterations", "converged", "error");

    @Override
    void run(Results results) throws IOException {
        Rows basins = new Rows("seed", "radius", "start's distance", "iterations", "end's distance");
        Rows saddles = new Rows("seed", "noise allowed", "components", "verdict", "smallest eigenvalue", "error");
        for (long trial : seeds(2)) {
            progress("seed " + trial);
            KernelSetting setting = new KernelSetting(quick, KernelSetting.BELOW_A_THIRD, trial);
            Random random = setting.random();
            Problem uniform =
                    setting.problem(KernelSetting.draws(setting.cells(), () -> random.nextDouble() / setting.size));
            descend(setting, trial, uniform, "squared", Loss.squared(), Loss.squared());
            for (double bandwidth : quick ? new double[] {1} : new double[] {1, 0.5}) {
                descend(
                        setting,
                        trial,
                        uniform,
                        "kernel, h = " + Text.number(bandwidth),
                        KernelSetting.printedKernel(bandwidth),
                        Loss.kernel().withBandwidth(bandwidth));
            }
            Problem gaussian = setting.problem(setting.gaussian(SMALL_NOISE));
            Map<String, Double> constants = setting.constants(gaussian, Contender.SQUARED.loss(0));
            basin(setting, trial, gaussian, constants, basins);
            saddles(setting, trial, gaussian, constants, saddles);
        }
        results.figure(
                "curves",
                "Noise uniform on [0, 1/√m], from a random start; first trial. The kernel loss is as printed.",
                List.of(chart("squared"), chart("kernel, h = 1")));
        results.summary("steps", descents);
        results.page().heading("Corollary N.4: the paper's step, from the edge of its basin");
        results.summary("basin", basins);
        results.page().heading("Lemma N.5: the stationary points with too few components, under noise of norm 0.05");
        results.summary("saddles", saddles);
        results.data("curves", curves);
    }

    /** The kernel loss as printed has no δ under 1, so the paper's step takes its constants from the pinned one. */
    private void descend(
            KernelSetting setting, long trial, Problem problem, String name, Loss loss, Loss forConstants) {
        Recovery exact = setting.recovery(loss.withLogisticLink()).build();
        double limit = figure(Inspection.of(exact.fit(problem), problem, exact).figures(), "stepLimitAtMost");
        Map<String, Double> steps = new LinkedHashMap<>();
        steps.put("the paper's", figure(setting.constants(problem, forConstants.withLogisticLink()), "paperStep"));
        Arrays.stream(SHARES_OF_LIMIT).forEach(share -> steps.put(share + " of the limit", share * limit));
        steps.forEach((step, length) -> {
            if (length > 0) {
                Fit fit = descent(setting, loss.withLogisticLink(), length)
                        .progress((stage, iteration, objective) -> {
                            if (Integer.bitCount(iteration) <= 2) {
                                curves.add(trial, name, step, iteration, objective);
                            }
                            return true;
                        })
                        .build()
                        .fit(problem);
                descents.add(trial, name, step, length, fit.iterations(), fit.converged(), setting.error(fit));
            }
        });
    }

    private void basin(KernelSetting setting, long trial, Problem problem, Map<String, Double> constants, Rows rows) {
        Loss loss = Contender.SQUARED.loss(0);
        double[][] minimum = setting.recovery(loss).build().fit(problem).leftFactor();
        double radius = figure(constants, "basinAtMost");
        Random random = setting.random();
        double[][] start = Arrays.stream(minimum).map(double[]::clone).toArray(double[][]::new);
        // A random walk of short strides, up to the last point inside the basin.
        while (true) {
            double[][] next = Arrays.stream(start)
                    .map(row -> Arrays.stream(row)
                            .map(entry -> entry + 0.003 * random.nextGaussian())
                            .toArray())
                    .toArray(double[][]::new);
            if (!(KernelSetting.distance(next, minimum) < radius)) {
                break;
            }
            start = next;
        }
        if (radius > 0) {
            Fit fit = descent(setting, loss, figure(constants, "paperStep"))
                    .start(Start.from(start, start))
                    .build()
                    .fit(problem);
            rows.add(
                    trial,
                    radius,
                    KernelSetting.distance(start, minimum),
                    fit.iterations(),
                    KernelSetting.distance(fit.leftFactor(), minimum));
        }
    }

    /** A minimum of lower rank, padded with zeros, is stationary at the full rank. */
    private static void saddles(
            KernelSetting setting, long trial, Problem problem, Map<String, Double> constants, Rows rows) {
        Recovery.Builder recovery = setting.recovery(Contender.SQUARED.loss(0));
        for (int components = 1; components <= setting.rank; components++) {
            Fit fit = recovery.rank(components).build().fit(problem);
            double[][] padded = Arrays.stream(fit.leftFactor())
                    .map(row -> Arrays.copyOf(row, setting.rank))
                    .toArray(double[][]::new);
            Inspection inspection = Inspection.ofFactors(padded, padded, problem, recovery.build());
            rows.add(
                    trial,
                    figure(constants, "strictSaddleNoiseAtMost"),
                    components,
                    inspection.verdict(),
                    inspection.smallestEigenvalue(),
                    setting.error(fit));
        }
    }

    private Recovery.Builder descent(KernelSetting setting, Loss loss, double step) {
        return setting.recovery(loss)
                .solver(Solver.gradient().withStep(step))
                .tolerance(ARRIVED)
                .maxIterations(quick ? 50 : 5000);
    }

    private LineChart chart(String loss) {
        Rows rows = curves.where("seed", seed).where("loss", loss);
        LineChart chart = new LineChart("Fixed steps: " + loss, Axis.log("Iteration"), Axis.log("Objective"));
        Stream.concat(
                        Stream.of("the paper's"),
                        Arrays.stream(SHARES_OF_LIMIT).mapToObj(share -> share + " of the limit"))
                .forEach(step -> chart.add(rows.where("step", step).series(step, "iteration", "objective")));
        return chart;
    }

    private static double figure(Map<String, Double> figures, String name) {
        return figures.getOrDefault(name, Double.NaN);
    }
}
