package org.rankfit.internal.solver;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Cholesky;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.Objective;

/**
 * The matrix of a {@link ReducedSystem}, stored and factorised. Its block for kept rows a and b is Σⱼ p·vⱼvⱼᵀ over the
 * eliminated rows j that have a cell in both, where p = [a = b]·w − qₐ·q_b, and q = w·Lⱼ⁻¹u for a cell of weight w.
 */
final class ReducedMatrix {
    /**
     * The matrix and its factor then take 32 MB, and factorising takes as long as hundreds of conjugate gradient steps.
     */
    private static final int MAX_UNKNOWNS = 2000;

    /**
     * A step of conjugate gradients takes as long as this many of the matrix's products, for each cell and component.
     */
    private static final double PRODUCTS_PER_STEP = 12;

    /** Cells whose terms are summed by one matrix product, few enough to stay in the cache. */
    private static final int BATCH = 128;

    private final Machine machine;
    private final Elimination sides;
    private final int rank;
    private final int[][] cellsOfKept;

    /** Each eliminated row's cells, by rising kept row, and those rows. */
    private final int[][] cellsOfEliminated;

    private final int[][] partners;
    private final Cholesky matrix;
    private final Cholesky factor;

    ReducedMatrix(Objective objective, Elimination sides) {
        this.sides = sides;
        machine = objective.machine();
        Factor kept = sides.kept(objective.point());
        rank = kept.rank();
        int[] cells = IntStream.range(0, objective.operator().measurements()).toArray();
        cellsOfKept = grouped(cells, sides::keptRow, kept.rows());
        cellsOfEliminated = grouped(
                Arrays.stream(cellsOfKept).flatMapToInt(Arrays::stream).toArray(),
                sides::eliminatedRow,
                sides.eliminated(objective.point()).rows());
        partners = Arrays.stream(cellsOfEliminated)
                .map(group -> Arrays.stream(group).map(sides::keptRow).toArray())
                .toArray(int[][]::new);
        matrix = new Cholesky(kept.size());
        factor = new Cholesky(kept.size());
    }

    /**
     * Returns how many steps of conjugate gradients take as long as one solve by the matrix; infinity if it is too
     * large.
     */
    static double costInSteps(Shape shape, int cells) {
        double unknowns = unknowns(shape);
        double products = unknowns * unknowns * unknowns / 6 + cells * unknowns * (shape.rank() + 1) / 4;
        return unknowns > MAX_UNKNOWNS
                ? Double.POSITIVE_INFINITY
                : products / (PRODUCTS_PER_STEP * cells * shape.rank());
    }

    /** Returns the memory taken, in doubles: two triangles, and for each cell its q and three indices. */
    static double doubles(Shape shape, int cells) {
        double unknowns = unknowns(shape);
        return unknowns > MAX_UNKNOWNS ? 0 : unknowns * unknowns + cells * (shape.rank() + 1.5);
    }

    void assemble(Factor kept, Factor eliminated, double[] weights, RowSystems systems) {
        Factor white = Factor.zeros(weights.length, rank);
        double[] row = new double[rank];
        for (int cell = 0; cell < weights.length; cell++) {
            systems.whiten(sides.eliminatedRow(cell), kept.values(), kept.start(sides.keptRow(cell)), row);
            for (int c = 0; c < rank; c++) {
                white.set(cell, c, weights[cell] * row[c]);
            }
        }
        machine.workers()
                .run(
                        kept.rows(),
                        a -> store(a, blocksUpTo(a, eliminated, weights, white).values()));
    }

    /** Solves with a diagonal, which is the same for each kept row, added to the matrix. */
    Optional<double[]> solve(double[] diagonal, double[] rightSide) {
        Budget.checkInterrupt();
        if (!factor.factorise(matrix, i -> diagonal[i % rank], machine)) {
            return Optional.empty();
        }
        double[] solution = rightSide.clone();
        factor.solve(solution);
        return Optional.of(solution);
    }

    /** Returns the blocks of row a with each row b ≤ a. They are symmetric, so each is a packed triangle. */
    private Factor blocksUpTo(int a, Factor eliminated, double[] weights, Factor white) {
        int[] cells = cellsOfKept[a];
        Factor blocks = Factor.zeros(a + 1, triangle(rank));
        for (int from = 0; from < cells.length; from += BATCH) {
            int[] batch = Arrays.copyOfRange(cells, from, Math.min(from + BATCH, cells.length));
            blocks.add(1, terms(a, batch, eliminated, weights, white), machine.kernels());
        }
        return blocks;
    }

    /** Returns what some of row a's cells add to its blocks. */
    private Factor terms(int a, int[] cells, Factor eliminated, double[] weights, Factor white) {
        Factor shares = Factor.zeros(cells.length, a + 1);
        Factor outers = Factor.zeros(cells.length, triangle(rank));
        for (int i = 0; i < cells.length; i++) {
            writeShares(cells[i], white.values(), shares.values(), shares.start(i));
            shares.set(i, a, shares.get(i, a) + weights[cells[i]]);
            writeOuter(eliminated, sides.eliminatedRow(cells[i]), outers.values(), outers.start(i));
        }
        return shares.transposeTimes(outers, machine.kernels());
    }

    /** Subtracts qₐ·q_b at place b, for each cell that shares its eliminated row with this one and has b ≤ a. */
    private void writeShares(int cell, double[] white, double[] out, int start) {
        int a = sides.keptRow(cell);
        int[] others = cellsOfEliminated[sides.eliminatedRow(cell)];
        int[] rows = partners[sides.eliminatedRow(cell)];
        for (int i = 0; i < rows.length && rows[i] <= a; i++) {
            double sum = 0;
            for (int c = 0; c < rank; c++) {
                sum += white[cell * rank + c] * white[others[i] * rank + c];
            }
            out[start + rows[i]] -= sum;
        }
    }

    private void writeOuter(Factor factor, int row, double[] out, int start) {
        for (int c = 0, entry = start; c < rank; c++) {
            for (int d = 0; d <= c; d++) {
                out[entry++] = factor.get(row, c) * factor.get(row, d);
            }
        }
    }

    private void store(int a, double[] blocks) {
        for (int b = 0, entry = 0; b <= a; b++) {
            for (int c = 0; c < rank; c++) {
                for (int d = 0; d <= c; d++, entry++) {
                    matrix.set(b * rank + d, a * rank + c, blocks[entry]);
                    if (b < a) {
                        matrix.set(b * rank + c, a * rank + d, blocks[entry]);
                    }
                }
            }
        }
    }

    /** Sorts cells into groups, and keeps their order within each. */
    private static int[][] grouped(int[] cells, IntUnaryOperator groupOf, int count) {
        int[] sizes = new int[count];
        for (int cell : cells) {
            sizes[groupOf.applyAsInt(cell)]++;
        }
        int[][] groups = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
        for (int cell : cells) {
            int group = groupOf.applyAsInt(cell);
            groups[group][groups[group].length - sizes[group]--] = cell;
        }
        return groups;
    }

    private static double unknowns(Shape shape) {
        return (double) Math.min(shape.rows(), shape.cols()) * shape.rank();
    }

    private static int triangle(int side) {
        return side * (side + 1) / 2;
    }
}
