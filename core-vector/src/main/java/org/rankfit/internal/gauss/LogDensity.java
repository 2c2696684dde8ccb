package org.rankfit.internal.gauss;

import org.jspecify.annotations.Nullable;
import org.rankfit.internal.kernels.Machine;

/**
 * The function −Σ_i log(S_i + floor), where S_i = Σ_j exp(−((x_i − x_j)/h)²), with its derivatives.
 *
 * <p>Below, G[q] is the Gauss transform of charges q, a prime is a derivative by x/h, S = G[1] and w = 1/(S + floor).
 * The gradient is −(w·S′ + G′[w])/h.
 */
public final class LogDensity {

    /** Below this, 1/h and the boxes' scale would overflow. */
    private static final double MIN_BANDWIDTH = 1e-300;

    /** Above this, a difference that overflows could still lie within the kernel's reach. */
    private static final double MAX_BANDWIDTH = 1e300;

    /** Up to so many points, all pairs take less time than the boxes; up to half as many at a loose tolerance. */
    private static final int EXACT_SIZE = 192;

    private static final double LOOSE = 1e-7;

    /** So few points may all lie apart, with a gradient so small that only their pairs give its digits. */
    private static final int HANDFUL = 32;

    private final GaussPlan small = GaussPlan.exact();
    private final GaussPlan large;
    private final double floor;
    private final int exactSize;

    private Machine machine;
    private double bandwidth;

    // The last evaluation.
    private GaussPlan plan = small;
    private int size;
    private double scale;

    // What Hessian products need at the last points. It is computed, and first allocated, when they are asked for.
    private boolean prepared;
    private double[] weights = {};
    private double[] slopes = {};
    private double[] bends = {};
    private double[] charges = {};
    private double[] scratch = {};

    private LogDensity(Machine machine, double bandwidth, double floor, GaussPlan large, int exactSize) {
        this.machine = machine;
        this.bandwidth = checkBandwidth(bandwidth);
        this.floor = floor;
        this.large = large;
        this.exactSize = exactSize;
    }

    /** Returns the function in whichever form is faster for the number of points. */
    public static LogDensity fastest(Machine machine, double bandwidth, double floor, double tolerance) {
        int exactSize = tolerance < LOOSE ? EXACT_SIZE : EXACT_SIZE / 2;
        return new LogDensity(machine, bandwidth, floor, GaussPlan.linear(tolerance), exactSize);
    }

    /** Returns the function summed over every pair. */
    public static LogDensity exact(Machine machine, double bandwidth, double floor) {
        return new LogDensity(machine, bandwidth, floor, GaussPlan.exact(), 0);
    }

    /** Returns the function in linear time. */
    public static LogDensity linear(Machine machine, double bandwidth, double floor, double tolerance) {
        return new LogDensity(machine, bandwidth, floor, GaussPlan.linear(tolerance), HANDFUL);
    }

    /** Sets the bandwidth of the evaluations to come, and keeps the workspace. */
    public void setBandwidth(double newBandwidth) {
        bandwidth = checkBandwidth(newBandwidth);
    }

    /** Moves the calls to come to another machine, and keeps the workspace. */
    public void setMachine(Machine newMachine) {
        machine = newMachine;
    }

    /**
     * Returns the value, and sets the gradient unless that is null.
     *
     * @throws IllegalArgumentException if a point is not finite
     */
    public double evaluate(double[] points, double @Nullable [] gradient) {
        return evaluate(points, 1, gradient);
    }

    /** Evaluates the function times a factor, which saves a pass over the gradient. */
    public double evaluate(double[] points, double factor, double @Nullable [] gradient) {
        setPoints(points);
        return plan.logDensity(machine, floor, factor, gradient);
    }

    /**
     * Sets the points of {@link #hessianProduct} and {@link #curvature}, as {@link #evaluate} also does. They are not
     * copied.
     */
    public void setPoints(double[] points) {
        size = points.length;
        scale = 1 / bandwidth;
        prepared = false;
        plan = size <= exactSize ? small : large;
        plan.setPoints(machine, points, bandwidth);
    }

    /**
     * Sets the Hessian at the last points times a direction v, which must be another array than the product. With ẇ =
     * −w²(v·S′ − G′[v]), that is −(ẇ·S′ + v·(w·S″ + G″[w]) − w·G″[v] + G′[ẇ] − G″[w·v])/h².
     */
    public void hessianProduct(double[] direction, double[] product) {
        prepare();
        // A common shift changes nothing, and left in it would cost digits.
        double shift = 0;
        for (double entry : direction) {
            shift += entry / size;
        }
        for (int i = 0; i < size; i++) {
            charges[i] = direction[i] - shift;
        }
        plan.transform(machine, charges, null, scratch, product);
        for (int i = 0; i < size; i++) {
            double change = -weights[i] * weights[i] * (charges[i] * slopes[i] - scratch[i]);
            product[i] = change * slopes[i] + charges[i] * bends[i] - weights[i] * product[i];
            charges[i] = change;
        }
        plan.transform(machine, charges, null, scratch, null);
        for (int i = 0; i < size; i++) {
            product[i] += scratch[i];
            charges[i] = weights[i] * (direction[i] - shift);
        }
        plan.transform(machine, charges, null, null, scratch);
        for (int i = 0; i < size; i++) {
            product[i] = (scratch[i] - product[i]) * scale * scale;
        }
    }

    /** Sets {@link GaussPlan#curvature} at the last points. */
    public void curvature(double[] out) {
        plan.curvature(machine, floor, out);
    }

    /** Sets w, S′ and the bends w·S″ + G″[w]. */
    private void prepare() {
        if (prepared) {
            return;
        }
        if (weights.length != size) {
            weights = new double[size];
            slopes = new double[size];
            bends = new double[size];
            charges = new double[size];
            scratch = new double[size];
        }
        plan.transform(machine, null, weights, slopes, bends);
        for (int i = 0; i < size; i++) {
            weights[i] = 1 / (weights[i] + floor);
        }
        plan.transform(machine, weights, null, null, scratch);
        for (int i = 0; i < size; i++) {
            bends[i] = weights[i] * bends[i] + scratch[i];
        }
        prepared = true;
    }

    private static double checkBandwidth(double bandwidth) {
        if (!(bandwidth >= MIN_BANDWIDTH && bandwidth <= MAX_BANDWIDTH)) {
            throw new IllegalArgumentException(
                    "the bandwidth must be positive and finite, from 1e-300 to 1e300, but is " + bandwidth);
        }
        return bandwidth;
    }
}
