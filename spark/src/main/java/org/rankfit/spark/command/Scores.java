package org.rankfit.spark.command;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.isnan;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.rankfit.spark.RankfitModel;

/** A model's figures on held-out {@link Triplets}, under the keys of {@code rankfit fit}. Unknown ids get the mean's. */
final class Scores {
    private static final int TOP = 10;

    private Scores() {}

    static Map<String, Object> ofRatings(RankfitModel model, Dataset<Row> test, boolean ofOutcomes) {
        Dataset<Row> cells =
                test.where(not(isnan(col("value"))).and(col("value").isNotNull()));
        Dataset<Row> predicted = under(model, "mean").transform(marked(model, cells));
        String truth = ofOutcomes ? "greatest(value, 0)" : "value";
        Map<String, Object> scores = figures(predicted.agg(
                expr("sqrt(avg(pow(" + truth + " - prediction, 2)))").as("rmse"),
                expr("avg(abs(" + truth + " - prediction))").as("mae"),
                count(lit(1)).as("cells"),
                count_if(col("unknown")).as("unknown")));
        if (ofOutcomes) {
            scores.putAll(figures(predicted.agg(
                    expr("avg(int((prediction >= 0.5) = (value = 1)))").as("accuracy"),
                    expr("-avg(ln(greatest(if(value = 1, prediction, 1 - prediction), 1e-15)))")
                            .as("logLoss"))));
        }
        return scores;
    }

    /** Each row's list leaves out what it has clicked in the data. */
    static Map<String, Object> ofClicks(RankfitModel model, Dataset<Row> test, Dataset<Row> data) {
        Dataset<Row> clicks = test.where("value > 0 and not isnan(value)");
        Dataset<Row> wanted = clicks.groupBy("row")
                .agg(
                        expr("collect_set(string(col))").as("wanted"),
                        count(lit(1)).as("total"));
        Map<String, Object> scores = figures(under(model, "mean")
                .recommendForUserSubset(clicks, TOP, data.where("value > 0 and not isnan(value)"))
                .join(wanted, "row")
                .selectExpr(
                        "total",
                        "transform(recommendations, each -> int(array_contains(wanted, string(each.col)))) as hits",
                        "transform(sequence(1, least(total, " + TOP + ")), place -> 1) as ideal")
                .agg(
                        expr("avg(" + gain("hits") + " / " + gain("ideal") + ")")
                                .as("ndcg10"),
                        expr("avg(size(array_remove(hits, 0))) / " + TOP).as("precision10"),
                        expr("avg(size(array_remove(hits, 0)) / total)").as("recall10"),
                        count(lit(1)).as("rows")));
        scores.putAll(figures(marked(model, clicks)
                .agg(count(lit(1)).as("cells"), count_if(col("unknown")).as("unknown"))));
        return scores;
    }

    private static String gain(String hits) {
        return "aggregate(transform(" + hits + ", (hit, place) -> hit / ln(place + 2)), 0d, (sum, each) -> sum + each)";
    }

    private static Dataset<Row> marked(RankfitModel model, Dataset<Row> cells) {
        return under(model, "nan")
                .transform(cells)
                .withColumn("unknown", isnan(col("prediction")))
                .drop("prediction");
    }

    private static RankfitModel under(RankfitModel model, String strategy) {
        return model.copy(ParamMap.empty()).setColdStartStrategy(strategy);
    }

    private static Map<String, Object> figures(Dataset<Row> aggregate) {
        Row row = aggregate.head();
        Map<String, Object> figures = new LinkedHashMap<>();
        for (String name : aggregate.columns()) {
            figures.put(name, row.getAs(name));
        }
        return figures;
    }
}
