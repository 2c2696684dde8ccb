package org.rankfit.bench.race;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A process that has run to its end.
 *
 * @param peakMegabytes its largest resident size, or 0 on a system that does not tell
 */
public record Child(String output, long peakMegabytes) {

    private static final int POLL_MILLISECONDS = 25;

    /** Runs a command on one thread of any BLAS, and throws with all that it printed if it fails. */
    public static Child run(List<String> command) throws IOException, InterruptedException {
        try (Scratch scratch = new Scratch()) {
            return run(command, scratch.file("out"), scratch.file("err"));
        }
    }

    /** Returns the command that runs a class of ours in a fresh JVM, on this one's class path. */
    public static List<String> java(List<String> flags, Class<?> main, Object... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        Stream.of(arguments).map(Object::toString).forEach(command::add);
        return command;
    }

    private static Child run(List<String> command, Path out, Path err) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().putAll(Map.of("OPENBLAS_NUM_THREADS", "1", "OMP_NUM_THREADS", "1"));
        builder.environment().keySet().removeAll(Set.of("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"));
        Process process = builder.start();
        // A timing that outlived this JVM would spoil the next run's.
        Thread stop = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stop);
        long peak = 0;
        try {
            while (!process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
                peak = Math.max(peak, peakMegabytes(process));
            }
        } finally {
            process.destroy();
            Runtime.getRuntime().removeShutdownHook(stop);
        }
        if (process.exitValue() != 0) {
            throw new IOException(
                    String.join(" ", command) + " failed:\n" + Files.readString(out) + Files.readString(err));
        }
        return new Child(Files.readString(out), peak);
    }

    /** Returns one of the sizes that Linux keeps for a process, such as {@code VmRSS}. */
    static long megabytes(long pid, String size) throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(pid), "status")).stream()
                        .filter(line -> line.startsWith(size + ":"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum()
                / 1024;
    }

    private static long peakMegabytes(Process process) {
        try {
            return megabytes(process.pid(), "VmHWM");
        } catch (IOException e) {
            // This is not Linux, or the process has just ended.
            return 0;
        }
    }
}
