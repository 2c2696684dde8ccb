package org.rankfit.bench.jmh;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.Recovery;
import org.rankfit.bench.race.Course;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.TopProducts;
import org.rankfit.internal.kernels.Machine;

/** What a fitted model is asked for: each row's best columns, and the estimates of many cells. */
final class ServingWork {

    static final int RANK = 32;

    private static final int LIST = 10;

    /** The reference sorts a whole row, so it takes only the first few. */
    private static final int CHECKED_ROWS = 16;

    private static final int MODEL_SIDE = 2000;
    private static final int MODEL_RANK = 10;
    private static final int MODEL_CELLS = 150_000;

    private ServingWork() {}

    /** The search under {@link Fit#bestCols}, which itself always runs on the default backend. */
    static Workload topLists(Case of) {
        int n = of.size();
        Inputs inputs = new Inputs();
        Factor left = Factor.of(inputs.signed(n * RANK), n, RANK);
        Factor right = Factor.of(inputs.signed(n * RANK), n, RANK);
        Machine machine = of.machine();
        int[][][] lists = new int[1][][];
        double[] scores = new double[CHECKED_ROWS * LIST];
        return new Workload(scores, () -> lists[0] = TopProducts.of(left, right, LIST, row -> col -> true, machine))
                .collecting(() ->
                        Arrays.setAll(scores, i -> left.rowDot(i / LIST, right, lists[0][i / LIST][i % LIST])))
                .summing(terms -> IntStream.range(0, CHECKED_ROWS).forEach(row -> {
                    double[] all = IntStream.range(0, n)
                            .mapToDouble(col -> left.rowDot(row, right, col))
                            .sorted()
                            .toArray();
                    IntStream.range(0, LIST).forEach(place -> terms.add(row * LIST + place, all[n - 1 - place]));
                }))
                .releasing(machine.workers()::close);
    }

    /** Batch {@code predict} of cells in a random order. Its loop belongs to no backend. */
    static Workload predict(Case of) {
        Course course = Course.exactRank(MODEL_SIDE, MODEL_RANK, MODEL_CELLS, 0.1, 1);
        Fit fit = Recovery.builder()
                .rank(MODEL_RANK)
                .threads(1)
                .build()
                .fit(course.train().problem());
        Inputs inputs = new Inputs();
        int[] rows = inputs.indices(of.size(), MODEL_SIDE);
        int[] cols = inputs.indices(of.size(), MODEL_SIDE);
        double[] out = new double[of.size()];
        return new Workload(out, () -> fit.predict(rows, cols, out))
                .summing(terms ->
                        IntStream.range(0, out.length).forEach(k -> terms.add(k, fit.predict(rows[k], cols[k]))));
    }
}
