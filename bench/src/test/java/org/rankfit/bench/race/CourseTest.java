package org.rankfit.bench.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CourseTest {

    private final Course soft = Course.soft(2000, 1500, 100_000, 1);

    @Test
    void noCellComesTwiceSoNoTestCellIsTrainedOn() {
        assertThat(soft.train().value()).hasSize(100_000);
        assertThat(IntStream.concat(places(soft.train()), places(soft.test()))
                        .distinct()
                        .count())
                .isEqualTo(150_000);
    }

    @Test
    void aTenthOfTheRowsHoldsMuchOfBothParts() {
        assertThat(shareOfFullestTenth(soft.train()))
                .isGreaterThan(0.35)
                .isCloseTo(shareOfFullestTenth(soft.test()), withinPercentage(3));
    }

    @Test
    void valuesSpreadAsTheirRecipesSay() {
        assertThat(soft.test().rmse(k -> 3)).isCloseTo(Math.sqrt(1 + 2 * 0.4 * 0.4 + 0.7 * 0.7), withinPercentage(5));
        assertThat(Course.exactRank(1000, 4, 1000, 1.5, 1).test().rmse(k -> 0)).isCloseTo(2.5, withinPercentage(5));
    }

    private static IntStream places(Cells cells) {
        return IntStream.range(0, cells.value().length).map(k -> cells.row()[k] * cells.cols() + cells.col()[k]);
    }

    private static double shareOfFullestTenth(Cells cells) {
        int[] counts = new int[cells.rows()];
        Arrays.stream(cells.row()).forEach(row -> counts[row]++);
        return Arrays.stream(counts).sorted().skip(counts.length * 9L / 10).sum() / (double) cells.value().length;
    }
}
