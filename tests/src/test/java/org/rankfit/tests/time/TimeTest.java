package org.rankfit.tests.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.ColumnKind;
import org.rankfit.Fit;
import org.rankfit.Forecast;
import org.rankfit.Interval;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.RowEstimate;
import org.rankfit.Time;
import org.rankfit.TimeFit;

/** A month of hourly sensors with a daily cycle, a shared drift, drifts of their own and noise. */
class TimeTest {
    private static final int STEPS = 720;
    private static final int SERIES = 8;
    private static final int DAY = 24;
    private static final double[][] TRUTH = sensors();

    /** Single gaps in the first half of the series, outages of a day in the others, and a blackout every 100 steps. */
    private static final double[][] GAPPY = gappy();

    private static final Fit FIT = fit(GAPPY, Time.rows().ifUseful());

    @Test
    void findsTheCycleAndFillsGapsFarBetterThanFactorsAlone() {
        assertThat(FIT.time().orElseThrow().periods()).startsWith(DAY);
        Fit timeless = Recovery.builder().build().fit(Problem.table(GAPPY));
        assertThat(timeless.time()).isEmpty();
        assertThat(errorInGaps(FIT)).isLessThan(0.6 * errorInGaps(timeless));
        assertThat(FIT.knows(50, 0)).isTrue();
        assertThat(FIT.warnings()).isEmpty();
    }

    @Test
    void intervalsCoverSingleGapsAndOutages() {
        for (int first : new int[] {0, SERIES / 2}) {
            double covered = meanInGaps(first, first + SERIES / 2, (row, col) -> {
                Interval interval = FIT.interval(row, col, 0.9);
                return interval.lower() <= TRUTH[row][col] && TRUTH[row][col] <= interval.upper() ? 1 : 0;
            });
            assertThat(covered).isBetween(0.85, 0.95);
        }
    }

    @Test
    void spikesAreFlaggedAndDoNotSpread() {
        Random random = new Random(3);
        double[][] spiked = copy(GAPPY, 0, STEPS);
        Set<Integer> spikes = new HashSet<>();
        for (int cell = 0; cell < STEPS * SERIES; cell++) {
            if (random.nextDouble() < 0.05 && !Double.isNaN(spiked[cell / SERIES][cell % SERIES])) {
                spiked[cell / SERIES][cell % SERIES] += (random.nextBoolean() ? 1 : -1) * random.nextDouble(8, 16);
                spikes.add(cell);
            }
        }
        Fit fit = fit(spiked, Time.rows().ifUseful());
        assertThat(errorInGaps(fit)).isLessThan(1.1 * errorInGaps(FIT));
        long found = fit.outliers().stream()
                .filter(outlier -> spikes.contains(outlier.row() * SERIES + outlier.col()))
                .count();
        assertThat((double) found)
                .isGreaterThan(0.9 * Math.max(spikes.size(), fit.outliers().size()));
    }

    @Test
    void aForecastKeepsTheCycleAndWidens() {
        Forecast forecast = FIT.time().orElseThrow().forecast(DAY);
        assertThat(forecast.times()).startsWith(STEPS, STEPS + 1);
        double squares = 0;
        double ofYesterday = 0;
        // One day is a single draw of the shared drift, so several are forecast.
        for (int end = STEPS; end > STEPS - 8 * DAY; end -= 2 * DAY) {
            Forecast day =
                    fit(copy(GAPPY, 0, end), Time.rows()).time().orElseThrow().forecast(DAY);
            for (int cell = 0; cell < DAY * SERIES; cell++) {
                double truth = TRUTH[end + cell / SERIES][cell % SERIES];
                squares += Math.pow(day.predict(cell / SERIES, cell % SERIES) - truth, 2);
                ofYesterday += Math.pow(TRUTH[end - DAY + cell / SERIES][cell % SERIES] - truth, 2);
            }
        }
        assertThat(squares).isLessThan(ofYesterday);
        assertThat(width(forecast.interval(DAY - 1, 0, 0.9))).isGreaterThan(1.5 * width(forecast.interval(0, 0, 0.9)));
    }

