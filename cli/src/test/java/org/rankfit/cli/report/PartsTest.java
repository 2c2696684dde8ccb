package org.rankfit.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.spi.Progress;

class PartsTest {

    @ParameterizedTest
    @CsvSource({"1, 5, 1", "5, 5, 1", "7, 5, 2", "1000, 7, 143"})
    void aBlockSamplesAndNamesOnlyItsOwnLines(int size, int most, int depth) {
        List<String> labels =
                IntStream.range(0, size).mapToObj(Integer::toString).toList();
        for (Blocks blocks : List.of(Blocks.inOrder(labels, most), Blocks.byLevel(labels, most, Math::sin))) {
            assertThat(blocks.depth()).isEqualTo(depth);
            for (int block = 0; block < blocks.count(); block++) {
                assertThat(Arrays.stream(blocks.samples(block)).map(blocks::of)).containsOnly(block);
                assertThat(blocks.of(Integer.parseInt(blocks.labels().get(block))))
                        .isEqualTo(block);
            }
        }
    }

    @Test
    void theDensityOfUniformErrorsIsFlat() {
        Noise noise = Noise.of(
                        IntStream.range(0, 4000).mapToDouble(i -> i / 1000.0).toArray())
                .orElseThrow();

        assertThat(noise.density(1.5)).isCloseTo(0.25, within(1e-6));
        assertThat(noise.density(6)).isCloseTo(0, within(1e-6));
        assertThat(noise.caption()).contains(" 0% of it");
    }

    @Test
    void convergenceLeavesOutTheSearchAndPassesOnTheAnswer() {
        Convergence convergence = new Convergence();
        Progress progress = convergence.recording((stage, iteration, objective) -> iteration < 5);

        assertThat(IntStream.rangeClosed(1, 6)
                        .filter(step -> progress.keepGoing(step <= 3 ? "search" : "last", step, 1.0 / step)))
                .hasSize(4);
        assertThat(convergence.chart(3).orElseThrow().html())
                .contains("\"last\"")
                .doesNotContain("search");
        assertThat(convergence.chart(1)).isEmpty();
    }
}
