package org.rankfit.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankfit.Choice;
import org.rankfit.Fit;
import org.rankfit.Recovery;
import org.rankfit.spark.command.Soft;

/** Spark gives what one machine gives, however the cells are split. */
class SameAnswerTest {
    private static final Recovery ONE_MACHINE = Recovery.builder().build();

    @Test
    void softRatingsWithGrossErrors() {
        Dataset<Row> all = new Soft(1_000_000, 2).frame(Cases.spark()).cache();
        Dataset<Row> training =
                all.where("lot >= 0.09").selectExpr("user", "item", "if(fate < 0.05, 30d, rating) as rating");
        List<Row> test = all.where("lot < 0.09").collectAsList();
        Fit alone = ONE_MACHINE.fit(Cases.problem(training.collectAsList()));
        RankfitModel model = new Rankfit().setNumBlocks(2).fit(training);
        Fit spread = model.toFit();
        Fit finer = new Rankfit().setNumBlocks(7).fit(training.repartition(5)).toFit();

        double error = Cases.rmse(spread, test);
        assertThat(error).isLessThan(0.86).isCloseTo(Cases.rmse(alone, test), withinPercentage(0.5));
        assertThat(Cases.rmse(finer, test)).isCloseTo(error, withinPercentage(0.1));
        assertThat(spread.noiseScale()).isCloseTo(alone.noiseScale(), withinPercentage(3));
        assertThat(spread.trainRmse()).isCloseTo(alone.trainRmse(), withinPercentage(0.1));
        assertThat(spread.singularValues()[0]).isCloseTo(alone.singularValues()[0], withinPercentage(1));
        assertThat(coverage(spread, test)).isCloseTo(coverage(alone, test), within(0.01));

        double gross = (double) training.where("rating = 30").count();
        assertThat((double) model.outliers()
                        .where("rating = 30 and expected < 15 and score > 4")
                        .count())
                .isEqualTo(gross);
        assertThat((double) model.summary().outliers()).isBetween(gross, 1.002 * gross);
        assertThat(spread.outliers()).hasSize((int) model.summary().outliers());
        all.unpersist();
    }