    @Test
    void laterRowsCarryOnFromTheEnd() {
        TimeFit time = FIT.time().orElseThrow();
        double[][] later = copy(TRUTH, STEPS, STEPS + 6);
        Arrays.fill(later[2], Double.NaN);
        later[4][1] += 20;
        List<RowEstimate> rows = time.estimateRows(
                IntStream.range(STEPS, STEPS + 6).asDoubleStream().toArray(), later);
        assertThat(rows.get(2).filled()).containsExactly(TRUTH[STEPS + 2], within(0.8));
        assertThat(rows.get(4).outliers()).extracting(outlier -> outlier.col()).containsExactly(1);
        assertThat(rows.get(4).cleaned()).containsExactly(TRUTH[STEPS + 4], within(0.8));

        RowEstimate blank = time.estimateRows(new double[] {STEPS + 2}, new double[][] {later[2]})
                .get(0);
        assertThat(blank.filled()[3]).isCloseTo(time.forecast(3).predict(2, 3), within(0.02));
        assertThat(width(blank.interval(3, 0.9)))
                .isGreaterThan(width(rows.get(2).interval(3, 0.9)));
    }

    @Test
    void rowsInNoOrderKeepTheFitWithoutTime() {
        List<double[]> rows = new ArrayList<>(List.of(GAPPY));
        Collections.shuffle(rows, new Random(4));
        double[][] shuffled = rows.toArray(double[][]::new);
        Fit fit = fit(shuffled, Time.rows().ifUseful());
        assertThat(fit.time()).isEmpty();
        assertThat(fit.predictRow(5))
                .containsExactly(
                        Recovery.builder().build().fit(Problem.table(shuffled)).predictRow(5));
    }

    @Test
    void timeMayRunAlongTheColumnsAndInAnyOrder() {
        double[][] turned = new double[SERIES][STEPS];
        for (int cell = 0; cell < STEPS * SERIES; cell++) {
            turned[cell % SERIES][STEPS - 1 - cell / SERIES] = GAPPY[cell / SERIES][cell % SERIES];
        }
        double[] times =
                IntStream.range(0, STEPS).mapToDouble(col -> -60.0 * col).toArray();
        Fit fit = fit(turned, Time.cols().at(times));
        double error = Math.sqrt(meanInGaps(
                0, SERIES, (row, col) -> Math.pow(fit.predict(col, STEPS - 1 - row) - TRUTH[row][col], 2)));
        assertThat(error).isLessThan(1.05 * errorInGaps(FIT));
        assertThat(fit.time().orElseThrow().forecast(1).times()).containsExactly(60);
    }

    @Test
    void countsStayCounts() {
        Random random = new Random(5);
        double[][] counts = new double[STEPS][SERIES];
        for (int cell = 0; cell < STEPS * SERIES; cell++) {
            double rate = rate(cell / SERIES);
            for (double sum = random.nextExponential(); sum < rate; sum += random.nextExponential()) {
                counts[cell / SERIES][cell % SERIES]++;
            }
        }
        Problem problem = Problem.table(counts).withTime(Time.rows().ifUseful());
        for (int col = 0; col < SERIES; col++) {
            problem = problem.withColumn(col, ColumnKind.COUNT);
        }
        Fit fit = Recovery.builder().build().fit(problem);
        Forecast forecast = fit.time().orElseThrow().forecast(DAY);
        for (int step = 0; step < DAY; step++) {
            assertThat(forecast.predict(step, 0) / rate(STEPS + step)).isBetween(0.5, 2.0);
            assertThat(forecast.interval(step, 0, 0.9).lower()).isNotNegative();
        }
    }

    @Test
    void threadsAndSavingChangeNoBit(@TempDir Path folder) throws IOException {
        Recovery.builder()
                .threads(5)
                .build()
                .fit(Problem.table(GAPPY).withTime(Time.rows().ifUseful()))
                .save(folder.resolve("m.npz"));
        Fit loaded = Fit.load(folder.resolve("m.npz"));
        for (int row = 0; row < STEPS; row++) {
            assertThat(loaded.predictRow(row)).containsExactly(FIT.predictRow(row));
        }
        assertThat(loaded.time().orElseThrow().forecast(9).interval(8, 2, 0.8).upper())
                .isEqualTo(
                        FIT.time().orElseThrow().forecast(9).interval(8, 2, 0.8).upper());
    }

