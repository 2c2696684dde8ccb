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

    private static final double MOST_HELD = 0.05;

    private static final double SPOILED = 0.05;
    private static final double GROSS = 30;

    /** Each contender first fits so many cells, so that neither pays for compiling Spark. */
    private static final long WARM_UP = 600_000;

    private static final int WARM_UP_ITERATIONS = 3;

    @Spec
    private CommandSpec spec;

    @Option(names = "--cells", split = ",", paramLabel = "N", description = "The sizes.")
    private List<Double> sizes = List.of(1e6, 1e7);

    @Option(
            names = "--blocks",
            paramLabel = "N",
            description = "Also fits the last size in so many blocks, as a larger cluster would.")
    private int blocks;

    @Option(names = "--als", split = ",", paramLabel = "RANK/REG/ITER", description = "ALS's settings to try.")
    private List<String> als = List.of("20/0.045/10");

    @Option(
            names = "--outlier-cells",
            split = ",",
            paramLabel = "N",
            description = "The sizes at which 5%% of the training cells are also set to 30.")
    private List<Double> spoiledSizes = List.of(1e6);

    @Option(names = "--outlier-als", split = ",", paramLabel = "RANK/REG/ITER", description = "ALS's settings there.")
    private List<String> spoiledAls = List.of("20/0.045/10", "2/1/10");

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
            Dataset<Row> small = course(spark, Math.min(WARM_UP, sizes.get(0).longValue()), 0).training;
            new Rankfit().fit(small);
            als(spark, als.get(0)).setMaxIter(WARM_UP_ITERATIONS).fit(small);
            print(
                    "%-32s %11s %8s %8s %7s %10s %10s %7s",
                    "fit", "cells", "seconds", "ns/cell", "stages", "bytes/cell", "validation", "test");
            for (double size : sizes) {
                Course course = course(spark, (long) size, 0);
                race(spark, course, als);
                if (blocks > 0 && size == sizes.get(sizes.size() - 1)) {
                    lap(
                            blocks + " blocks",
                            course,
                            () -> new Rankfit()
                                    .setColdStartStrategy("drop")
                                    .setNumBlocks(blocks)
                                    .fit(course.training));
                }
            }
            print("With 5%% of the training cells set to 30:");
            for (double size : spoiledSizes) {
                race(spark, course(spark, (long) size, SPOILED), spoiledAls);
            }
        }
        return 0;
    }

    private void race(SparkSession spark, Course course, List<String> settings) throws TimeoutException {
        lap("rankfit", course, () -> new Rankfit().setColdStartStrategy("drop").fit(course.training));
        for (String each : settings) {
            lap("ALS " + each, course, () -> als(spark, each).fit(course.training));
        }
    }

    /** One block to a core shuffles least. */
    private static ALS als(SparkSession spark, String settings) {
        String[] fields = settings.split("/", -1);
        if (fields.length != 3) {
            throw new IllegalArgumentException("ALS's settings must be like 20/0.045/10, not " + settings);
        }
        return new ALS()
                .setRank(Integer.parseInt(fields[0]))
                .setRegParam(Double.parseDouble(fields[1]))
                .setMaxIter(Integer.parseInt(fields[2]))
                .setNumBlocks(spark.sparkContext().defaultParallelism())
                .setColdStartStrategy("drop");
    }

    private static Course course(SparkSession spark, long size, double spoiled) {
        spark.catalog().clearCache();
        Dataset<Row> all = new Soft(size, 1)
                .frame(spark)
                .withColumn("rating", col("rating").minus(Soft.LEVEL))
                .cache();
        double total = (double) all.count();
        double held = Math.min(HELD / total, MOST_HELD);
        Dataset<Row> training = all.where(col("lot").between(2 * held, 2 * held + (double) size / total))
                .select(
                        col("user"),
                        col("item"),
                        when(col("fate").lt(spoiled), GROSS - Soft.LEVEL)
                                .otherwise(col("rating"))
                                .as("rating"))
                .cache();
        return new Course(
                training,
                all.where(col("lot").lt(held)),
                all.where(col("lot").between(held, 2 * held)),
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
                "%-32s %,11d %8.1f %8.0f %7d %10.1f %10.4f %7.4f",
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
