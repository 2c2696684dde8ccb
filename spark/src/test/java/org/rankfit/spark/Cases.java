package org.rankfit.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.rankfit.Fit;
import org.rankfit.Problem;

/** The tests' one session, and made-up cells for it. */
public final class Cases {
    private static final int RANK = 3;

    /** What is measured of a cell whose entry is given. NaN leaves the cell out. */
    interface Measurement {
        double of(int user, int item, double entry, SplittableRandom random);
    }

    private Cases() {}

    /** It uses Kryo, and the cluster's test Java's serialisation. */
    public static SparkSession spark() {
        return SparkSession.builder()
                .master("local[2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.warehouse.dir", "target/warehouse")
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .getOrCreate();
    }

    /** Returns some share of a matrix of low rank, whose entries have a variance of 1. */
    static List<Row> cells(int users, int items, double share, Measurement measurement) {
        SplittableRandom random = new SplittableRandom(1);
        double[] right = new double[items * RANK];
        Arrays.setAll(right, at -> random.nextGaussian() / Math.sqrt(RANK));
        List<Row> cells = new ArrayList<>();
        for (int user = 0; user < users; user++) {
            double[] left = {random.nextGaussian(), random.nextGaussian(), random.nextGaussian()};
            for (int item = 0; item < items; item++) {
                double entry = 0;
                for (int c = 0; c < RANK; c++) {
                    entry += left[c] * right[item * RANK + c];
                }
                double value = random.nextDouble() < share ? measurement.of(user, item, entry, random) : Double.NaN;
                if (!Double.isNaN(value)) {
                    cells.add(RowFactory.create(user, item, value));
                }
            }
        }
        return cells;
    }

    static List<Row> ratings(int users, int items, double share) {
        return cells(users, items, share, (user, item, entry, random) -> entry + 0.3 * random.nextGaussian());
    }

    /** Returns every tenth cell, or the rest. */
    static List<Row> part(List<Row> cells, boolean held) {
        return IntStream.range(0, cells.size())
                .filter(i -> (i % 10 == 0) == held)
                .mapToObj(cells::get)
                .toList();
    }

    static Dataset<Row> frame(SparkSession spark, List<Row> cells) {
        return spark.createDataFrame(
                JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(cells, 2),
                StructType.fromDDL("user int, item int, rating double"));
    }

    static Dataset<Row> frame(List<Row> cells) {
        return frame(spark(), cells);
    }

    static Problem problem(List<Row> cells) {
        Problem.Builder builder = Problem.builder();
        cells.forEach(cell -> builder.add(cell.getInt(0), cell.getInt(1), cell.getDouble(2)));
        return builder.build();
    }

    static double predict(Fit fit, Row cell) {
        return fit.predict(cell.get(0).toString(), cell.get(1).toString());
    }

    static double mae(Fit fit, List<Row> cells) {
        return cells.stream()
                .mapToDouble(cell -> Math.abs(predict(fit, cell) - cell.getDouble(2)))
                .average()
                .orElseThrow();
    }

    static double rmse(Fit fit, List<Row> cells) {
        return Math.sqrt(cells.stream()
                .mapToDouble(cell -> Math.pow(predict(fit, cell) - cell.getDouble(2), 2))
                .average()
                .orElseThrow());
    }
}
