package org.rankfit.bench.backends;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/**
 * Where and when a run was made.
 *
 * @param vectorBits the widest vectors that the processor has
 * @param load the system's load average as the run began, negative if unknown
 */
record Environment(
        String date,
        String processor,
        int cores,
        int vectorBits,
        List<Cache> caches,
        long memoryBytes,
        String system,
        String java,
        List<String> javaOptions,
        double load) {

    private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

    static Environment here() throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        String vectorBytes = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("MaxVectorSize")
                .getValue();
        int vectorBits = Byte.SIZE * Integer.parseInt(vectorBytes);
        boolean avx512 =
                cpuInfo("flags").filter(flags -> flags.contains("avx512f")).isPresent();
        return new Environment(
                LocalDate.now(ZoneOffset.UTC).toString(),
                cpuInfo("model name").orElse(system.getArch()),
                system.getAvailableProcessors(),
                avx512 ? 512 : vectorBits,
                Cache.here(),
                system.getTotalMemorySize(),
                system.getName() + " " + system.getArch(),
                System.getProperty("java.vm.name") + " " + System.getProperty("java.version"),
                // Properties hold paths and secrets, and a report is for passing on.
                ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .filter(option -> !option.startsWith("-D"))
                        .toList(),
                system.getSystemLoadAverage());
    }

    String summary() {
        return processor + ", " + cores + " cores, " + vectorBits + "-bit vectors; " + java + "; " + date;
    }

    /** The build that comes just before a run leaves a load of up to one a core. */
    boolean wasBusy() {
        return load > cores;
    }

    /** One of the facts that Linux gives of the processor. */
    private static Optional<String> cpuInfo(String key) throws IOException {
        if (!Files.isReadable(CPU_INFO)) {
            return Optional.empty();
        }
        return Files.readAllLines(CPU_INFO).stream()
                .filter(line -> line.startsWith(key))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst();
    }
}
