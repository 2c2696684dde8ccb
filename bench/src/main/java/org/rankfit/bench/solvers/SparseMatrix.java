package org.rankfit.bench.solvers;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.rankfit.Backend;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Svd;

/**
 * The test problem of Kümmerle and Mayrink Verdun (2021): a square matrix with random singular vectors and singular
 * values that fall geometrically to 1, seen in uniform cells of which every row and column has at least the rank.
 */
final class SparseMatrix {

    static final int RANK = 5;

    /** Below m = 1.4p or so, hardly any sample covers every row and column. */
    private static final int MOST_SAMPLES = 100_000;

    private final int size;
    private final Factor left;
    private final Factor right;
    private final int[] cells;

    SparseMatrix(int size, double condition, double oversampling, long seed) {
        this.size = size;
        SplittableRandom random = new SplittableRandom(seed);
        Svd svd = Svd.ofProduct(
                Factor.random(size, RANK, random),
                Factor.random(size, RANK, random),
                Backend.scalar().kernels());
        left = svd.left().scaleColumns(c -> Math.pow(condition, 1 - c / (RANK - 1.0)));
        right = svd.right();
        int count = (int) Math.round(oversampling * RANK * (2 * size - RANK));
        cells = Stream.generate(() ->
                        random.ints(0, size * size).distinct().limit(count).toArray())
                .limit(MOST_SAMPLES)
                .filter(sample -> covers(sample, cell -> cell / size) && covers(sample, cell -> cell % size))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "no sample at m = " + oversampling + "p covers every row and column"));
    }

    Problem problem() {
        return Problem.completion(
                size,
                size,
                Arrays.stream(cells).map(cell -> cell / size).toArray(),
                Arrays.stream(cells).map(cell -> cell % size).toArray(),
                Arrays.stream(cells)
                        .mapToDouble(cell -> entry(cell / size, cell % size))
                        .toArray());
    }

    /** Returns the error over all cells, relative in the Frobenius norm. */
    double error(Fit fit) {
        double squares = 0;
        for (int row = 0; row < size; row++) {
            double[] predicted = fit.predictRow(row);
            for (int col = 0; col < size; col++) {
                double miss = predicted[col] - entry(row, col);
                squares += miss * miss;
            }
        }
        return Math.sqrt(squares / Arrays.stream(left.columnSquares()).sum());
    }

    /** Returns the relative error of the last singular value, which the error over all cells can hide. */
    static double weakestError(Fit fit) {
        return Math.abs(fit.singularValues()[RANK - 1] - 1);
    }

    private double entry(int row, int col) {
        return left.rowDot(row, right, col);
    }

    private boolean covers(int[] sample, IntUnaryOperator lineOf) {
        int[] counts = new int[size];
        for (int cell : sample) {
            counts[lineOf.applyAsInt(cell)]++;
        }
        return Arrays.stream(counts).allMatch(count -> count >= RANK);
    }
}
