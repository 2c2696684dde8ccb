package org.rankfit.bench.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.Fit;
import org.rankfit.Recovery;

/** Holds the held-out errors of the fit with no options, on the splits of docs/accuracy.md. */
@Tag("accuracy")
@EnabledIfEnvironmentVariable(
        named = "RANKFIT_TEST_DATA",
        matches = ".+",
        disabledReason = "RANKFIT_TEST_DATA is not set")
class RealTablesTest {

    /** The figures that this multiplies are those of rankfit 0.1, but for the spikes, where that reached 21.4. */
    private static final double MARGIN = 1.03;

    @ParameterizedTest
    @CsvSource({"train.csv, 18.7", "train-spikes.csv, 22.7", "train-in-range.csv, 33.4"})
    void carParksAreFilledWhetherOrNotSomeCellsAreWrong(String file, double mae) {
        hold("Birmingham " + file + ", MAE", heldOut("birmingham", file).mae(), MARGIN * mae);
    }

    @Test
    void votesGetTheirChances() {
        HeldOut test = heldOut("senate-109", "train.csv");
        assertThat(test.isBinary()).isTrue();
        hold("Senate, log-loss", test.logLoss(), MARGIN * 0.184);
    }

    /** On ratings 3% would be more than our lead over the best peer, so this limit is tighter. */
    @Test
    void ratingsArePredicted() {
        hold("MovieLens, RMSE", heldOut("movielens-small", "train.csv").rmse(), 0.830);
    }

    private static HeldOut heldOut(String split, String file) {
        Path folder = Path.of(System.getenv("RANKFIT_TEST_DATA"), "data", split);
        Fit fit = Recovery.builder()
                .build()
                .fit(LabelledCells.read(folder.resolve(file), false).problem());
        return new HeldOut(fit, LabelledCells.read(folder.resolve("test.csv"), false));
    }

    private static void hold(String name, double error, double limit) {
        System.out.printf(Locale.ROOT, "%s: %.4f, at most %.4f%n", name, error, limit);
        assertThat(error).as(name).isBetween(0.0, limit);
    }
}
