package org.rankfit.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.Fit;

/** The estimator and the model behave as Spark ML's own do. */
class ConventionsTest {
    /** Longs that no double tells apart, and texts that are no numbers. */
    private static Dataset<Row> frame;

    private static RankfitModel model;
    private static Fit fit;

    @BeforeAll
    static void fitOnce() {
        frame = Cases.frame(Cases.ratings(60, 40, 0.5))
                .selectExpr(
                        "9007199254740992L + user as `the.user`",
                        "concat('film \"', item) as item",
                        "float(rating) as rating");
        model = new Rankfit().setUserCol("the.user").fit(frame);
        fit = model.toFit();
    }

    @Test
    void theManualsExampleFindsAWrongRating() {
        Dataset<Row> frame = Cases.frame(Cases.ratings(30, 20, 1))
                .selectExpr("user", "item", "if(user = 3 and item = 4, 30, rating) as rating");

        RankfitModel model = new Rankfit()
                .setUserCol("user")
                .setItemCol("item")
                .setRatingCol("rating")
                .fit(frame);
        Dataset<Row> predictions = model.transform(frame);
        Dataset<Row> lists = model.recommendForAllUsers(10);
        Dataset<Row> outliers = model.outliers();
        Fit fit = model.toFit(); // the ordinary model, if the driver can hold it

        assertThat(predictions.count()).isEqualTo(fit.measurements());
        assertThat(lists.count()).isEqualTo(30);
        assertThat(outliers.select("user", "item", "rating").collectAsList())
                .containsExactly(RowFactory.create(3, 4, 30.0));
    }

    @Test
    void transformAddsWhatTheOrdinaryFitPredicts() {
        Dataset<Row> predicted = model.transform(frame);

        assertThat(predicted.columns()).containsExactly("the.user", "item", "rating", "prediction");
        assertThat(predicted.schema()).isEqualTo(model.transformSchema(frame.schema()));
        assertThat(fit.rows()).isEqualTo(60);
        assertThat(predicted.collectAsList())
                .hasSize(fit.measurements())
                .allSatisfy(row -> assertThat(row.getDouble(3))
                        .isCloseTo(Cases.predict(fit, row), within(1e-12))
                        .isCloseTo(row.getFloat(2), within(1.5)));
    }

    @Test
    void unknownIdsFollowTheStrategy() {
        Dataset<Row> cells = Cases.spark()
                .sql(
                        "select * from values ('9007199254740993', 'film \"1'), ('nobody', 'film \"1'), ('9007199254740993', null)"
                                + " as cells(`the.user`, item)");

        assertThat(predictions(cells, "nan"))
                .containsExactlyInAnyOrder(predictions(cells, "drop").get(0), Double.NaN, Double.NaN);
        assertThat(predictions(cells, "drop")).hasSize(1);
        assertThat(under("mean").transform(cells).collectAsList())
                .hasSize(3)
                .allSatisfy(row -> assertThat(row.getDouble(2))
                        .isCloseTo(fit.predict(row.getString(0), String.valueOf(row.get(1))), within(1e-12)));
    }

    @Test
    void listsAreTheBestInOrder() {
        Dataset<Row> ofUsers = model.recommendForAllUsers(5);

        assertThat(ofUsers.schema().simpleString())
                .isEqualTo("struct<the.user:bigint,recommendations:array<struct<item:string,rating:double>>>");
        assertThat(ofUsers.collectAsList()).hasSize(60).allSatisfy(row -> {
            String user = row.get(0).toString();
            assertThat(ids(row)).isEqualTo(best(user).subList(0, 5));
            assertThat(row.<Row>getList(1).get(0).getDouble(1))
                    .isCloseTo(fit.predict(user, ids(row).get(0)), within(1e-12));
        });
        assertThat(model.recommendForAllItems(100).collectAsList())
                .hasSize(40)
                .allSatisfy(row -> assertThat(ids(row))
                        .hasSize(60)
                        .isSortedAccordingTo(Comparator.comparing(user -> -fit.predict(user, row.getString(0)))));
        assertThat(model.recommendForItemSubset(frame.where("item = 'film \"3'"), 2)
                        .count())
                .isEqualTo(1);
    }

    @Test
    void aListCanLeaveOutWhatWasSeen() {
        Dataset<Row> own = frame.where("`the.user` = 9007199254740993L");
        List<String> seen =
                own.collectAsList().stream().map(row -> row.getString(1)).toList();

        assertThat(model.recommendForUserSubset(own, 100, frame).collectAsList())
                .singleElement()
                .satisfies(row -> assertThat(ids(row))
                        .isEqualTo(best("9007199254740993").stream()
                                .filter(item -> !seen.contains(item))
                                .toList()));
    }

    @Test
    void aPipelineIsSavedAndLoaded(@TempDir Path folder) throws IOException {
        Dataset<Row> named = frame.toDF("user", "film", "rating");
        new Pipeline()
                .setStages(new PipelineStage[] {
                    new StringIndexer().setInputCol("film").setOutputCol("item"),
                    new Rankfit()
                            .setRank(3)
                            .setSeed(7)
                            .setPredictionCol("guess")
                            .setColdStartStrategy("drop")
                })
                .save(folder.resolve("pipeline").toString());
        PipelineModel fitted =
                Pipeline.load(folder.resolve("pipeline").toString()).fit(named);
        fitted.save(folder.resolve("model").toString());
        PipelineModel loaded = PipelineModel.load(folder.resolve("model").toString());
        RankfitModel before = (RankfitModel) fitted.stages()[1];
        RankfitModel after = (RankfitModel) loaded.stages()[1];

        assertThat(new RegressionEvaluator()
                        .setLabelCol("rating")
                        .setPredictionCol("guess")
                        .evaluate(loaded.transform(named)))
                .isLessThan(0.3);
        assertThat(after.uid()).isEqualTo(before.uid());
        assertThat(after.getColdStartStrategy()).isEqualTo("drop");
        assertThat(after.rank()).isEqualTo(3);
        assertThat(after.toFit().summary()).isEqualTo(before.toFit().summary());
        assertThat(after.toFit().rightFactor()).isEqualTo(before.toFit().rightFactor());
    }

    private static RankfitModel under(String strategy) {
        return model.copy(new ParamMap().put(model.coldStartStrategy(), strategy));
    }

    private static List<Double> predictions(Dataset<Row> cells, String strategy) {
        return under(strategy).transform(cells).collectAsList().stream()
                .map(row -> row.getDouble(2))
                .toList();
    }

    private static List<String> ids(Row row) {
        return row.<Row>getList(1).stream()
                .map(entry -> entry.get(0).toString())
                .toList();
    }

    private static List<String> best(String user) {
        return Arrays.stream(fit.bestCols(fit.rowLabels().indexOf(user), 40))
                .mapToObj(fit.colLabels()::get)
                .toList();
    }
}
