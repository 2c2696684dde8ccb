package org.rankfit.bench.backends;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.bench.jmh.Case;
import picocli.CommandLine;

class BackendsCommandTest {

    @TempDir
    Path folder;

    private final StringWriter console = new StringWriter();

    @Test
    void aSavedRunIsDrawnAndComparedWithoutMeasuring() throws IOException {
        Path now = save("now.json", Runs.whole(false));
        Path before =
                save("before.json", Runs.of("dot/2048/vector/1 2e-3", "exp/2048/vector/1 1e-3", "gone/1/vector/1 1"));

        assertThat(execute("--from", now, "--compare", before)).isZero();

        assertThat(report())
                .contains("Whole fits", "Python peers", "Dense kernels", "&lt;chip&gt;")
                .contains("Of the 2 cases in both, 1 are now faster and 0 slower")
                .doesNotContain("NaN", "<chip>");
        assertThat(report().substring(report().lastIndexOf("<h2"))).contains("Choose auto for a one-off fit");
        assertThat(console.toString()).contains("| moments:32 |", "Choose auto").doesNotContain("NaN");
    }

    @Test
    void aPartialRunLeavesOutWhatItLacks() throws IOException {
        assertThat(execute("--from", save("run.json", Runs.of("dot/2048/vector/1 1e-6"))))
                .isZero();

        assertThat(report()).contains("Dense kernels").doesNotContain("Kernel loss", "Choose", "NaN");
    }

    @Test
    void jsonKeepsFiguresThatAreMissingOrInfinite() throws IOException {
        Measurement odd = new Measurement(
                Case.parse("dot/1/vector/1"), List.of(0.1, 0.2, 0.3), Double.NaN, Double.POSITIVE_INFINITY, -5);
        Run run = Runs.of(List.of(odd));

        assertThat(Json.read(save("run.json", run), Run.class)).isEqualTo(run);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{}", "[1]", "{\"command\": "})
    void aFileThatIsNoRunIsRefusedBeforeAnythingIsTimed(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("old.json"), text);

        assertThat(execute("--compare", file)).isEqualTo(2);

        assertThat(console.toString()).contains("old.json");
        assertThat(folder.resolve("run.json")).doesNotExist();
    }

    @Test
    void aPatternPicksCasesOrIsRefused() {
        assertThat(execute("--quick", "--list", "--only", "^gemm/.*scalar")).isZero();
        assertThat(console.toString().lines()).containsExactly("gemm/256/scalar/1");

        assertThat(execute("--only", "nothing")).isEqualTo(2);
        assertThat(console.toString()).contains("no case matches 'nothing'");
    }

    /** The page without its scripts. */
    private String report() throws IOException {
        return Files.readString(folder.resolve("report.html")).replaceAll("(?s)<script>.*", "");
    }

    private Path save(String name, Run run) throws IOException {
        Json.write(folder.resolve(name), run);
        return folder.resolve(name);
    }

    private int execute(Object... arguments) {
        return new CommandLine(new BackendsCommand())
                .setOut(new PrintWriter(console))
                .setErr(new PrintWriter(console))
                .execute(Stream.concat(Stream.of(arguments), Stream.of("--out", folder))
                        .map(String::valueOf)
                        .toArray(String[]::new));
    }
}
