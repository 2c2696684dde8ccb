package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The best known fits are those of Hong and Fitzgibbon (2015), Table 4. */
@EnabledIfEnvironmentVariable(
        named = "RANKFIT_TEST_DATA",
        matches = ".+",
        disabledReason = "RANKFIT_TEST_DATA is not set")
class TracksTest extends Workspace {

    @ParameterizedTest
    @CsvSource({"dinosaur-trimmed, 4, 1.084673", "giraffe, 6, 0.322795"})
    void gaussNewtonReachesTheBestKnownFit(String name, int rank, double best) throws IOException {
        Files.copy(
                Path.of(System.getenv("RANKFIT_TEST_DATA"), "data", "structure-from-motion", name + ".csv"),
                folder.resolve("d.csv"));
        Run run = run("fit @d.csv --plain --loss squared --ridge 0 --solver gauss-newton --start random --json --rank "
                + rank);
        assertThat(run.number("/trainRmse")).isCloseTo(best, within(1e-6));
    }
}
