package org.rankfit.cli.report;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The rows, or the columns, of a matrix in the order shown, cut into as many runs as a map has room for. */
final class Blocks {

    /** A block's estimate is a mean over at most this many of its lines. */
    static final int MOST_SAMPLES = 4;

    private final List<String> labels;
    private final int count;
    private final IntUnaryOperator lineAt;
    private final IntUnaryOperator placeOf;

    private Blocks(List<String> labels, int most, IntUnaryOperator lineAt, IntUnaryOperator placeOf) {
        this.labels = labels;
        this.count = Math.min(labels.size(), most);
        this.lineAt = lineAt;
        this.placeOf = placeOf;
    }

    static Blocks inOrder(List<String> labels, int most) {
        return new Blocks(labels, most, place -> place, line -> line);
    }

    /** The lines with the highest level come first. */
    static Blocks byLevel(List<String> labels, int most, IntToDoubleFunction level) {
        double[] levels = IntStream.range(0, labels.size()).mapToDouble(level).toArray();
        int[] lines = IntStream.range(0, levels.length)
                .boxed()
                .sorted(Comparator.comparingDouble(line -> -levels[line]))
                .mapToInt(line -> line)
                .toArray();
        int[] places = new int[lines.length];
        IntStream.range(0, lines.length).forEach(place -> places[lines[place]] = place);
        return new Blocks(labels, most, place -> lines[place], line -> places[line]);
    }

    /** Returns up to so many indices, evenly spaced below a size. */
    static IntStream spread(int size, int most) {
        int count = Math.min(size, most);
        return IntStream.range(0, count).map(i -> (int) ((2L * i + 1) * size / (2L * count)));
    }

    int count() {
        return count;
    }

    int of(int line) {
        return (int) ((long) placeOf.applyAsInt(line) * count / labels.size());
    }

    /** Returns the most lines that share a block. */
    int depth() {
        return start(1);
    }

    int first(int block) {
        return lineAt.applyAsInt(start(block));
    }

    int[] samples(int block) {
        return spread(start(block + 1) - start(block), MOST_SAMPLES)
                .map(i -> lineAt.applyAsInt(start(block) + i))
                .toArray();
    }

    /** A block goes by the label of its first line. */
    List<String> labels() {
        return IntStream.range(0, count)
                .mapToObj(block -> labels.get(first(block)))
                .toList();
    }

    private int start(int block) {
        return (int) (((long) block * labels.size() + count - 1) / count);
    }
}
