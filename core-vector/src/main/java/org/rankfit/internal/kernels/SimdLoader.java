package org.rankfit.internal.kernels;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleFinder;
import org.rankfit.spi.Kernels;

/** Loads the Vector API backend by reflection, so that the rest of the library runs without the incubator module. */
public final class SimdLoader {

    private static final String MODULE = "jdk.incubator.vector";

    /** The kernels need two doubles to a vector. */
    private static final int LEAST_VECTOR_BYTES = 2 * Double.BYTES;

    private SimdLoader() {}

    /**
     * Returns the vector kernels.
     *
     * @throws IllegalStateException with the reason and the mend, if they are missing or would be slow here
     */
    public static Kernels load() {
        Module incubator = ModuleLayer.boot()
                .findModule(MODULE)
                .orElseThrow(() -> new IllegalStateException(
                        ModuleFinder.ofSystem().find(MODULE).isPresent()
                                ? "the JVM was started without the Vector API; add --add-modules " + MODULE
                                : "this Java lacks the module " + MODULE + "; a full JDK has it"));
        requireFastVectors();
        SimdLoader.class.getModule().addReads(incubator);
        try {
            return Class.forName(SimdLoader.class.getPackageName() + ".VectorKernels")
                    .asSubclass(Kernels.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new IllegalStateException("this JVM's Vector API did not load (" + e + "); use Java 17 to 25", e);
        }
    }

    /** Only an optimising compiler makes SIMD of vector code, and without hardware an FMA goes through BigDecimal. */
    private static void requireFastVectors() {
        if (!"4".equals(option("TieredStopAtLevel"))
                || !"true".equals(option("UseCompiler"))
                || "quick-only".equals(option("CompilationMode"))) {
            throw new IllegalStateException(
                    "the JVM's optimising compiler is off; remove -Xint, -XX:TieredStopAtLevel or -XX:CompilationMode");
        }
        if (!"true".equals(option("UseFMA"))) {
            throw new IllegalStateException("the processor has no fused multiply-add, or the JVM has it switched off");
        }
        if (Long.parseLong(option("MaxVectorSize")) < LEAST_VECTOR_BYTES) {
            throw new IllegalStateException("the JVM's vectors are under 128 bits wide; remove any -XX:MaxVectorSize");
        }
    }

    private static String option(String name) {
        try {
            return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .getVMOption(name)
                    .getValue();
        } catch (RuntimeException | LinkageError e) {
            throw new IllegalStateException("the JVM does not say whether it compiles vector code; use HotSpot", e);
        }
    }
}
