package org.rankfit.internal.estimate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.recipe.Evidence;

/** Finds the measurements that a fit does not explain. */
final class OutlierSearch {

    /** The largest of m Gaussian scores is near √(2 log m); the cut lies this far beyond it. */
    private static final double MARGIN = 1;

    private OutlierSearch() {}

    static Outliers find(Data data, Evidence evidence, Misfit misfit) {
        double cut = Math.sqrt(2 * StrictMath.log(evidence.size())) + MARGIN;
        int[] positions = IntStream.range(0, evidence.size())
                .filter(i -> misfit.score(i) > cut)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -misfit.score(i)))
                .mapToInt(Integer::intValue)
                .toArray();
        int[] measurements = Arrays.stream(positions).map(evidence.userIndex()).toArray();
        // Cells of weight zero were dropped with the problem, so their evidence is in the data's order.
        Cells cells = data.design() instanceof Cells sampled ? sampled : null;
        return new Outliers(
                measurements,
                Arrays.stream(positions)
                        .map(i -> cells == null ? -1 : data.rows().indexOfSlot(cells.row(i)))
                        .toArray(),
                Arrays.stream(positions)
                        .map(i -> cells == null ? -1 : data.cols().indexOfSlot(cells.col(i)))
                        .toArray(),
                Arrays.stream(cells == null ? measurements : positions)
                        .mapToDouble(i -> data.values()[i])
                        .toArray(),
                Arrays.stream(positions).mapToDouble(misfit::expected).toArray(),
                Arrays.stream(positions).mapToDouble(misfit::score).toArray());
    }
}
