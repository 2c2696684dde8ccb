package org.rankfit.spark;

import java.util.Iterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.rankfit.Fit;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.table.FittedLines;
import org.rankfit.spark.Fields.Field;

/**
 * All that a model holds. Only the result of the mean user and item is on the driver.
 *
 * @param users has an id, its features, and the other fields of {@link FittedLines}; and so has {@code items}
 * @param outliers has a user, an item, a rating, what was expected, and a score
 */
record Factors(Result mean, Sizes sizes, Dataset<Row> users, Dataset<Row> items, Dataset<Row> outliers) {
    static final String ID = "id";
    static final String FEATURES = "features";

    /** Counts that may not fit in an int. */
    record Sizes(long users, long items, long measurements, long outliers) {}

    static Factors of(SparkSession spark, Fitted fitted, Layout layout, long measurements, Field user, Field item) {
        Result mean = fitted.mean();
        Report report = mean.report();
        Report whole = report.with(
                (int) Math.min(measurements, Integer.MAX_VALUE),
                report.decisions(),
                report.trials(),
                Stream.concat(layout.warnings.stream(), report.warnings().stream())
                        .toList());
        StructType ofOutliers = new StructType()
                .add("user", stored(user), false)
                .add("item", stored(item), false)
                .add("rating", DataTypes.DoubleType, false)
                .add("expected", DataTypes.DoubleType, false)
                .add("score", DataTypes.DoubleType, false);
        return new Factors(
                new Result(
                        mean.model(),
                        mean.criterion(),
                        mean.uncertainty(),
                        whole,
                        mean.outliers(),
                        mean.counts(),
                        mean.clicks(),
                        false),
                new Sizes(layout.rows, layout.cols, measurements, fitted.outliers()),
                lines(spark, fitted.blocks().flatMap(block -> rows(block.userIds(), block.users())), user),
                lines(spark, fitted.blocks().flatMap(block -> rows(block.itemIds(), block.items())), item),
                spark.createDataFrame(fitted.blocks().flatMap(Factors::outlierRows), ofOutliers)
                        .withColumn("user", functions.col("user").cast(user.type()))
                        .withColumn("item", functions.col("item").cast(item.type())));
    }

    static Field id(Dataset<Row> lines) {
        return Fields.id(lines.schema(), ID, ID);
    }

    /** Returns the features of the mean user, or of the mean item. */
    double[] meanFeatures(boolean ofUsers) {
        return (ofUsers ? mean.model().rows() : mean.model().cols()).row(0);
    }

    RankfitSummary summary() {
        Fit fit = ModelFiles.fit(mean);
        return new RankfitSummary(
                sizes.users,
                sizes.items,
                sizes.measurements,
                sizes.outliers,
                fit.rank(),
                fit.effectiveRank(),
                fit.loss(),
                fit.backend(),
                fit.converged(),
                fit.iterations(),
                fit.objective(),
                fit.trainRmse(),
                fit.noiseScale(),
                fit.choices(),
                fit.trials(),
                fit.warnings());
    }

    private static DataType stored(Field id) {
        return id.isText() ? DataTypes.StringType : DataTypes.LongType;
    }

    private static Dataset<Row> lines(SparkSession spark, JavaRDD<Row> rows, Field id) {
        StructType schema = new StructType()
                .add(ID, stored(id), false)
                .add(FEATURES, DataTypes.createArrayType(DataTypes.DoubleType, false), false)
                .add("count", DataTypes.IntegerType, false)
                .add("noise", DataTypes.DoubleType, false)
                .add("scale", DataTypes.DoubleType, false)
                .add("deviation", DataTypes.DoubleType, false);
        return spark.createDataFrame(rows, schema)
                .withColumn(ID, functions.col(ID).cast(id.type()));
    }

    private static Iterator<Row> rows(Ids ids, FittedLines lines) {
        return IntStream.range(0, lines.size())
                .mapToObj(line -> RowFactory.create(
                        ids.get(line),
                        lines.factor().row(line),
                        lines.counts()[line],
                        lines.noise()[line],
                        lines.scale()[line],
                        lines.deviation()[line]))
                .iterator();
    }

    private static Iterator<Row> outlierRows(Fitted.Block block) {
        Outliers found = block.outliers();
        return IntStream.range(0, found.size())
                .mapToObj(i -> RowFactory.create(
                        block.userIds().get(found.row()[i]),
                        block.itemIds().get(found.col()[i]),
                        found.value()[i],
                        found.expected()[i],
                        found.score()[i]))
                .iterator();
    }
}
