package org.rankfit;

import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.gauss.LogDensity;
import org.rankfit.internal.kernels.Finite;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;

/**
 * The kernel loss of m residuals r at a bandwidth h, with its derivatives:
 *
 * <pre>L = −(1/m) Σ_i log( (1/m) Σ_j exp(−((r_i − r_j)/h)²) )</pre>
 *
 * <p>It is small when the residuals lie close to one another, whatever the shape of their distribution, and does not
 * change when all are shifted alike. An instance keeps its workspace between calls, so give each thread its own. The
 * results have the same bits at any number of threads. A call runs to its end even if the thread is interrupted.
 *
 * <p>A bandwidth must lie between 1e-300 and 1e300. Bad input throws {@link IllegalArgumentException}, and leaves the
 * caller's arrays as they were.
 */
public final class KernelLoss {

    private static final double DEFAULT_TOLERANCE = 1e-10;

    /** Rounding errors are about this large. */
    private static final double MIN_TOLERANCE = 1e-14;

    private static final double MAX_TOLERANCE = 0.1;

    private final Function<Machine, LogDensity> form;
    private final Machine serial;
    private final int threads;
    private final LogDensity density;

    private KernelLoss(Function<Machine, LogDensity> form, Machine serial, int threads) {
        this.form = form;
        this.serial = serial;
        this.threads = threads;
        this.density = form.apply(serial);
    }

    private KernelLoss(Function<Machine, LogDensity> form) {
        this(form, Machine.serial(Backend.auto().kernels()), 1);
    }

    /** Returns the loss in whichever form is faster for the number of residuals: exact, or linear-time to 1e-10. */
    public static KernelLoss of(double bandwidth) {
        return new KernelLoss(machine -> LogDensity.fastest(machine, bandwidth, 0, DEFAULT_TOLERANCE));
    }

    /** Returns the loss summed over every pair of residuals, in time m² and memory m. */
    public static KernelLoss exact(double bandwidth) {
        return new KernelLoss(machine -> LogDensity.exact(machine, bandwidth, 0));
    }

    /**
     * Returns the loss in time and memory m.
     *
     * @param tolerance the relative error allowed in the loss and its gradient, from 1e-14 to 0.1
     */
    public static KernelLoss linear(double bandwidth, double tolerance) {
        if (!(tolerance >= MIN_TOLERANCE && tolerance <= MAX_TOLERANCE)) {
            throw new IllegalArgumentException("the tolerance must be from 1e-14 to 0.1, but is " + tolerance);
        }
        return new KernelLoss(machine -> LogDensity.linear(machine, bandwidth, 0, tolerance));
    }

    /** Returns the same loss on another backend, with a workspace of its own. The default is {@link Backend#auto}. */
    public KernelLoss withBackend(Backend backend) {
        return new KernelLoss(form, Machine.serial(backend.kernels()), threads);
    }

    /**
     * Returns the same loss on so many threads, with a workspace of its own. The default is one, the caller's. No
     * thread outlives a call.
     */
    public KernelLoss withThreads(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("the number of threads must be at least 1, but is " + threads);
        }
        return new KernelLoss(form, serial, threads);
    }

    /** Returns the loss of one or more finite residuals. */
    public double evaluate(double[] residuals) {
        requireSome(residuals);
        return threads == 1 ? mean(residuals, null) : onThreads(() -> mean(residuals, null));
    }

    /** Returns the loss of one or more finite residuals, and sets its gradient, another array of the same length. */
    public double evaluate(double[] residuals, double[] gradient) {
        requireSome(residuals);
        requireResult(gradient, "gradient", residuals, "residuals");
        return threads == 1 ? mean(residuals, gradient) : onThreads(() -> mean(residuals, gradient));
    }

    /**
     * Sets {@code product} to the Hessian at the residuals times a finite direction. All three have the same length,
     * and the product is an array of its own.
     */
    public void hessianProduct(double[] residuals, double[] direction, double[] product) {
        requireSome(residuals);
        requireResult(product, "product", residuals, "residuals");
        requireResult(product, "product", direction, "direction");
        Finite.require("direction", direction);
        if (threads == 1) {
            multiply(residuals, direction, product);
        } else {
            onThreads(() -> {
                multiply(residuals, direction, product);
                return 0;
            });
        }
    }

    private double mean(double[] residuals, double @Nullable [] gradient) {
        int size = residuals.length;
        return Math.max(0, StrictMath.log(size) + density.evaluate(residuals, 1.0 / size, gradient));
    }

    private void multiply(double[] residuals, double[] direction, double[] product) {
        density.setPoints(residuals);
        density.hessianProduct(direction, product);
        for (int i = 0; i < product.length; i++) {
            product[i] /= product.length;
        }
    }

    private double onThreads(DoubleSupplier work) {
        try (Workers workers = new Workers(threads)) {
            density.setMachine(new Machine(serial.kernels(), workers));
            return work.getAsDouble();
        }
    }

    private static void requireSome(double[] residuals) {
        if (residuals.length == 0) {
            throw new IllegalArgumentException("there are no residuals");
        }
    }

    private static void requireResult(double[] result, String resultName, double[] input, String inputName) {
        if (result.length != input.length) {
            throw new IllegalArgumentException(
                    resultName + " has length " + result.length + ", but " + inputName + " has length " + input.length);
        }
        if (result == input) {
            throw new IllegalArgumentException(resultName + " must not be the same array as " + inputName);
        }
    }
}
