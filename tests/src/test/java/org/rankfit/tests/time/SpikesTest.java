package org.rankfit.tests.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankfit.Fit;
import org.rankfit.Interval;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Time;
import org.rankfit.TimeFit;

/** Spikes, and what must not be taken for them, in panels whose noise grows with their level. */
class SpikesTest {
    private static final int SERIES = 12;

    @Test
    void monthlySalesShrugOffSpikes() {
        shrugsOffSpikes(sales(144));
    }

    @Test
    void smallCountsShrugOffSpikes() {
        shrugsOffSpikes(counts());
    }

    @Test
    void growingSalesAreForecastBetterThanByLastYear() {
        double[][] sales = sales(108);
        TimeFit time = fit(Arrays.copyOf(sales, 96)).time().orElseThrow();
        assertThat(time.periods()).containsExactly(12);
        var forecast = time.forecast(12);
        double ours = 0;
        double ofLastYear = 0;
        for (int cell = 0; cell < 12 * SERIES; cell++) {
            double truth = sales[96 + cell / SERIES][cell % SERIES];
            ours += Math.abs(forecast.predict(cell / SERIES, cell % SERIES) / truth - 1);
            ofLastYear += Math.abs(sales[84 + cell / SERIES][cell % SERIES] / truth - 1);
        }
        assertThat(ours).isLessThan(0.85 * ofLastYear);
    }

    @Test
    void aWeekIsFoundInOneSeriesAmongWanderingOnes() {
        Random random = new Random(7);
        double[][] table = new double[504][4];
        double level = 0;
        for (int t = 0; t < table.length; t++) {
            level += 0.3 * random.nextGaussian();
            double day = 3 * Math.sin(2 * Math.PI * t / 24);
            for (int col = 0; col < 3; col++) {
                table[t][col] = level + day + 0.1 * random.nextGaussian();
            }
            table[t][3] = (t / 24 % 7 < 5 ? Math.max(day, 0) : 0) + 0.1 * random.nextGaussian();
        }
        assertThat(fit(table).time().orElseThrow().periods()).containsExactly(24, 168);
    }

    @Test
    void aJumpIsNoSpike() {
        Random random = new Random(6);
        double[][] table = new double[400][4];
        for (int t = 1; t < table.length; t++) {
            for (int col = 0; col < 4; col++) {
                table[t][col] = table[t - 1][col] + 0.1 * random.nextGaussian() + (t == 200 && col == 0 ? 8 : 0);
            }
        }
        double truth = table[201][0];
        table[201][0] = Double.NaN;
        Fit fit = fit(table);
        assertThat(fit.outliers()).isEmpty();
        assertThat(fit.predict(201, 0)).isCloseTo(truth, within(1.0));
    }

    @Test
    void aSpikeInALaterRowStaysOutOfTheGapBesideIt() {
        double[][] sales = sales(100);
        TimeFit time = fit(Arrays.copyOf(sales, 96)).time().orElseThrow();
        double[][] later = Arrays.copyOfRange(sales, 96, 100);
        double[] times = {96, 97, 98, 99};
        later[2][0] = Double.NaN;
        double clean = time.estimateRows(times, later).get(2).filled()[0];
        later[1][0] *= 3;
        var rows = time.estimateRows(times, later);
        assertThat(rows.get(1).outliers()).extracting(outlier -> outlier.col()).containsExactly(0);
        assertThat(rows.get(2).filled()[0] / clean).isCloseTo(1, within(0.03));
    }

    /** A fifth of the cells are gaps, and a twentieth of the rest become 1.5 to 4 times their series' largest value. */
    private static void shrugsOffSpikes(double[][] truth) {
        Random random = new Random(3);
        double[][] gappy = new double[truth.length][SERIES];
        double[][] spiked = new double[truth.length][SERIES];
        int spikes = 0;
        for (int col = 0; col < SERIES; col++) {
            int own = col;
            double largest =
                    Arrays.stream(truth).mapToDouble(row -> row[own]).max().orElseThrow();
            for (int t = 0; t < truth.length; t++) {
                gappy[t][col] = random.nextDouble() < 0.2 ? Double.NaN : truth[t][col];
                boolean isSpike = !Double.isNaN(gappy[t][col]) && random.nextDouble() < 0.05;
                spiked[t][col] = isSpike ? Math.rint(largest * random.nextDouble(1.5, 4)) : gappy[t][col];
                spikes += isSpike ? 1 : 0;
            }
        }
        Fit clean = fit(gappy);
        Fit dirty = fit(spiked);
        assertThat(clean.outliers()).hasSizeLessThan(3);
        assertThat(meanInGaps(gappy, (t, col) -> Math.abs(dirty.predict(t, col) - truth[t][col])))
                .isLessThan(1.1 * meanInGaps(gappy, (t, col) -> Math.abs(clean.predict(t, col) - truth[t][col])));
        long found = dirty.outliers().stream()
                .filter(outlier -> outlier.value() != truth[outlier.row()][outlier.col()])
                .count();
        assertThat((double) found)
                .isGreaterThan(0.9 * Math.max(spikes, dirty.outliers().size()));
        assertThat(meanInGaps(gappy, (t, col) -> width(dirty.interval(t, col, 0.9))))
                .isLessThan(1.3 * meanInGaps(gappy, (t, col) -> width(clean.interval(t, col, 0.9))));
    }

    private static Fit fit(double[][] table) {
        return Recovery.builder().threads(1).build().fit(Problem.table(table).withTime(Time.rows()));
    }

    private static double width(Interval interval) {
        return interval.upper() - interval.lower();
    }

    private static double meanInGaps(double[][] gappy, ToDoubleBiFunction<Integer, Integer> measure) {
        return IntStream.range(0, gappy.length * SERIES)
                .filter(cell -> Double.isNaN(gappy[cell / SERIES][cell % SERIES]))
                .mapToDouble(cell -> measure.applyAsDouble(cell / SERIES, cell % SERIES))
                .average()
                .orElseThrow();
    }

    /** Each shop grows, drifts and peaks in December, all in proportion to its size. */
    private static double[][] sales(int months) {
        Random random = new Random(1);
        double[][] table = new double[months][SERIES];
        for (int col = 0; col < SERIES; col++) {
            double level = random.nextDouble(5, 6);
            double peak = random.nextDouble(0.2, 0.6);
            for (int t = 0; t < months; t++) {
                level += 0.008 + 0.015 * random.nextGaussian();
                double season = (t % 12 == 11 ? peak : 0) + 0.1 * Math.sin(Math.PI * t / 6 + col);
                table[t][col] = Math.exp(level + season + 0.04 * random.nextGaussian());
            }
        }
        return table;
    }

    /** About one an hour, and hardly any at night. */
    private static double[][] counts() {
        Random random = new Random(2);
        double[][] table = new double[480][SERIES];
        for (int cell = 0; cell < table.length * SERIES; cell++) {
            int hour = cell / SERIES;
            double rate = Math.exp(1.5 * Math.sin(2 * Math.PI * hour / 24) - 0.5);
            for (double sum = random.nextExponential(); sum < rate; sum += random.nextExponential()) {
                table[hour][cell % SERIES]++;
            }
        }
        return table;
    }
}
