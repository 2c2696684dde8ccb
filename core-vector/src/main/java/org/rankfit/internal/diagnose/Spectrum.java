package org.rankfit.internal.diagnose;

import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Lanczos;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.solver.Budget;

/** The low end of the spectrum of the objective's Hessian, or of another symmetric map. */
final class Spectrum {

    /**
     * The residual that ends the iteration, as a share of the map's norm. The eigenvalue's error is near its square.
     */
    static final double TOLERANCE = 1e-8;

    /** Each step costs a product, and is orthogonalised against all earlier ones. */
    private static final int MAX_STEPS = 300;

    /** The directions that Lanczos keeps may take a quarter of the heap, so large problems get fewer steps. */
    private static final int HEAP_PER_BASIS = 4;

    private static final int MIN_STEPS = 20;

    private Spectrum() {}

    /** Only at a stationary point are the gauge's directions flat, so only there are they left out. */
    static Lanczos.Lowest ofHessian(Objective objective, boolean stationary, SplittableRandom random) {
        Machine machine = objective.machine();
        double[] start = Factor.random(objective.shape().size(), 1, random).values();
        if (!stationary) {
            return lowest(objective::hessianProduct, start, machine);
        }
        Gauge gauge = new Gauge(objective, stretch(objective, start));
        gauge.remove(start);
        // Rounding brings the gauge back in, so it gets an eigenvalue that cannot be the lowest.
        double shift = stretch(objective, start);
        return lowest(
                (direction, out) -> {
                    double[] across = direction.clone();
                    gauge.remove(across);
                    objective.hessianProduct(across, out);
                    gauge.remove(out);
                    machine.axpy(shift, direction, out);
                    machine.axpy(-shift, across, out);
                },
                start,
                machine);
    }

    static Lanczos.Lowest lowest(BiConsumer<double[], double[]> map, double[] start, Machine machine) {
        long affordable = Runtime.getRuntime().maxMemory() / HEAP_PER_BASIS / Double.BYTES / start.length;
        return Lanczos.lowest(
                (direction, out) -> {
                    Budget.checkInterrupt();
                    map.accept(direction, out);
                },
                start,
                (int) Math.max(MIN_STEPS, Math.min(affordable, MAX_STEPS)),
                TOLERANCE,
                machine);
    }

    /** Returns ‖H d‖/‖d‖. */
    private static double stretch(Objective objective, double[] direction) {
        double[] product = new double[direction.length];
        objective.hessianProduct(direction, product);
        return Sizes.rms(product) / Sizes.rms(direction);
    }
}
