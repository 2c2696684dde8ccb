package org.rankfit.bench.jmh;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/**
 * Runs a workload until the compiler leaves it alone. Vector code is a hundred times slower before that, and a fixed
 * time would be too short for some cases and wasted on most.
 */
final class WarmUp {

    private static final long MILLISECOND = 1_000_000;
    private static final long ROUND = 70 * MILLISECOND;
    private static final int CALM_ROUNDS = 2;

    /** A whole fit keeps the compiler a little busy for ever. */
    private static final long LONGEST = 4000 * MILLISECOND;

    /** The process's CPU time moves in steps of this. */
    private static final long CLOCK_TICK = 10 * MILLISECOND;

    private WarmUp() {}

    static void untilCompiled(Workload workload, Case timed) {
        int threads = timed.threads();
        long deadline = System.nanoTime() + LONGEST;
        for (int calm = 0; calm < CALM_ROUNDS && System.nanoTime() < deadline; ) {
            long start = System.nanoTime();
            long before = compiling(threads);
            do {
                workload.run();
            } while (System.nanoTime() - start < ROUND);
            boolean idle = compiling(threads) - before <= CLOCK_TICK + (System.nanoTime() - start) / 20;
            // Slow calls take long to reach the compiler's thresholds, and leave it idle too. But they box vectors.
            boolean boxing = timed.shouldAllocateNothing() && workload.allocation() > 0;
            calm = idle && !boxing ? calm + 1 : 0;
        }
    }

    /**
     * Nanoseconds that the compiler has worked. The JVM counts a compilation only once it ends, so where the workload
     * has no other thread, the time of all other threads stands in for it.
     */
    private static long compiling(int threads) {
        if (threads > 1) {
            return ManagementFactory.getCompilationMXBean().getTotalCompilationTime() * MILLISECOND;
        }
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime()
                - ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }
}
