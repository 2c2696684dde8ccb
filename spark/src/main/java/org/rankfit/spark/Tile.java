package org.rankfit.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.rankfit.internal.algebra.Factor;
import scala.collection.Seq;

/**
 * Some users or items with their features in one array, so that their scores are a product of matrices.
 *
 * @param seen for each, the ids that its list leaves out
 */
record Tile(List<Object> ids, Factor features, List<Set<Object>> seen) implements Serializable {

    /** Takes a frame of an id, its features, and null or an array of what it has seen. */
    static JavaRDD<Box<Tile>> of(Dataset<Row> lines, int height) {
        return lines.javaRDD()
                .mapPartitions(rows -> Stream.generate(() -> rows)
                        .takeWhile(Iterator::hasNext)
                        .map(rest -> new Box<>(next(rest, height)))
                        .iterator());
    }

    static void copy(Seq<Double> features, Factor factor, int line) {
        for (int c = 0; c < factor.rank(); c++) {
            factor.set(line, c, features.apply(c));
        }
    }

    private static Tile next(Iterator<Row> rows, int height) {
        List<Row> some = new ArrayList<>();
        while (some.size() < height && rows.hasNext()) {
            some.add(rows.next());
        }
        Factor features = Factor.zeros(some.size(), some.get(0).getSeq(1).length());
        for (int line = 0; line < some.size(); line++) {
            copy(some.get(line).getSeq(1), features, line);
        }
        return new Tile(
                some.stream().map(row -> row.get(0)).toList(),
                features,
                some.stream()
                        .map(row -> row.isNullAt(2) ? Set.of() : Set.copyOf(row.getList(2)))
                        .toList());
    }
}
