package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.rankfit.Backend;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.Kernels;

/** Problems and settings that several tests share. */
final class Examples {

    static final double GAP = Double.NaN;

    /** Rank 1, with 12 in the gap. */
    static final double[][] TABLE = {{1, 2, 4}, {2, 4, 8}, {3, 6, GAP}};

    static final int RANK = 3;

    private Examples() {}

    static Recovery.Builder exact() {
        return Recovery.builder().rank(1).plain(true).loss(Loss.squared()).ridge(0);
    }

    static Recovery.Builder plain(String loss) {
        return Recovery.builder().rank(RANK).plain(true).loss(Loss.named(loss));
    }

    static Simulation completion(Noise noise) {
        return Simulation.completion(90, 70, RANK, 8, noise, 0.1, 11);
    }

    static Simulation sensing(boolean semidefinite, Noise noise) {
        return Simulation.sensing(14, semidefinite ? 14 : 11, RANK, semidefinite, 8, noise, 0.1, 12);
    }

    /** A noisy table with offsets, for which the search goes on to the averaged models. */
    static Problem withOffsets() {
        Simulation table = Simulation.completion(40, 25, 2, 5, Noise.STUDENT, 0.4, 13);
        int[] rows = table.rowIndex();
        int[] cols = table.colIndex();
        double[] values = table.values().clone();
        Arrays.setAll(values, i -> values[i] + rows[i] % 3 + cols[i] % 4);
        return Problem.completion(40, 25, rows, cols, values);
    }

    /** Returns the default backend, which tells a watcher the name and the result of each call. */
    static Backend watched(BiConsumer<String, Object> watcher) {
        return Backend.of(watched(Kernels.class, Backend.auto().kernels(), watcher));
    }

    private static <T> T watched(Class<T> type, T kernels, BiConsumer<String, Object> watcher) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Object result = method.invoke(kernels, arguments);
                    watcher.accept(method.getName(), result);
                    return result instanceof CellKernels cells ? watched(CellKernels.class, cells, watcher) : result;
                }));
    }

    static void assertNoWorkers() {
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("rankfit"));
    }

    static double error(Simulation simulation, Fit fit) {
        return simulation.relativeError(fit.leftFactor(), fit.rightFactor());
    }

    static double error(Simulation simulation, Recovery.Builder recovery) {
        Fit fit = recovery.build().fit(simulation.problem());
        assertThat(fit.converged()).as(fit.summary()).isTrue();
        return error(simulation, fit);
    }

    static List<String> residualLosses() {
        return List.of(
                "adaptive", "kernel", "combined", "covariance", "exponential", "squared", "huber", "cauchy", "l1");
    }

    static byte[] saved(Fit fit) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        fit.save(bytes);
        return bytes.toByteArray();
    }
}