    static Stream<Named<Cases.Measurement>> kinds() {
        return Stream.of(
                Named.of(
                        "outcomes",
                        (user, item, entry, random) -> random.nextDouble() * (1 + Math.exp(-3 * entry)) < 1 ? 1 : 0),
                Named.of("counts", (user, item, entry, random) -> {
                    int count = 0;
                    for (double left = Math.exp(0.7 * entry - 1); (left -= random.nextExponential()) > 0; ) {
                        count++;
                    }
                    return count;
                }),
                Named.of("logs", (user, item, entry, random) -> Math.exp(entry + 0.2 * random.nextGaussian())),
                Named.of(
                        "stars",
                        (user, item, entry, random) ->
                                Math.max(1, Math.min(Math.rint(3.5 + entry + 0.5 * random.nextGaussian()), 5))),
                Named.of(
                        "items' own units",
                        (user, item, entry, random) -> Math.pow(10, item % 4) * (entry + 0.3 * random.nextGaussian())),
                Named.of(
                        "users' own units",
                        (user, item, entry, random) -> Math.pow(10, user % 4) * (entry + 0.3 * random.nextGaussian())));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void everyKindOfValue(Cases.Measurement measurement) {
        List<Row> cells = Cases.cells(900, 500, 0.2, measurement);
        Fit alone = ONE_MACHINE.fit(Cases.problem(Cases.part(cells, false)));
        Fit spread = new Rankfit()
                .setNumBlocks(2)
                .fit(Cases.frame(Cases.part(cells, false)))
                .toFit();

        assertThat(used(spread))
                .containsEntry("model", used(alone).get("model"))
                .containsEntry("loss", alone.loss());
        assertThat(spread.limits(0).toString()).isEqualTo(alone.limits(0).toString());
        // A few of the largest values would decide a mean of squares.
        assertThat(Cases.mae(spread, Cases.part(cells, true)))
                .isCloseTo(Cases.mae(alone, Cases.part(cells, true)), withinPercentage(0.5));
    }

    @ParameterizedTest
    @CsvSource({"60, 40, 0.5", "4000, 12, 0.8"})
    void smallAndNarrowTablesStayInOneBlock(int users, int items, double share) {
        List<Row> cells = Cases.ratings(users, items, share);
        Fit alone = ONE_MACHINE.fit(Cases.problem(Cases.part(cells, false)));
        Fit spread = new Rankfit()
                .setNumBlocks(3)
                .fit(Cases.frame(Cases.part(cells, false)))
                .toFit();

        assertThat(Cases.rmse(spread, Cases.part(cells, true)))
                .isCloseTo(Cases.rmse(alone, Cases.part(cells, true)), withinPercentage(0.5));
    }

    @Test
    void copiesCountOnce() {
        List<Row> cells = Cases.ratings(60, 40, 0.5);
        Fit once = new Rankfit().fit(Cases.frame(cells)).toFit();
        Fit twice =
                new Rankfit().fit(Cases.frame(cells).union(Cases.frame(cells))).toFit();

        assertThat(twice.leftFactor()).isEqualTo(once.leftFactor());
        assertThat(twice.measurements()).isEqualTo(2 * cells.size());
        assertThat(twice.warnings()).anyMatch(warning -> warning.contains("counted once"));
    }

    @Test
    void clicks() {
        List<Row> cells = Cases.cells(
                1500,
                300,
                0.4,
                (user, item, entry, random) ->
                        entry + 0.3 * random.nextGaussian() > 1 ? 1 + random.nextInt(3) : Double.NaN);
        List<Row> training = Cases.part(cells, false);
        Fit alone =
                Recovery.builder().rank(6).build().fit(Cases.problem(training).asImplicit());
        Rankfit estimator = new Rankfit().setImplicitPrefs(true).setRank(6);
        Fit whole = estimator.setNumBlocks(1).fit(Cases.frame(training)).toFit();
        Fit spread = estimator.setNumBlocks(2).fit(Cases.frame(training)).toFit();

        assertThat(spread.isImplicit()).isTrue();
        assertThat(spread.trials()).hasSameSizeAs(whole.trials());
        assertThat(spread.trials().get(0).error())
                .isCloseTo(whole.trials().get(0).error(), within(1e-4));
        assertThat(training)
                .allSatisfy(cell ->
                        assertThat(Cases.predict(spread, cell)).isCloseTo(Cases.predict(whole, cell), within(1e-3)));
        assertThat(recall(spread, cells)).isGreaterThan(0.25).isCloseTo(recall(alone, cells), withinPercentage(4));
    }

    private static Map<String, String> used(Fit fit) {
        return fit.choices().stream().collect(Collectors.toMap(Choice::name, Choice::used));
    }

    private static double coverage(Fit fit, List<Row> cells) {
        return cells.stream()
                .mapToInt(
                        cell -> fit.interval(cell.get(0).toString(), cell.get(1).toString(), 0.8)
                                        .contains(cell.getDouble(2))
                                ? 1
                                : 0)
                .average()
                .orElseThrow();
    }

    /** Returns the share of the held-out clicks that are among their user's ten best new items. */
    private static double recall(Fit fit, List<Row> cells) {
        Set<String> known = Cases.part(cells, false).stream()
                .map(cell -> cell.get(0) + " " + cell.get(1))
                .collect(Collectors.toSet());
        List<String> items = new ArrayList<>(fit.colLabels());
        return Cases.part(cells, true).stream()
                .mapToInt(cell -> {
                    long better = items.stream()
                            .filter(item -> !known.contains(cell.get(0) + " " + item))
                            .filter(item -> fit.predict(cell.get(0).toString(), item) > Cases.predict(fit, cell))
                            .count();
                    return better < 10 ? 1 : 0;
                })
                .average()
                .orElseThrow();
    }
}
