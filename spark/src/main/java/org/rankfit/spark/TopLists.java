package org.rankfit.spark;

import static org.apache.spark.sql.functions.col;

import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.rankfit.internal.algebra.TopProducts;

/** Each user's best items, or each item's best users. Every tile of one side meets every tile of the other. */
final class TopLists {
    private static final int ASKING_TILE = 1 << 12;

    /** Each tile of the candidates sends a list for everybody who asks, so they are large. */
    private static final int CANDIDATE_TILE = 1 << 17;

    private TopLists() {}

    /**
     * Takes frames as {@link Tile#of} does, and returns each asking id with its list of ids and ratings. The lists go by the
     * entries, since estimates at a limit of the ratings would tie.
     */
    static Dataset<Row> of(
            Dataset<Row> asking,
            Dataset<Row> candidates,
            long candidateCount,
            int count,
            Estimates estimates,
            String name) {
        if (count < 0) {
            throw new IllegalArgumentException("a list cannot have " + count + " entries");
        }
        JavaRDD<Row> lists = Tile.of(asking, ASKING_TILE)
                .cartesian(Tile.of(
                        candidates
                                .repartition((int) (candidateCount / CANDIDATE_TILE + 1), col(Factors.ID))
                                .sortWithinPartitions(Factors.ID),
                        2 * CANDIDATE_TILE))
                .flatMap(pair -> lists(pair._1().value, pair._2().value, count, estimates));
        StructType entry = new StructType()
                .add("order", DataTypes.DoubleType, false)
                .add(Factors.ID, type(candidates), false)
                .add("rating", DataTypes.DoubleType, false);
        StructType schema = new StructType()
                .add(Factors.ID, type(asking), false)
                .add("list", DataTypes.createArrayType(entry, false), false);
        Column best =
                functions.slice(functions.sort_array(functions.flatten(functions.collect_list("list"))), 1, count);
        return asking.sparkSession()
                .createDataFrame(lists, schema)
                .groupBy(Factors.ID)
                .agg(best.as("list"))
                .select(
                        col(Factors.ID),
                        functions
                                .transform(
                                        col("list"),
                                        (Column each) -> functions.struct(
                                                each.getField(Factors.ID).as(name),
                                                each.getField("rating").as("rating")))
                                .as("recommendations"));
    }

    private static DataType type(Dataset<Row> lines) {
        return Factors.id(lines).type();
    }

    private static Iterator<Row> lists(Tile asking, Tile candidates, int count, Estimates estimates) {
        int[][] best = TopProducts.of(
                asking.features(),
                candidates.features(),
                count,
                line -> other ->
                        !asking.seen().get(line).contains(candidates.ids().get(other)),
                Executors.machine());
        return IntStream.range(0, best.length)
                .mapToObj(line -> RowFactory.create(
                        asking.ids().get(line),
                        Arrays.stream(best[line])
                                .mapToObj(other -> {
                                    double entry = asking.features().rowDot(line, candidates.features(), other);
                                    return RowFactory.create(
                                            -entry, candidates.ids().get(other), estimates.of(entry));
                                })
                                .toArray(Row[]::new)))
                .iterator();
    }
}
