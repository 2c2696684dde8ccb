package org.rankfit.internal.recommend;

import java.util.SplittableRandom;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.CellCounts;
import org.rankfit.internal.model.ClickWeights;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.Traits;
import org.rankfit.internal.partitions.Census;
import org.rankfit.internal.partitions.Draws;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.sweep.ClickCells;
import org.rankfit.internal.sweep.ClickPartition;

/** Fits clicks on one machine, from end to end. */
public final class ClickEngine implements ClickFit.Source {
    /** Bytes for each click: the problem's, its sorting, and three copies by row and by column. */
    private static final int CELL = 90;

    /** Bytes for each entry of a factor: itself, its table, and the copies that become the model. */
    private static final int ENTRY = 40;

    private final Data data;
    private final Settings settings;
    private final Machine machine;
    private final ClickCells cells;
    private final ClickHoldout holdout;
    private final double usualCount;
    private ClickPartition partition;

    public ClickEngine(Data data, Settings settings, Machine machine) {
        this.data = data;
        this.settings = settings;
        this.machine = machine;
        requireHeap(settings.rank().orElse(1));
        double[] values = data.values();
        double[] weights = data.weights();
        double unit = Sizes.typical(values);
        cells = ClickCells.of(
                data.cells(), cell -> ClickCells.count(values[cell], unit, weights == null ? 1 : weights[cell]));
        double median = cells.median();
        cells.replace(count -> ClickWeights.confidence(count, median));
        usualCount = Math.min(median * unit, Double.MAX_VALUE);
        holdout = ClickHoldout.of(cells, Census.of(cells.rowRoster()).plural(), draws());
        partition = blank(cells);
    }

    public Result fit(Decision backend) {
        ClickFit fit = new ClickFit(this, settings);
        return fit.result(
                new Side(data.rows(), partition.rows()),
                new Side(data.cols(), partition.cols()),
                new CellCounts(cells.rowCounts(), cells.colCounts()),
                data.values().length,
                usualCount,
                backend);
    }

    @Override
    public ClickCells.Size size(boolean ofTrial) {
        return (ofTrial ? holdout.training() : cells).measure();
    }

    @Override
    public Partitions<ClickPartition> open(boolean ofTrial, int rank, boolean features) {
        requireHeap(rank);
        partition = blank(ofTrial ? holdout.training() : cells);
        Traits traits = data.schema().traits();
        if (features && traits.rowFeatures() != null) {
            partition.useFeatures(true, traits.rowFeatures().bySlot(data.rows()));
        }
        if (features && traits.colFeatures() != null) {
            partition.useFeatures(false, traits.colFeatures().bySlot(data.cols()));
        }
        return Partitions.of(partition);
    }

    @Override
    public boolean hasFeatures() {
        return data.schema().traits().hasFeatures();
    }

    private ClickPartition blank(ClickCells clicks) {
        return new ClickPartition(clicks, holdout.held(), new ClickPartition.State(), draws(), machine);
    }

    private Draws draws() {
        return Draws.inTurn(new SplittableRandom(settings.seed()));
    }

    private void requireHeap(int rank) {
        double lines = (double) data.rows().slots() + data.cols().slots();
        Heap.require(
                (double) CELL * data.values().length + ENTRY * lines * rank,
                "fitting " + Figures.count(data.values().length, "click") + " at rank " + rank);
    }
}
