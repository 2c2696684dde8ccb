package org.rankfit.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.RowEstimate;
import org.rankfit.formats.Measurements;

/**
 * A model's estimates of a file's rows, worked out on several threads. It holds as many rows as a share of the heap
 * does, so most files are estimated once for all their outputs. Ask for the rows in order.
 */
final class NewRowEstimates implements AutoCloseable {

    /** The rows that are held take about one part in so many of the heap. */
    private static final int HEAP_PARTS = 8;

    /** An estimate has about so many arrays over the columns, and so many bytes besides. */
    private static final int ARRAYS = 6;

    private static final int OVERHEAD = 512;

    private final Path file;
    private final Measurements data;
    private final Fit fit;
    private final int[] places;
    private final Map<Integer, RowEstimate> later;
    private final ForkJoinPool pool;
    private final int blockRows;
    private IntFunction<double[]> reader;
    private List<Row> block = List.of();
    private int first;

    /** A row as the file has it, and its estimate or why it has none. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Row(
            double[] given,
            @Nullable RowEstimate estimate,
            @Nullable String refusal) {}

    /** Takes the model's column for each of the data's, or −1 where it has none. */
    NewRowEstimates(Path file, Measurements data, Fit fit, int[] places, int threads, Consumer<String> warn) {
        this.file = file;
        this.data = data;
        this.fit = fit;
        this.places = places;
        try {
            later = LaterRows.of(fit, data, this::inModel, warn);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
        }
        reader = data.rowsWithGaps();
        long entries = data.cols()
                + IntStream.range(0, fit.cols())
                        .mapToLong(col -> 1L + fit.levels(col).size())
                        .sum();
        long room = Runtime.getRuntime().maxMemory() / HEAP_PARTS / (ARRAYS * Double.BYTES * entries + OVERHEAD);
        blockRows = (int) Math.max(1, Math.min(room, data.rows()));
        pool = new ForkJoinPool(threads);
    }

    /** Returns a row's values in the data's columns, with NaN for a gap. */
    double[] given(int row) {
        return held(row).given;
    }

    /** Returns a row's estimate, which is in the model's columns. */
    RowEstimate of(int row) {
        Row held = held(row);
        if (held.estimate == null) {
            throw new IllegalArgumentException(
                    file + ", row '" + data.rowLabels().get(row) + "': " + held.refusal);
        }
        return held.estimate;
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }

    private Row held(int row) {
        if (row < first) {
            reader = data.rowsWithGaps();
            block = List.of();
            first = 0;
        }
        while (row >= first + block.size()) {
            first += block.size();
            List<double[]> rows = IntStream.range(first, data.rows())
                    .limit(blockRows)
                    .mapToObj(reader)
                    .toList();
            block = pool.submit(() -> IntStream.range(0, rows.size())
                            .parallel()
                            .mapToObj(i -> estimate(first + i, rows.get(i)))
                            .toList())
                    .join();
        }
        return block.get(row - first);
    }

    private double[] inModel(double[] given) {
        double[] values = new double[fit.cols()];
        Arrays.fill(values, Double.NaN);
        for (int col = 0; col < places.length; col++) {
            if (places[col] >= 0) {
                values[places[col]] = given[col];
            }
        }
        return values;
    }

    /** A refusal waits for its turn, so that the first bad row is named whatever the threads do. */
    private Row estimate(int row, double[] given) {
        try {
            return new Row(given, later.containsKey(row) ? later.get(row) : fit.estimateRow(inModel(given)), null);
        } catch (IllegalArgumentException e) {
            return new Row(given, null, e.getMessage());
        }
    }
}
