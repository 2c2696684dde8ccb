package org.rankfit.internal.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.rankfit.internal.kernels.Machine;

/** The smallest eigenvalue of a symmetric map that is known only by its products. */
public final class Lanczos {

    /** The tridiagonal matrix is decomposed once in so many steps. */
    private static final int STEPS_PER_CHECK = 20;

    /** A new direction this much shorter than the map's norm is rounding: the space is exhausted. */
    private static final double BREAKDOWN = 1e-12;

    private Lanczos() {}

    /**
     * An estimate that is never below the smallest eigenvalue.
     *
     * @param vector its direction, of unit length
     * @param error some eigenvalue lies within this of the estimate
     * @param norm the largest eigenvalue's size, from below
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Lowest(double value, double[] vector, double error, double norm) {}

    /**
     * Runs from {@code start} until the error is {@code tolerance} times the map's norm, or for {@code maxSteps}. It
     * keeps every direction, and orthogonalises against them all.
     */
    public static Lowest lowest(
            BiConsumer<double[], double[]> map, double[] start, int maxSteps, double tolerance, Machine machine) {
        int limit = Math.min(maxSteps, start.length);
        Factor tridiagonal = Factor.zeros(limit + 1, limit + 1);
        List<double[]> basis = new ArrayList<>();
        double[] next = start;
        double length = machine.norm(start);
        double norm = 0;
        for (int step = 0; ; step++) {
            double[] direction = new double[start.length];
            machine.axpy(1 / length, next, direction);
            basis.add(direction);
            next = new double[start.length];
            map.accept(direction, next);
            norm = Math.max(norm, machine.norm(next));
            tridiagonal.set(step, step, machine.dot(direction, next));
            orthogonalise(next, basis, machine);
            length = machine.norm(next);
            tridiagonal.set(step, step + 1, length);
            tridiagonal.set(step + 1, step, length);
            boolean last = step + 1 == limit || length <= BREAKDOWN * norm;
            if (last || (step + 1) % STEPS_PER_CHECK == 0) {
                Lowest lowest = ritz(tridiagonal, basis, length, machine);
                if (last || lowest.error <= tolerance * lowest.norm) {
                    return lowest;
                }
            }
        }
    }

    /** Twice, since once leaves the rounding of whatever cancelled. */
    private static void orthogonalise(double[] vector, List<double[]> basis, Machine machine) {
        for (int pass = 0; pass < 2; pass++) {
            for (double[] earlier : basis) {
                machine.axpy(-machine.dot(earlier, vector), earlier, vector);
            }
        }
    }

    private static Lowest ritz(Factor tridiagonal, List<double[]> basis, double nextLength, Machine machine) {
        int size = basis.size();
        Eigen eigen = Eigen.of(
                Factor.of(tridiagonal.values(), size, tridiagonal.rank()).withRank(size));
        double[] vector = new double[basis.get(0).length];
        for (int i = 0; i < size; i++) {
            machine.axpy(eigen.vectors().get(i, size - 1), basis.get(i), vector);
        }
        double error = nextLength * Math.abs(eigen.vectors().get(size - 1, size - 1));
        return new Lowest(eigen.values()[size - 1], vector, error, Sizes.max(eigen.values()));
    }
}
