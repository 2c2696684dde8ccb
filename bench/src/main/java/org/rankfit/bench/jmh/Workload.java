package org.rankfit.bench.jmh;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/** One call to time, with its inputs in place. */
public final class Workload implements AutoCloseable {

    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    /**
     * @param fingerprint a hash of the output's bits
     * @param deviation the relative distance from the reference; infinite if the output holds NaN, and NaN if there is
     *     no reference
     */
    record Findings(long allocation, int fingerprint, double deviation) {}

    private final double[] output;
    private final Runnable call;
    private DoubleSupplier deviation = () -> Double.NaN;
    private Runnable collect = () -> {};
    private Runnable release = () -> {};

    /** A call that writes or adds its result to {@code output}, where the compiler cannot drop it. */
    Workload(double[] output, Runnable call) {
        this.output = output;
        this.call = call;
    }

    /** Checks each entry of the output against the sum of the terms that the reference gives for it. */
    Workload summing(Consumer<Terms> reference) {
        return checkedBy(() -> {
            Terms terms = new Terms(output.length);
            reference.accept(terms);
            return terms.deviation(output);
        });
    }

    /** Sets a check, which runs after one call on an output of zeros. */
    Workload checkedBy(DoubleSupplier check) {
        deviation = () -> {
            double found = check.getAsDouble();
            return Double.isNaN(found) ? Double.POSITIVE_INFINITY : found;
        };
        return this;
    }

    /** Sets a step that brings a result of another type into the output. It runs before a check, and is never timed. */
    Workload collecting(Runnable step) {
        collect = step;
        return this;
    }

    Workload releasing(Runnable resources) {
        release = resources;
        return this;
    }

    public double[] run() {
        call.run();
        return output;
    }

    /** Makes one call on an output of zeros, and looks at it. */
    Findings audit() {
        Arrays.fill(output, 0);
        long allocation = allocation();
        collect.run();
        return new Findings(allocation, Arrays.hashCode(output), deviation.getAsDouble());
    }

    /** The bytes that one call allocates on this thread. */
    long allocation() {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        run();
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    @Override
    public void close() {
        release.run();
    }
}
