package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The options and JSON keys that users' scripts rely on. These lists only grow. */
class CompatibilityTest extends Workspace {

    /** An option at the start of its own line of the help, and not in an example or in another's description. */
    private static final Pattern OPTION = Pattern.compile("(?m)^ {6}(--[\\w\\[\\]-]+)");

    private static final String FIT_KEYS = """
            rows cols measurements rank effectiveRank loss backend converged iterations objective trainRmse noiseScale
            outliers input warnings/0 seconds/read seconds/fit
            choices/0/name choices/0/asked choices/0/used choices/0/reason
            test/rmse test/mae test/accuracy test/logLoss test/cells test/unknown""";

    private static final String TABLE_KEYS =
            "columns/0/name columns/0/kind test/wrong test/categoryCells trials/0/model trials/0/rank trials/0/error";

    private static final String INSPECT_KEYS = """
            verdict reason input objective gradientNorm smallestEigenvalue imbalance conditions/0 warnings/0
            eigenvalueError stepLimitAtMost rowIncoherence colIncoherence ripAtLeast convexityAtMost smoothnessAtLeast""";

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/command/options.csv")
    void everyOptionIsStillThere(String command, String options) {
        String help = run(command + " --help").succeeded().out();
        assertThat(OPTION.matcher(help).results().map(option -> option.group(1)))
                .contains(options.split(" "));
    }

    /** Binary data have the most keys, and an unknown test cell and a changed value each bring a warning. */
    @Test
    void everyJsonKeyIsStillThere() throws IOException {
        run("simulate --rows 12 --rank 1 --oversampling 5 --observe bits --data @d.csv")
                .succeeded();
        write("test.csv", "row,col,value\n0,0,1\nnew,0,0\n");
        assertThat(run("fit @d.csv --test @test.csv --model @m.npz --backend scalar --json")
                        .json())
                .containsKeys(pointers(FIT_KEYS));
        write("other.csv", Files.readString(folder.resolve("d.csv")).replaceFirst(",0\n", ",1\n"));
        assertThat(run("inspect @m.npz @other.csv --backend scalar --json").json())
                .containsKeys(pointers(INSPECT_KEYS));
    }

    /** Its prices may be logs, so models are compared. */
    @Test
    void everyJsonKeyOfATableIsStillThere() throws IOException {
        write("test.csv", "row,col,value\nF002,district,hills\n");
        assertThat(run("fit ../examples/flats.csv --test @test.csv --backend scalar --json")
                        .json())
                .containsKeys(pointers(TABLE_KEYS));
    }

    private static String[] pointers(String keys) {
        return Pattern.compile("\\s+").splitAsStream(keys).map(key -> "/" + key).toArray(String[]::new);
    }
}
