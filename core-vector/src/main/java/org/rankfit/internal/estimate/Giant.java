package org.rankfit.internal.estimate;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.operator.Cells;

/**
 * A row or a column whose values dwarf the others', as an id does, or an income among ages.
 *
 * @param times its typical size over that of the middle row or column
 */
record Giant(boolean isRow, int slot, double times) {
    /** Series in one unit seldom differ by more. */
    private static final double SMALLEST = 100;

    /** So many cells are looked at, since a table that mixes units has few series. */
    private static final int SAMPLE = 4096;

    /** A series shows its size once it has so many of them. */
    private static final int SHORTEST = 8;

    /** Weights may have evened the sizes out already, so weighted measurements have no giant. */
    static Optional<Giant> of(Data data) {
        if (!(data.design() instanceof Cells cells) || data.weights() != null) {
            return Optional.empty();
        }
        return among(false, cells.cols(), cells::col, data.values())
                .or(() -> among(true, cells.rows(), cells::row, data.values()));
    }

    /** Sizes are geometric means, which an outlier hardly moves. */
    private static Optional<Giant> among(boolean isRow, int count, IntUnaryOperator owner, double[] values) {
        if (count * (long) SHORTEST > SAMPLE) {
            return Optional.empty();
        }
        double[] logs = new double[count];
        int[] lengths = new int[count];
        for (int cell : Sizes.positions(values.length, Math.min(values.length, SAMPLE))) {
            if (values[cell] != 0) {
                logs[owner.applyAsInt(cell)] += StrictMath.log(Math.abs(values[cell]));
                lengths[owner.applyAsInt(cell)]++;
            }
        }
        IntToDoubleFunction size = slot -> StrictMath.exp(logs[slot] / lengths[slot]);
        List<Integer> bySize = IntStream.range(0, count)
                .filter(slot -> lengths[slot] >= SHORTEST)
                .boxed()
                .sorted(Comparator.comparingDouble(size::applyAsDouble))
                .toList();
        if (bySize.isEmpty()) {
            return Optional.empty();
        }
        int largest = bySize.get(bySize.size() - 1);
        double times = size.applyAsDouble(largest) / size.applyAsDouble(bySize.get((bySize.size() - 1) / 2));
        return times > SMALLEST ? Optional.of(new Giant(isRow, largest, times)) : Optional.empty();
    }
}
