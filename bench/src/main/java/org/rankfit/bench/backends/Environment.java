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
 * @param load the system's load average as the run began, negative if unknown
 */
record Environment(
        String date,
        String processor,
        int cores,
        int vectorBits,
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
        return new Environment(
                LocalDate.now(ZoneOffset.UTC).toString(),
                processorName().orElse(system.getArch()),
                system.getAvailableProcessors(),
                Byte.SIZE * Integer.parseInt(vectorBytes),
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

    private static Optional<String> processorName() throws IOException {
        if (!Files.isReadable(CPU_INFO)) {
            return Optional.ofNullable(System.getenv("PROCESSOR_IDENTIFIER"));
        }
        return Files.readAllLines(CPU_INFO).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst();
    }
}