    @Test
    void flatCopiedShortAndLoneSeriesGetFiniteForecasts() {
        double[][] awkward = new double[60][];
        Arrays.setAll(awkward, t -> new double[] {7.5, t, t, t == 9 ? 3.5 : Double.NaN, 1e9 * TRUTH[t][0]});
        Forecast forecast = fit(awkward, Time.rows()).time().orElseThrow().forecast(500);
        assertThat(forecast.predict(3, 0)).isCloseTo(7.5, within(1e-3));
        assertThat(forecast.predict(3, 1)).isCloseTo(63, within(1.5));
        for (int col = 0; col < 5; col++) {
            assertThat(width(forecast.interval(499, col, 0.9))).isFinite();
        }
        double[][] lone = {{1.5}, {2.5}, {Double.NaN}, {4.5}, {5.5}};
        assertThat(fit(lone, Time.rows()).predict(2, 0)).isCloseTo(3.5, within(0.5));
    }

    @Test
    void whatCannotServeIsRefused() {
        assertThatThrownBy(() -> fit(copy(GAPPY, 0, 40), Time.rows().withPeriods(168)))
                .hasMessageContaining("period of 168 steps", "40 steps");
        assertThatThrownBy(() -> Recovery.builder()
                        .plain(true)
                        .build()
                        .fit(Problem.table(GAPPY).withTime(Time.rows())))
                .hasMessageContaining("plain");
        assertThatThrownBy(() -> FIT.time().orElseThrow().estimateRows(new double[] {5}, copy(TRUTH, 0, 1)))
                .hasMessageContaining("after the fit's end");
    }

    private static Fit fit(double[][] table, Time time) {
        return Recovery.builder().threads(1).build().fit(Problem.table(table).withTime(time));
    }

    private static double rate(int step) {
        return Math.exp(1.2 * Math.sin(2 * Math.PI * step / DAY));
    }

    private static double width(Interval interval) {
        return interval.upper() - interval.lower();
    }

    private static double errorInGaps(Fit fit) {
        return Math.sqrt(meanInGaps(0, SERIES, (row, col) -> Math.pow(fit.predict(row, col) - TRUTH[row][col], 2)));
    }

    private static double meanInGaps(int firstCol, int endCol, ToDoubleBiFunction<Integer, Integer> measure) {
        return IntStream.range(0, STEPS * SERIES)
                .filter(cell -> cell % SERIES >= firstCol && cell % SERIES < endCol)
                .filter(cell -> Double.isNaN(GAPPY[cell / SERIES][cell % SERIES]))
                .mapToDouble(cell -> measure.applyAsDouble(cell / SERIES, cell % SERIES))
                .average()
                .orElseThrow();
    }

    private static double[][] copy(double[][] table, int from, int to) {
        return Arrays.stream(table, from, to).map(double[]::clone).toArray(double[][]::new);
    }

    private static double[][] sensors() {
        Random random = new Random(1);
        double[][] table = new double[STEPS + DAY][SERIES];
        double[] own = new double[SERIES];
        double shared = 0;
        for (int t = 0; t < table.length; t++) {
            shared = 0.95 * shared + 0.3 * random.nextGaussian();
            for (int col = 0; col < SERIES; col++) {
                own[col] = 0.9 * own[col] + 0.15 * random.nextGaussian();
                table[t][col] = col
                        + shared
                        + own[col]
                        + 2 * Math.sin(2 * Math.PI * t / DAY + 0.3 * col)
                        + 0.1 * random.nextGaussian();
            }
        }
        return table;
    }

    private static double[][] gappy() {
        Random random = new Random(2);
        double[][] table = copy(TRUTH, 0, STEPS);
        for (int col = 0; col < SERIES; col++) {
            boolean gap = false;
            for (int t = 0; t < STEPS; t++) {
                gap = (col < SERIES / 2 || t % DAY == 0) ? random.nextDouble() < 0.2 : gap;
                table[t][col] = gap || t % 100 / 5 == 10 ? Double.NaN : table[t][col];
            }
        }
        return table;
    }
}
