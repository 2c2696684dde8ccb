package org.rankfit.tests.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.cli.Main;

/** A folder to run the command in. In a command line, {@code @name} stands for a file of that folder. */
abstract class Workspace {

    /** A table of rank 1 whose gap is 12. */
    static final String TABLE = "1,2,4\n2,4,8\n3,6,\n";

    static final String EXACT = " --rank 1 --plain --loss squared --ridge 0";

    @TempDir
    Path folder;

    void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    List<String> read(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name));
    }

    byte[] bytes(String name) throws IOException {
        return Files.readAllBytes(folder.resolve(name));
    }

    List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    /** Returns a number of a CSV file, counting lines and fields from 1. */
    double field(String name, int line, int field) throws IOException {
        return field(read(name).get(line - 1), field);
    }

    static double field(String line, int field) {
        return Double.parseDouble(line.split(",", -1)[field - 1]);
    }

    Run run(String commandLine) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(out, err, arguments(commandLine).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Runs in a JVM of its own, in the C locale and without the Vector API. */
    Run runProcess(String jvmFlag, String input, String commandLine) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                jvmFlag,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(arguments(commandLine));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("LC_ALL", "C");
        return runProcess(builder, input);
    }

    Run runProcess(ProcessBuilder builder, String input) throws IOException, InterruptedException {
        Path streams = Files.createTempDirectory(folder, "streams");
        Process process = builder.redirectInput(
                        Files.writeString(streams.resolve("in"), input).toFile())
                .redirectOutput(streams.resolve("out").toFile())
                .redirectError(streams.resolve("err").toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("ended in time").isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Run(
                process.exitValue(),
                Files.readString(streams.resolve("out")),
                Files.readString(streams.resolve("err")));
    }

    private List<String> arguments(String commandLine) {
        return Arrays.stream(commandLine.split(" "))
                .filter(word -> !word.isEmpty())
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
                .toList();
    }
}
