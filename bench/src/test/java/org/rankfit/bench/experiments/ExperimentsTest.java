package org.rankfit.bench.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class ExperimentsTest {

    static Set<String> names() {
        return new CommandLine(new Experiments()).getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("names")
    void aQuickRunWritesFiguresAndCharts(String name, @TempDir Path folder) throws IOException {
        StringWriter output = new StringWriter();
        int status = new CommandLine(new Experiments())
                .setOut(new PrintWriter(output))
                .setErr(new PrintWriter(output))
                .execute(name, "--quick", "--out", folder.toString());
        assertThat(status).as(output.toString()).isZero();
        assertThat(folder).isDirectoryContaining("glob:**.csv").isDirectoryContaining("glob:**.svg");
        assertThat(Files.readString(folder.resolve(name + ".html"))).contains("<div class=\"chart\"");
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file :
                    files.filter(file -> file.toString().endsWith(".csv")).toList()) {
                assertThat(Files.readAllLines(file)).hasSizeGreaterThan(1).noneMatch(line -> line.contains("NaN"));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "one-bit --trials 0, --trials",
        "sensing-transition --size 4 --ranks 5, --ranks",
        "timing --limit 0, --limit"
    })
    void anImpossibleGridIsRefused(String arguments, String option, @TempDir Path folder) {
        StringWriter errors = new StringWriter();
        String[] words = Stream.concat(Stream.of(arguments.split(" ")), Stream.of("--out", folder.toString()))
                .toArray(String[]::new);
        assertThat(new CommandLine(new Experiments())
                        .setErr(new PrintWriter(errors))
                        .execute(words))
                .isEqualTo(2);
        assertThat(errors.toString().lines().findFirst().orElseThrow()).contains(option, "must");
    }
}
