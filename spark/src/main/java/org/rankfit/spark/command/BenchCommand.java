package org.rankfit.spark.command;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.when;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.recommendation.ALS;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.rankfit.spark.Rankfit;
import org.rankfit.spark.RankfitModel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Races the fit with no options against Spark's ALS, in one session and on one cached frame of {@link Soft}. */
@Command(
        name = "bench",
        sortOptions = false,
        showDefaultValues = true,
        description = "Races the default fit against ALS on made-up ratings.")
final class BenchCommand implements Callable<Integer> {
    /** So many cells are held out to choose ALS's settings by, and as many to test. */
    private static final double HELD = 50_000;

    private static final double SPOILED = 0.05;
    private static final double GROSS = 30;

    /** Each contender first fits so many cells, so that neither pays for compiling Spark. */
    private static final long WARM_UP = 600_000;

    @Spec
    private CommandSpec spec;

    @Option(names = "--cells", split = ",", paramLabel = "N", description = "The sizes.")
    private List<Double> sizes = List.of(1e6, 1e7);

    @Option(names = "--outliers", description = "Sets 5%% of the training cells to 30.")
    private boolean outliers;

    @Option(names = "--als-rank", split = ",", paramLabel = "K", description = "ALS's ranks; 0 leaves ALS out.")
    private List<Integer> ranks = List.of(32);

    @Option(names = "--als-reg", split = ",", paramLabel = "X", description = "ALS's values of regParam.")
    private List<Double> ridges = List.of(0.08);

    @Option(names = "--als-iterations", split = ",", paramLabel = "N", description = "ALS's values of maxIter.")
    private List<Integer> iterations = List.of(10);

    @Option(names = "--als-blocks", paramLabel = "N", description = "ALS's blocks on each side; 0 for one to a core.")
    private int blocks;

    @Mixin
    private SessionOptions sessionOptions;

    private final AtomicLong shuffled = new AtomicLong();
    private final AtomicLong stages = new AtomicLong();

    /** The ratings are centred, which ALS needs for want of offsets. */
    private record Course(Dataset<Row> training, Dataset<Row> validation, Dataset<Row> test, long cells) {}

    @Override
    public Integer call() throws TimeoutException {
        try (SessionOptions.Session session = sessionOptions.open()) {
            SparkSession spark = session.spark();
            spark.sparkContext().addSparkListener(new SparkListener() {
                @Override
                public void onStageCompleted(SparkListenerStageCompleted done) {
                    stages.incrementAndGet();
                    shuffled.addAndGet(
                            done.stageInfo().taskMetrics().shuffleWriteMetrics().bytesWritten());
                }
            });
            Dataset<Row> small = course(spark, Math.min(WARM_UP, sizes.get(0).longValue())).training;
            new Rankfit().fit(small);
            ranks.stream()
                    .filter(rank -> rank > 0)
                    .limit(1)
                    .forEach(rank -> als(spark, rank, ridges.get(0), 5).fit(small));
            print(
                    "%-28s %11s %8s %8s %7s %10s %10s %7s",
                    "fit", "cells", "seconds", "ns/cell", "stages", "bytes/cell", "validation", "test");
            for (double size : sizes) {
                spark.catalog().clearCache();
                race(spark, course(spark, (long) size));
            }
        }
        return 0;
    }

    private void race(SparkSession spark, Course course) throws TimeoutException {
        lap("rankfit", course, () -> new Rankfit().setColdStartStrategy("drop").fit(course.training));
        for (int rank : ranks.stream().filter(each -> each > 0).toList()) {
            for (double ridge : ridges) {
                for (int steps : iterations) {
                    lap(
                            "ALS " + rank + ", " + ridge + ", " + steps,
                            course,
                            () -> als(spark, rank, ridge, steps).fit(course.training));
                }
            }
        }
    }

    private ALS als(SparkSession spark, int rank, double ridge, int steps) {
        return new ALS()
                .setRank(rank)
                .setRegParam(ridge)
                .setMaxIter(steps)
                .setNumBlocks(blocks > 0 ? blocks : spark.sparkContext().defaultParallelism())
                .setColdStartStrategy("drop");
    }

    private Course course(SparkSession spark, long size) {
        double held = Math.min(HELD / size, 0.1);
        Dataset<Row> all = new Soft(size, 1)
                .frame(spark)
                .withColumn("rating", col("rating").minus(3))
                .cache();
        Dataset<Row> training = all.where(col("lot").geq(2 * held))
                .select(
                        col("user"),
                        col("item"),
                        when(col("fate").lt(outliers ? SPOILED : 0), GROSS - 3)
                                .otherwise(col("rating"))
                                .as("rating"))
                .cache();
        return new Course(
                training,
                all.where(col("lot").lt(held)),
                all.where(col("lot").geq(held).and(col("lot").lt(2 * held))),
                training.count());
    }

    private void lap(String name, Course course, Supplier<Transformer> fit) throws TimeoutException {
        var bus = course.training.sparkSession().sparkContext().listenerBus();
        bus.waitUntilEmpty();
        shuffled.set(0);
        stages.set(0);
        long start = System.nanoTime();
        Transformer model = fit.get();
        double nanos = (double) (System.nanoTime() - start);
        bus.waitUntilEmpty();
        print(
                "%-28s %,11d %8.1f %8.0f %7d %10.1f %10.4f %7.4f",
                model instanceof RankfitModel own
                        ? name + ", rank " + own.rank() + ", " + own.summary().iterations() + " sweeps"
                        : name,
                course.cells,
                nanos / 1e9,
                nanos / course.cells,
                stages.get(),
                (double) shuffled.get() / course.cells,
                rmse(model, course.validation),
                rmse(model, course.test));
    }

    private static double rmse(Transformer model, Dataset<Row> cells) {
        return model.transform(cells)
                .selectExpr("sqrt(avg(pow(rating - prediction, 2)))")
                .head()
                .getDouble(0);
    }

    private void print(String format, Object... values) {
        spec.commandLine().getOut().println(String.format(Locale.ROOT, format, values));
    }
}
