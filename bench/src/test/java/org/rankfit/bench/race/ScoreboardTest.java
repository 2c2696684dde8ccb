package org.rankfit.bench.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoreboardTest {

    @Test
    void aRatioIsOfMediansAndNeedsBothContenders() throws Exception {
        Scoreboard board = new Scoreboard(3);
        board.race("Soft", Map.of("cold", laps(7, 90, 3, 2), "warm", laps(7, 2, 2, 1)));
        board.compare("cold", "warm");
        board.compare("cold", "absent");

        assertThat(board.markdown()).endsWith("| Soft | cold | warm | 1.5 |\n");
    }

    @Test
    void anotherModelIsNoticed() throws Exception {
        Scoreboard board = new Scoreboard(1);
        board.race("Soft", Map.of("one", laps(7, 1), "two", laps(7, 1), "odd", laps(8, 1)));

        assertThat(board.sameBits("one", "two")).isTrue();
        assertThat(board.sameBits("one", "odd")).isFalse();
    }

    /** The error falls tenfold in 100 epochs, and so passes 3e-5 at 452.3. */
    @ParameterizedTest
    @CsvSource({"300", "453", "700"})
    void libmfIsChargedOnlyForTheEpochsThatItNeeds(int firstTry) throws Exception {
        Libmf.Tuning enough = new Libmf.Tuning(5, 0, 0.2, firstTry)
                .reaching(3e-5, tuning -> new Lap(1, Math.pow(10, -tuning.epochs() / 100.0), 5, tuning.epochs(), 0, 0));

        assertThat(enough.epochs()).isEqualTo(453);
    }

    private static Contender laps(int fingerprint, Integer... seconds) {
        Iterator<Integer> next = List.of(seconds).iterator();
        return () -> new Lap(next.next(), 0.5, 1, 1, fingerprint, 0);
    }
}
