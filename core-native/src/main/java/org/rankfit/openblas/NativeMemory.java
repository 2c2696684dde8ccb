package org.rankfit.openblas;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.bytedeco.javacpp.Pointer;

/**
 * The native memory of one matrix, counted against a limit that all matrices share.
 *
 * <p>It comes from calloc, not from JavaCPP's own allocation, which is capped at {@code -Xmx} and which an
 * application's {@code PointerScope} would free under us. An operating system may promise memory that it lacks and kill
 * the process later, so the limit is checked first.
 */
final class NativeMemory {

    /** A cache line. OpenBLAS may add in another order at another alignment, so every buffer has this one. */
    static final int ALIGNMENT = 64;

    private static final String LIMIT_PROPERTY = "org.rankfit.native.maxMegabytes";

    /** The rest of the machine's memory is left to the system, and to the JVM beyond its heap. */
    private static final double USABLE_SHARE = 0.9;

    private static final double MEGABYTE = 1 << 20;

    private static long reservedByAll;

    private final List<Pointer> blocks = new ArrayList<>();
    private final String purpose;
    private final long reserved;

    /** Reserves room for so many doubles, or throws {@link IllegalArgumentException} with the size needed. */
    NativeMemory(long doubles, String purpose) {
        reserve((double) doubles * Double.BYTES, purpose);
        this.purpose = purpose;
        this.reserved = doubles * Double.BYTES;
    }

    /** Returns the address of so many zeros, out of those reserved. */
    long allocate(long doubles) {
        Pointer block = Pointer.calloc(doubles * Double.BYTES + ALIGNMENT, 1);
        if (block == null || block.isNull()) {
            throw new IllegalArgumentException(
                    needs(purpose, (double) reserved) + ", which the system refused; free some, or raise 'ulimit -v'");
        }
        blocks.add(block);
        return (block.address() + ALIGNMENT - 1) & -ALIGNMENT;
    }

    /** Frees everything. Call it once. */
    void release() {
        blocks.forEach(Pointer::free);
        synchronized (NativeMemory.class) {
            reservedByAll -= reserved;
        }
    }

    private static synchronized void reserve(double bytes, String purpose) {
        double left = Math.max(0, limit() - (double) reservedByAll);
        if (bytes > left) {
            throw new IllegalArgumentException(needs(purpose, bytes)
                    + String.format(
                            Locale.ROOT,
                            ", but %,.0f MB are left; close other matrices, or raise the limit with -D%s=N",
                            Math.floor(left / MEGABYTE),
                            LIMIT_PROPERTY));
        }
        reservedByAll += (long) bytes;
    }

    private static double limit() {
        String asked = System.getProperty(LIMIT_PROPERTY);
        if (asked == null) {
            // In a container this is the container's limit.
            long machine = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                    .getTotalMemorySize();
            return USABLE_SHARE * (double) machine
                    - (double) Runtime.getRuntime().totalMemory();
        }
        if (!asked.matches("[0-9]{1,12}")) {
            throw new IllegalArgumentException(LIMIT_PROPERTY + " is '" + asked + "', but must be a whole number");
        }
        return Double.parseDouble(asked) * MEGABYTE;
    }

    private static String needs(String purpose, double bytes) {
        return String.format(
                Locale.ROOT, "%s needs about %,.0f MB of native memory", purpose, Math.ceil(bytes / MEGABYTE));
    }
}
