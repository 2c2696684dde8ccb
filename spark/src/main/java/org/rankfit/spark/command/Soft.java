package org.rankfit.spark.command;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.partitions.Draws;

/**
 * Made-up ratings: no sharp rank, offsets, noise of 0.7, and a few users and items that hold most cells. A million cells
 * have 6,000 users and 4,000 items, and other sizes are in proportion.
 */
public record Soft(long cells, long seed) implements Serializable {
    static final double LEVEL = 3;

    private static final int RANK = 40;
    private static final double DECAY = -0.7;
    private static final double OFFSET = 0.4;
    private static final double NOISE = 0.7;

    /** Popular pairs are drawn more than once, so it takes so many draws to leave a tenth more cells than asked. */
    private static final double DRAWS_PER_CELL = 1.48;

    /** Returns a frame of user, item, rating, and two even draws: {@code lot} to split by, and {@code fate} to spoil by. */
    public Dataset<Row> frame(SparkSession spark) {
        int slices = spark.sparkContext().defaultParallelism() * ((int) (cells >> 21) + 1);
        List<Integer> all = IntStream.range(0, slices).boxed().toList();
        return spark.createDataFrame(
                JavaSparkContext.fromSparkContext(spark.sparkContext())
                        .parallelize(all, slices)
                        .flatMap(slice -> slice(slice, slices).iterator()),
                StructType.fromDDL("user int, item int, rating double, lot double, fate double"));
    }

    private List<Row> slice(int slice, int slices) {
        double[] users = cumulativeShares((int) (cells * 6 / 1000));
        double[] items = cumulativeShares((int) (cells * 4 / 1000));
        Factor right = gaussian(items.length, new SplittableRandom(seed));
        double[] strengths = IntStream.rangeClosed(1, RANK)
                .mapToDouble(c -> Math.pow(c, DECAY))
                .toArray();
        double norm =
                Math.sqrt(Arrays.stream(strengths).map(each -> each * each).sum());
        List<Row> rows = new ArrayList<>();
        for (int user = slice; user < users.length; user += slices) {
            SplittableRandom random = Draws.byId(seed).of(user, -1);
            Factor left = gaussian(1, random).scaleColumns(c -> c < RANK ? strengths[c] / norm : 1);
            double level = LEVEL + OFFSET * left.get(0, RANK);
            left.set(0, RANK, OFFSET);
            BitSet rated = new BitSet();
            double share = users[user] - (user == 0 ? 0 : users[user - 1]);
            for (long draw = Math.round(DRAWS_PER_CELL * cells * share); draw > 0; draw--) {
                int found = Arrays.binarySearch(items, random.nextDouble());
                rated.set(Math.min(found < 0 ? ~found : found, items.length - 1));
            }
            for (int item = rated.nextSetBit(0); item >= 0; item = rated.nextSetBit(item + 1)) {
                double rating = level + left.rowDot(0, right, item) + NOISE * random.nextGaussian();
                rows.add(RowFactory.create(user, item, rating, random.nextDouble(), random.nextDouble()));
            }
        }
        // Real ratings come in no order.
        Collections.shuffle(rows, new Random(seed));
        return rows;
    }

    /** Returns components, and last an offset. */
    private static Factor gaussian(int lines, SplittableRandom random) {
        Factor factor = Factor.zeros(lines, RANK + 1);
        Arrays.setAll(factor.values(), at -> random.nextGaussian());
        return factor;
    }

    private static double[] cumulativeShares(int count) {
        double[] sums = IntStream.rangeClosed(1, count)
                .mapToDouble(line -> Math.pow(line, DECAY))
                .toArray();
        Arrays.parallelPrefix(sums, Double::sum);
        return Arrays.stream(sums).map(sum -> sum / sums[count - 1]).toArray();
    }
}
