package org.rankfit.tests.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a class of the tests in a fresh JVM, for what depends on a JVM's flags or on its being cold. */
final class ChildJvm {

    static final String ADD_VECTORS = "--add-modules=jdk.incubator.vector";

    private ChildJvm() {}

    /** Returns what the program printed, once it has ended well. */
    static String run(Class<?> main, String... flags) throws IOException, InterruptedException {
        return runOn(System.getProperty("java.class.path"), main, flags);
    }

    /** As {@link #run}, on another class path. */
    static String runOn(String classPath, Class<?> main, String... flags) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // The child gets this JVM's vector width.
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.matches("-XX:(UseAVX=.*|MaxVectorSize=.*|.IgnoreUnrecognizedVMOptions)"))
                .forEach(command::add);
        command.add("--enable-native-access=ALL-UNNAMED");
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", classPath, main.getName()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeAll(List.of("JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
