package org.rankfit.bench.jmh;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.rankfit.Backend;
import org.rankfit.KernelLoss;

/**
 * The kernel loss with its gradient, beside two baselines: {@code exact} against {@code doubleLoop}, and {@code linear}
 * against {@code expPerPoint}.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
public class KernelLossBenchmark {

    /** Residuals of scale 1, and what the loss runs on. */
    @State(Scope.Thread)
    public abstract static class Input {
        @Param("0.5")
        public double bandwidth;

        @Param("vector")
        public String backend;

        @Param("1")
        public int threads;

        double[] residuals;
        double[] gradient;
        KernelLoss loss;

        @Setup
        public void setUp() {
            residuals = draw();
            gradient = new double[residuals.length];
            loss = form().withBackend(Backend.named(backend)).withThreads(threads);
        }

        abstract double[] draw();

        abstract KernelLoss form();
    }

    /** As many residuals as all pairs can afford. */
    public static class Few extends Input {
        @Param("4096")
        public int pairwiseSize;

        @Override
        double[] draw() {
            return noise("gaussian", pairwiseSize);
        }

        @Override
        KernelLoss form() {
            return KernelLoss.exact(bandwidth);
        }
    }

    /** Residuals by the million. */
    public static class Many extends Input {
        @Param({"1000000", "10000000"})
        public int size;

        @Param({"gaussian", "cauchy"})
        public String tails;

        @Param("1e-10")
        public double tolerance;

        @Override
        double[] draw() {
            return noise(tails, size);
        }

        @Override
        KernelLoss form() {
            return KernelLoss.linear(bandwidth, tolerance);
        }
    }

    /** A million arguments in the range where Math.exp is fastest. */
    @State(Scope.Thread)
    public static class Exponents {
        final double[] arguments =
                new SplittableRandom(1).doubles(1_000_000, -10, 0).toArray();
        final double[] results = new double[arguments.length];
    }

    @Benchmark
    public double exact(Few input) {
        return input.loss.evaluate(input.residuals, input.gradient);
    }

    /** The formulas as written: one loop over all i and j for the sums, and one for the gradient. */
    @Benchmark
    public double doubleLoop(Few input) {
        double[] r = input.residuals;
        int m = r.length;
        double scale = 1 / input.bandwidth;
        double[] weights = new double[m];
        double loss = 0;
        for (int i = 0; i < m; i++) {
            double sum = 0;
            for (int j = 0; j < m; j++) {
                double d = (r[i] - r[j]) * scale;
                sum += Math.exp(-d * d);
            }
            weights[i] = 1 / sum;
            loss -= Math.log(sum / m) / m;
        }
        for (int i = 0; i < m; i++) {
            double sum = 0;
            for (int j = 0; j < m; j++) {
                double d = (r[i] - r[j]) * scale;
                sum += d * Math.exp(-d * d) * (weights[i] + weights[j]);
            }
            input.gradient[i] = 2 * sum * scale / m;
        }
        return loss;
    }

    @Benchmark
    public double linear(Many input) {
        return input.loss.evaluate(input.residuals, input.gradient);
    }

    @Benchmark
    public double[] expPerPoint(Exponents input) {
        for (int i = 0; i < input.arguments.length; i++) {
            input.results[i] = Math.exp(input.arguments[i]);
        }
        return input.results;
    }

    private static double[] noise(String tails, int size) {
        SplittableRandom random = new SplittableRandom(1);
        double[] values = new double[size];
        for (int i = 0; i < size; i++) {
            values[i] = switch (tails) {
                case "gaussian" -> random.nextGaussian();
                case "cauchy" -> Math.tan(Math.PI * random.nextDouble());
                default -> throw new IllegalArgumentException("tails must be gaussian or cauchy, but is " + tails);
            };
        }
        return values;
    }
}
