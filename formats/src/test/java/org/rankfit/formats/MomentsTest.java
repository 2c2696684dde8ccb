package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class MomentsTest {
    @Test
    void labelsGoOnInTheirOwnSpelling() {
        goesOn("PT1H", "2024-02-29T22:00:00", "2024-02-29T23:00:00", "2024-03-01T00:00:00");
        goesOn("PT30M", "30.12.2023 23:00", "30.12.2023 23:30", "31.12.2023 00:00");
        goesOn("P1D", "1/30/2024", "1/31/2024", "2/1/2024");
        goesOn("P1M", "2023-11", "2023-12", "2024-01");
        goesOn("P1M", "2023-12-31", "2024-01-31", "2024-02-29");
        goesOn("P1M", "Jul 2023", "Aug 2023", "Sep 2023");
        goesOn("P3M", "2023Q3", "2023Q4", "2024Q1");
        goesOn("P7D", "2020-W52", "2020-W53", "2021-W01");
        goesOn("P7D", "2024-W51", "2024-W52", "2025-W01");
        goesOn("P5Y", "1997", "2002", "2007");
        goesOn("PT1H", "2024-10-27T02:00+02:00", "2024-10-27T02:00+01:00", "2024-10-27T03:00+01:00");
        goesOn("PT1H", "2024-05-13 / 10:00", "2024-05-13 / 11:00", "2024-05-13 / 12:00");
        goesOn("P1M", "Nov-23", "Dec-23", "Jan-24");
        goesOn("P1M", "202311", "202312", "202401");
        goesOn("P1D", "20231230", "20231231", "20240101");
        goesOn("P1M", "2023-09-29", "2023-10-31", "2023-11-30");
        goesOn("P2M", "2023-01-28", "2023-03-28", "2023-05-28");
        goesOn("0.1", "0.1", "0.2", "0.3");
    }

    @Test
    void anEvenStepSettlesTheOrderOfDayAndMonth() {
        Moments moments = Moments.ofDates(List.of("01/10/2023", "01/11/2023", "01/12/2023", "01/01/2024"))
                .orElseThrow();
        assertThat(moments.timesOf(List.of("01/02/2024")).orElseThrow()).containsExactly(moments.times()[3] + 1);
        assertThatThrownBy(() -> Moments.ofDates(List.of("01/02/2024", "01/03/2024", "01/04/2024")))
                .hasMessageContaining("ambiguous");
    }

    @Test
    void onlyTheEndOfSummerTimeMayRepeat() {
        assertThat(Moments.ofDates(List.of("2024-10-27 01:00", "2024-10-27 02:00", "2024-10-27 02:00 (2)")))
                .isPresent();
        assertThatThrownBy(
                        () -> Moments.ofDates(List.of("2024-10-28 01:00", "2024-10-28 02:00", "2024-10-28 02:00 (2)")))
                .hasMessageContaining("'2024-10-28 02:00' is repeated");
    }

    @Test
    void summerTimeMayEndAtMidnight() {
        assertThat(Moments.ofDates(List.of("2024-04-06 22:00", "2024-04-06 23:00", "2024-04-06 23:00 (2)")))
                .isPresent();
    }

    @Test
    void unevenTimesMoveToRoundMoments() {
        Moments moments = Moments.ofDates(List.of(
                        "2024-05-01 09:58:10",
                        "2024-05-01 11:03:00",
                        "2024-05-01 11:55:41",
                        "2024-05-01 13:01:07",
                        "2024-05-01 15:04:00"))
                .orElseThrow();
        assertThat(Arrays.stream(moments.times()).mapToObj(moments.spelling()))
                .containsExactly(
                        "2024-05-01 10:00:00",
                        "2024-05-01 11:00:00",
                        "2024-05-01 12:00:00",
                        "2024-05-01 13:00:00",
                        "2024-05-01 15:00:00");
    }

    @Test
    void aStrayAmongDatesIsNamed() {
        for (int line : new int[] {0, 17, 39}) {
            List<String> labels = new ArrayList<>();
            LocalDate.of(2024, 1, 1).datesUntil(LocalDate.of(2024, 2, 10)).forEach(day -> labels.add(day.toString()));
            labels.set(line, "2024-01-32");
            assertThatThrownBy(() -> Moments.ofDates(labels)).hasMessageStartingWith("'2024-01-32' is not a moment");
        }
    }

    @Test
    void namesAndIdsAreNoDates() {
        assertThat(Moments.ofDates(List.of("ann", "bob"))).isEmpty();
        assertThat(Moments.ofDates(List.of("Jan-30", "Jan-31", "Feb-01", "Feb-02")))
                .isEmpty();
        assertThat(Moments.ofDates(List.of("17", "1999"))).isEmpty();
    }

    private static void goesOn(String step, String first, String second, String next) {
        Moments moments = Moments.of(List.of(first, second)).orElseThrow();
        double length = moments.times()[1] - moments.times()[0];
        assertThat(moments.duration(length)).isEqualTo(step);
        assertThat(moments.spelling().apply(moments.times()[1] + length)).isEqualTo(next);
    }
}
