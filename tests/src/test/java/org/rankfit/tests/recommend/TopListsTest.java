package org.rankfit.tests.recommend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankfit.Fit;
import org.rankfit.Recovery;
import org.rankfit.Similarities;

class TopListsTest {
    private static final int ROWS = 150;
    private static final int COLS = 270;

    /** Columns of one remainder by 3 are alike. Column 5 is empty, and those from 250 on have one cell. */
    private static final Fit FIT = fit();

    private static Fit fit() {
        SplittableRandom random = new SplittableRandom(1);
        double[][] left = Sample.matrix(ROWS, 3, (row, c) -> random.nextGaussian());
        double[][] right = Sample.matrix(COLS, 3, (col, c) -> (col % 3 == c ? 1 : 0) + 0.2 * random.nextGaussian());
        double[][] truth = Sample.product(left, right);
        return Sample.fit(Sample.of(Sample.matrix(
                ROWS,
                COLS,
                (row, col) -> col != 5 && (col >= 250 ? row == col - 250 : random.nextInt(4) == 0)
                        ? truth[row][col] + 0.1 * random.nextGaussian()
                        : Double.NaN)));
    }

    @Test
    void listsAreThoseOfASortForAnyLengthAndThreads() {
        int[] rows = IntStream.range(0, ROWS).map(row -> ROWS - 1 - row).toArray();
        for (int count : new int[] {0, 1, 10, COLS, Integer.MAX_VALUE}) {
            int[][] lists = FIT.bestCols(rows, count, row -> col -> (row + col) % 7 > 0, 1 + count % 3);
            for (int i = 0; i < ROWS; i++) {
                int row = rows[i];
                int[] sorted = IntStream.range(0, COLS)
                        .filter(col -> col != 5 && (row + col) % 7 > 0)
                        .boxed()
                        .sorted(Comparator.comparingDouble(col -> -FIT.predict(row, col)))
                        .limit(count)
                        .mapToInt(col -> col)
                        .toArray();
                assertThat(lists[i]).isEqualTo(sorted);
                assertThat(FIT.bestCols(row, count, col -> (row + col) % 7 > 0)).isEqualTo(sorted);
            }
        }
    }

    @Test
    void equalColumnsKeepTheirOrder() {
        Fit fit = Recovery.builder().rank(1).plain(true).build().fit(Sample.of(new double[2][5]));
        assertThat(fit.bestCols(0, 3)).containsExactly(0, 1, 2);
        assertThat(fit.bestCols(new int[] {1}, 4, row -> col -> true, 1)[0]).containsExactly(0, 1, 2, 3);
    }

    @Test
    void threadsAndNestedCallsGetTheirOwnLists() {
        int[][] alone =
                IntStream.range(0, ROWS).mapToObj(row -> FIT.bestCols(row, 5)).toArray(int[][]::new);
        assertThat(IntStream.range(0, ROWS)
                        .parallel()
                        .mapToObj(row -> FIT.bestCols(row, 5, col -> FIT.bestCols(0, 5).length > 0))
                        .toArray(int[][]::new))
                .isDeepEqualTo(alone);
    }

    @Test
    void aListAllocatesOnlyItsResultAndABatchNothing() {
        int[] rows = IntStream.range(0, ROWS).toArray();
        double[] out = new double[ROWS];
        assertThat(leastBytes(() -> FIT.bestCols(3, 10))).isLessThanOrEqualTo(64);
        assertThat(leastBytes(() -> FIT.predict(rows, rows, out))).isZero();
        assertThat(out)
                .containsExactly(
                        Arrays.stream(rows).mapToDouble(i -> FIT.predict(i, i)).toArray());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FIT.predict(new int[] {0}, new int[] {COLS}, new double[1]))
                .withMessageContaining("colIndex[0]");
    }

    @Test
    void similarColumnsAreAlikeAndWellMeasured() {
        Similarities similar = FIT.similarCols();
        for (int col = 6; col < 250; col++) {
            int own = col;
            int[] nearest = similar.nearest(col, 10);
            assertThat(Arrays.stream(nearest).boxed())
                    .hasSize(10)
                    .allMatch(other -> other != own && other < 250 && other % 3 == own % 3);
            assertThat(similar.between(col, nearest[0])).isBetween(similar.between(col, nearest[9]), 1.0);
        }
        assertThat(similar.between(0, 3)).isCloseTo(similar.between(3, 0), within(1e-15));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> similar.nearest(5, 1))
                .withMessageContaining("no measurement");
    }

    private static long leastBytes(Runnable work) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int run = 0; run < 100; run++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            work.run();
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        return least;
    }
}
