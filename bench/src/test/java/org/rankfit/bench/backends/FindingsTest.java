package org.rankfit.bench.backends;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.NaiveLoss;

class FindingsTest {

    @Test
    void theSummaryHasTheSameFewRowsAfterAFullRunAsAfterAQuickOne() {
        assertThat(firstTable(Runs.whole(true))).hasSizeBetween(20, 30).isEqualTo(firstTable(Runs.whole(false)));
    }

    private static List<String> firstTable(Run run) {
        return Summary.of(run)
                .lines()
                .dropWhile(line -> !line.startsWith("|"))
                .takeWhile(line -> line.startsWith("|"))
                .toList();
    }

    @Test
    void aKernelThatStillAllocatesIsNamed() {
        List<Measurement> allocating = Stream.of("exp/9/vector/1", "gemm/9/vector/1", "exact/9/vector/2")
                .map(id -> new Measurement(Case.parse(id), List.of(1.0, 1.0, 1.0), 64, 0, 0))
                .toList();

        assertThat(Report.caveats(Runs.of(allocating)))
                .singleElement()
                .asString()
                .endsWith(": exp/9/vector/1.");
    }

    @Test
    void aWrongResultIsNamedButAFitsErrorIsNot() {
        List<Measurement> far = Stream.of("moments:16/9/auto/1", "warmFit/9/auto/1")
                .map(id -> new Measurement(Case.parse(id), List.of(1.0, 1.0, 1.0), 0, 1e-6, 0))
                .toList();

        assertThat(Report.caveats(Runs.of(far)))
                .containsExactly("These cases gave wrong results: moments:16/9/auto/1.");
    }

    @Test
    void otherBitsOnTwoThreadsAreNamed() {
        Measurement serial = Runs.steady(Case.parse("sensingFit/9/vector/1"), 1);
        Measurement threaded =
                new Measurement(serial.of().onThreads(2), serial.seconds(), 0, 0, serial.fingerprint() + 1);

        assertThat(Report.caveats(Runs.of(List.of(serial, threaded))))
                .singleElement()
                .asString()
                .endsWith(": sensingFit/9/vector/2.");
    }

    @Test
    void theCrossoverLiesBetweenTheSizesAroundIt() {
        Run run = Runs.of(
                "exact/400/vector/1 16", "exact/100/vector/1 1", "linear/100/vector/1 2", "linear/400/vector/1 8");

        assertThat(Advice.crossover(run, "vector").orElseThrow()).isCloseTo(200, within(1e-9));
        assertThat(Advice.crossover(run, "scalar")).isEmpty();
    }

    @Test
    void theDefaultIsAdvisedUnlessAnotherIsClearlyFasterAtTheLargestSize() {
        Run run = Runs.of(
                "coldFit/9/auto/1 1.25",
                "coldFit/9/vector/1 1",
                "warmFit/9/auto/1 1",
                "warmFit/9/native/1 2",
                "warmFit/90/auto/1 3",
                "warmFit/90/auto/2 1",
                "warmFit/90/native/1 2");

        assertThat(Advice.backends(run))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("Choose auto for a one-off fit"),
                        second -> assertThat(second)
                                .startsWith("Choose native for repeated fits")
                                .contains("auto 1.5"));
    }

    /** A cell of width 16 reads 132 bytes for 112 operations, and a call has 40,000 cells, or one for each entry. */
    @ParameterizedTest
    @CsvSource({
        "2000, 1e12, L2, 5.28e-5",
        "20000, 1e12, L3, 5.28e-4",
        "1000000, 1e12, memory, 0.132",
        "2000, 1e9, FMA, 4.48e-3"
    })
    void aLimitIsTheLongerOfReadingFromTheCacheThatHoldsTheTableAndArithmeticInItsPrecision(
            int entries, double singleFlops, String bound, double seconds) {
        Run run = Runs.of(
                "moments:16/" + entries + "/auto/1 0.01",
                "doubleLimit/8000000/none/1 1",
                "singleLimit/8000000/none/1 " + 16e6 / singleFlops,
                "readLimit/131072/none/1 " + 0x1p20 / 1e11,
                "readLimit/4194304/none/1 " + 0x1p22 / 1e10,
                "readLimit/320000000/none/1 0.32");
        Measurement moments = run.measurements().get(0);

        assertThat(new Roofline(run).bound(moments.of())).isEqualTo(bound);
        assertThat(new Roofline(run).share(moments)).isCloseTo(seconds / 0.01, within(1e-9));
    }

    @Test
    void aKernelHasNoShareWithoutBothRates() {
        Run run = Runs.of("moments:16/2000/auto/1 1", "singleLimit/8000000/none/1 1");

        assertThat(new Roofline(run).share(run.measurements().get(0))).isNaN();
    }

    @Test
    void scatterWidensTheErrorButOneStallDoesNot() {
        Case dot = Case.parse("dot/9/vector/1");
        Measurement stalled = new Measurement(dot, List.of(1.0, 1.01, 9.0, 0.99, 1.0), 0, 0, 0);
        Measurement scattered = new Measurement(dot, List.of(1.0, 1.2, 1.4, 0.8, 0.7), 0, 0, 0);

        assertThat(stalled.time()).isEqualTo(1);
        assertThat(stalled.over(Runs.steady(dot, 0.8)).isClear()).isTrue();
        assertThat(scattered.over(Runs.steady(dot, 0.8)).isClear()).isFalse();
    }

    @Test
    void aPeerThatComputesSomethingElseIsRefused() {
        // Two residuals one bandwidth apart have K = 1/e, and so L = log(2/(1 + K)) and a slope of 2K/(h(1 + K)).
        NaiveLoss reference = new NaiveLoss(new double[] {0, NaiveLoss.BANDWIDTH});
        double value = Math.log(2 / (1 + Math.exp(-1)));
        double slope = 2 / (NaiveLoss.BANDWIDTH * (Math.E + 1));
        Case peer = Case.parse("peer/2/numpy/1");
        List<Double> seconds = List.of(1.0, 1.0, 1.0);

        assertThat(new Peers.Answer("", seconds, value, List.of(-slope, slope))
                        .checked(peer, reference)
                        .deviation())
                .isLessThan(1e-14);
        assertThatThrownBy(() -> new Peers.Answer("", seconds, value, List.of(slope, -slope)).checked(peer, reference))
                .hasMessageContaining("numpy does not compute the kernel loss");
    }
}
