package org.rankfit.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Runs each line of the manual that starts with {@code bench/run}, at a small size. */
@Tag("manual")
class ManualBenchmarksTest {

    /** What makes each benchmark small. FOLDER is a scratch folder, here and in the manual. */
    private static final Map<String, String> SMALL = Map.of(
            "accuracy", "--seeds 1 --losses squared",
            "auto", "--seeds 1",
            "backends", "--quick --only ^(moments:16/2000|coldFit/250000)/auto/1 --out FOLDER",
            "corners", "--seeds 1",
            "experiment", "--quick --out FOLDER",
            "memory", "--fits 1",
            "race", "--quick --repeats 1",
            "scale", "--cells 100000 --size 1000",
            "solvers", "--trials 1",
            "splits", "");

    /** The real data that the manual names are not in the repository, so one small matrix stands in for each. */
    private static final List<String> DATA =
            List.of("train.csv", "test.csv", "dinosaur.csv", "dinosaur-trimmed.csv", "giraffe.csv");

    /** LIBMF is not in the repository either. These open its files in its order, and predict 0 for each test cell. */
    private static final Map<String, String> LIBMF = Map.of(
            "mf-train", "while [ $1 != -p ]; do shift; done; cat \"$2\"; echo model >\"$4\"",
            "mf-predict", "sed 's/.*/0/' \"$1\" >\"$3\"");

    @TempDir
    private Path folder;

    static List<String> commands() throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(Path.of("../README.md")));
        try (Stream<Path> files = Files.list(Path.of("../docs"))) {
            for (Path page :
                    files.filter(file -> file.toString().endsWith(".md")).toList()) {
                lines.addAll(Files.readAllLines(page));
            }
        }
        return lines.stream()
                .filter(line -> line.startsWith("bench/run "))
                .map(line -> line.replaceFirst("\\s+#.*", ""))
                .distinct()
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aBenchmarkOfTheManualRuns(String command) throws IOException {
        String name = command.split(" ", 3)[1];
        assertThat(SMALL).containsKey(name);
        for (String file : DATA) {
            Files.write(folder.resolve(file), triplets());
        }
        for (Map.Entry<String, String> program : LIBMF.entrySet()) {
            Path script =
                    Files.writeString(folder.resolve(program.getKey()), "#!/bin/sh\n" + program.getValue() + "\n");
            assertThat(script.toFile().setExecutable(true)).isTrue();
        }
        System.setProperty("rankfit.root", "..");
        String[] arguments = Stream.of((command + " " + SMALL.get(name)).split(" +"))
                .skip(1)
                .map(word -> word.replace("'", "").replace("FOLDER", folder.toString()))
                .toArray(String[]::new);

        CommandLine bench = new CommandLine(Bench.class).setOverwrittenOptionsAllowed(true);
        assertThat(bench.execute(arguments)).isZero();
    }

    private static List<String> triplets() {
        List<String> lines = new ArrayList<>(List.of("row,col,value"));
        for (int row = 0; row < 20; row++) {
            for (int col = 0; col < 20; col++) {
                lines.add(row + "," + col + "," + Math.sin(0.1 * row * col + row));
            }
        }
        return lines;
    }
}
