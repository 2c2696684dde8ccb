package org.rankfit.bench.backends;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.NaiveLoss;

class FindingsTest {

    @ParameterizedTest
    @CsvSource({"512, 23, met", "512, 12, '**missed, floor met**'", "512, 9, **missed**", "256, 12, met"})
    void aRatioIsJudgedForTheVectorWidth(int bits, double doubleLoop, String verdict) {
        Run run = Runs.of(bits, "exact/4096/vector/1 1", "doubleLoop/4096/none/1 " + doubleLoop);

        assertThat(Target.table(Targets.of(run).subList(0, 1)).markdown()).endsWith("| " + verdict + " |\n");
    }

    @Test
    void aQuickRunHoldsEveryTarget() {
        assertThat(Targets.of(Runs.quick())).hasSize(16);
    }

    @Test
    void ourBestBackendMeetsTheFastestPeer() {
        Run run = Runs.of(
                512,
                "exact/4096/vector/1 2",
                "exact/4096/native/1 1",
                "exact/4096/native/2 0.5",
                "peer/4096/jax/1 30",
                "peer/4096/numba/1 20",
                "tunedPeer/4096/numba-pairs/1 6");

        assertThat(Targets.of(run))
                .filteredOn(target -> target.what().contains("Python"))
                .extracting(Target::measured, Target::isMet)
                .containsExactly(tuple(20.0, true), tuple(6.0, false));
    }

    @Test
    void aKernelThatStillAllocatesIsNamed() {
        List<Measurement> allocating = Stream.of("exp/9/vector/1", "gemm/9/vector/1", "exact/9/vector/2")
                .map(id -> new Measurement(Case.parse(id), List.of(1.0, 1.0, 1.0), 64, 0, 0))
                .toList();

        assertThat(Report.caveats(Runs.of(256, allocating)))
                .singleElement()
                .asString()
                .endsWith(": exp/9/vector/1.");
    }

    @Test
    void otherBitsOnTwoThreadsAreAMiss() {
        Measurement serial = Runs.steady(Case.parse("sensingFit/9/vector/1"), 1);
        Measurement threaded =
                new Measurement(serial.of().onThreads(2), serial.seconds(), 0, 0, serial.fingerprint() + 1);

        assertThat(Targets.of(Runs.of(512, List.of(serial, threaded))))
                .singleElement()
                .matches(target -> !target.isMet());
    }

    @Test
    void theCrossoverLiesBetweenTheSizesAroundIt() {
        Run run = Runs.of(
                512, "exact/400/vector/1 16", "exact/100/vector/1 1", "linear/100/vector/1 2", "linear/400/vector/1 8");

        assertThat(Advice.crossover(run, "vector").orElseThrow()).isCloseTo(200, within(1e-9));
        assertThat(Advice.crossover(run, "scalar")).isEmpty();
    }

    @Test
    void backendsThatDifferByNoiseAreBothAdvised() {
        Run run = Runs.of(512, "gemm/9/scalar/1 5", "gemm/9/vector/1 1.05", "gemm/9/native/1 1");

        assertThat(Advice.backends(run).markdown()).contains("| **vector or native** |");
    }

    @Test
    void aLimitBindsOnlyDataBeyondTheCache() {
        Run run = Runs.of(
                512,
                "memoryLimit/40000000/none/1 2",
                "fmaLimit/1000/none/1 1",
                "forward/8000/vector/1 4",
                "dot/250/vector/1 1");
        Tables tables = new Tables(run);

        assertThat(tables.memoryShare(run.measurements().get(2))).isEqualTo(0.25);
        assertThat(tables.memoryShare(run.measurements().get(3))).isNaN();
        assertThat(tables.fmaShare(run.measurements().get(3))).isEqualTo(0.25);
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
