package org.rankfit.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.CellCounts;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.table.FittedLines;

/** Brings a model to the driver as an ordinary result, whose labels are the ids in rising order. */
final class Gathering {
    /** Bytes for each number of a factor: as it is gathered, in the result, and twice while the fit is read. */
    private static final int ENTRY = 32;

    /** Bytes for a line's label, its place among the labels and its scales, twice over; and likewise for an outlier. */
    private static final int LINE = 400;

    private static final int OUTLIER = 80;

    private record Gathered(Side side, FittedLines lines) {}

    private Gathering() {}

    static Result of(Factors factors) {
        Result mean = factors.mean();
        Factors.Sizes sizes = factors.sizes();
        int width = mean.model().entries().rank();
        Heap.require(
                (double) (sizes.users() + sizes.items()) * (ENTRY * width + LINE) + (double) OUTLIER * sizes.outliers(),
                "bringing " + sizes.users() + " users and " + sizes.items() + " items to the driver");
        Gathered users = gather(factors.users(), sizes.users(), width);
        Gathered items = gather(factors.items(), sizes.items(), width);
        Model model = mean.model();
        return new Result(
                new Model(
                        users.side,
                        items.side,
                        false,
                        model.link(),
                        model.linkScale(),
                        Columns.shared(model.columns().get(0), items.lines.size()),
                        items.side.slots(),
                        null,
                        null),
                mean.clicks() == null
                        ? mean.criterion().withNoise(users.lines.noise(), items.lines.noise())
                        : mean.criterion(),
                uncertainty(mean.uncertainty(), users.lines, items.lines),
                mean.report(),
                outliers(factors, users.side.axis(), items.side.axis()),
                new CellCounts(users.lines.counts(), items.lines.counts()),
                mean.clicks(),
                false);
    }

    private static Gathered gather(Dataset<Row> frame, long count, int width) {
        int size = Heap.arrayLength(count, "the ids");
        FittedLines lines = new FittedLines(
                Factor.zeros(size, width), new int[size], new double[size], new double[size], new double[size]);
        List<String> labels = new ArrayList<>();
        Iterator<Row> rows = frame.withColumn(Factors.ID, Factors.id(frame).ids())
                .orderBy(Factors.ID)
                .toLocalIterator();
        for (int line = 0; rows.hasNext(); line++) {
            Row row = rows.next();
            labels.add(row.get(0).toString());
            Tile.copy(row.getSeq(1), lines.factor(), line);
            lines.counts()[line] = row.getInt(2);
            lines.noise()[line] = row.getDouble(3);
            lines.scale()[line] = row.getDouble(4);
            lines.deviation()[line] = row.getDouble(5);
        }
        return new Gathered(new Side(Axis.full(size).withLabels(labels), lines.factor()), lines);
    }

    /** A result's rows have their scales in its unit of surprise. Clicks have none. */
    private static Uncertainty uncertainty(Uncertainty mean, FittedLines users, FittedLines items) {
        double unit = mean.ofCells() ? mean.unit() : 1;
        double[] ofUsers =
                Arrays.stream(users.scale()).map(scale -> scale / unit).toArray();
        return new Uncertainty(
                new Reliability(ofUsers, new double[users.size()]),
                new Reliability(items.scale(), new double[items.size()]),
                mean.surprises(),
                mean.ofCells(),
                mean.unit(),
                mean.ofCells() ? items.deviation() : mean.colNoise(),
                mean.rowSpread());
    }

    /** A frame's rows have no order, so an outlier's measurement has no number. */
    private static Outliers outliers(Factors factors, Axis users, Axis items) {
        int size = Heap.arrayLength(factors.sizes().outliers(), "the outliers");
        Outliers found = new Outliers(
                new int[size], new int[size], new int[size], new double[size], new double[size], new double[size]);
        Arrays.fill(found.measurement(), -1);
        Dataset<Row> frame = factors.outliers();
        Iterator<Row> rows = frame.withColumn(
                        "user", Fields.id(frame.schema(), "user", "user").ids())
                .withColumn("item", Fields.id(frame.schema(), "item", "item").ids())
                .orderBy(functions.desc("score"), functions.col("user"), functions.col("item"))
                .toLocalIterator();
        for (int i = 0; rows.hasNext(); i++) {
            Row row = rows.next();
            found.row()[i] = users.indexOf(row.get(0).toString());
            found.col()[i] = items.indexOf(row.get(1).toString());
            found.value()[i] = row.getDouble(2);
            found.expected()[i] = row.getDouble(3);
            found.score()[i] = row.getDouble(4);
        }
        return found;
    }
}
