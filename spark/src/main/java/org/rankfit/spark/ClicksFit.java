package org.rankfit.spark;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.CellCounts;
import org.rankfit.internal.model.ClickWeights;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.partitions.Both;
import org.rankfit.internal.partitions.Census;
import org.rankfit.internal.partitions.Draws;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.partitions.Totals;
import org.rankfit.internal.recommend.ClickFit;
import org.rankfit.internal.recommend.ClickHoldout;
import org.rankfit.internal.sweep.ClickCells;
import org.rankfit.internal.sweep.ClickPartition;
import org.rankfit.internal.table.FittedLines;

/** Takes clicks through the library's {@link ClickFit}. */
final class ClicksFit implements ClickFit.Source, AutoCloseable {
    private final Layout layout;
    private final Settings settings;
    private final Spread<Block> blocks;
    private final double usualCount;
    private @Nullable SparkPartitions<Block, ClickPartition.State, ClickPartition> partitions;

    private record Block(ClickCells all, ClickHoldout holdout, Ids users, Ids items) implements Serializable {
        ClickCells cells(boolean ofTrial) {
            return ofTrial ? holdout.training() : all;
        }
    }

    private record Opener(boolean ofTrial, long seed)
            implements SparkPartitions.Kind<Block, ClickPartition.State, ClickPartition> {
        @Override
        public ClickPartition open(Block block, ClickPartition.@Nullable State state) {
            return new ClickPartition(
                    block.cells(ofTrial),
                    block.holdout.held(),
                    state == null ? new ClickPartition.State() : state,
                    Draws.byId(seed),
                    Executors.machine());
        }

        @Override
        public ClickPartition.State save(ClickPartition partition) {
            return partition.state();
        }

        @Override
        public ClickPartition.State copy(ClickPartition.State state) {
            return state.copy();
        }
    }

    private ClicksFit(Layout layout, Settings settings, Caches caches) {
        if (layout.cells == 0) {
            throw new IllegalArgumentException("every count is 0, so there are no clicks");
        }
        this.layout = layout;
        this.settings = settings;
        double usual = Sizes.median(layout.sample());
        usualCount = usual;
        long candidates = layout.pieces
                .map(piece -> Census.of(Layout.rowRoster(piece)))
                .sum()
                .plural();
        long seed = settings.seed();
        blocks = caches.keep(layout.pieces.zip(layout.homes.seatings(), (piece, seating) -> {
            Cells cells = Layout.seated(piece, seating);
            ClickCells all = ClickCells.of(
                            cells, cell -> ClickCells.count(piece.values()[cells.userIndex(cell)], usual, 1))
                    .among(Layout.rowRoster(piece), seating.roster());
            all.replace(count -> ClickWeights.confidence(count, 1));
            return new Block(all, ClickHoldout.of(all, candidates, Draws.byId(seed)), piece.rows(), seating.ids());
        }));
    }

    static Fitted of(Layout layout, Settings settings, Caches caches) {
        try (ClicksFit source = new ClicksFit(layout, settings, caches)) {
            return source.fit();
        }
    }

    @Override
    public ClickCells.Size size(boolean ofTrial) {
        return blocks.map(block -> block.cells(ofTrial).measure()).sum();
    }

    @Override
    public Partitions<ClickPartition> open(boolean ofTrial, int rank, boolean features) {
        close();
        partitions = new SparkPartitions<>(blocks, layout, new Opener(ofTrial, settings.seed()));
        return partitions;
    }

    @Override
    public boolean hasFeatures() {
        return false;
    }

    @Override
    public void close() {
        if (partitions != null) {
            partitions.close();
        }
    }

    private Fitted fit() {
        Decision backend = Executors.backend(blocks);
        layout.pieces.release();
        ClickFit fit = new ClickFit(this, settings);
        Spread<Fitted.Block> fitted = Objects.requireNonNull(partitions)
                .map((block, partition) -> new Fitted.Block(
                        block.users,
                        FittedLines.plain(
                                partition.rows(), block.all.rowRoster().counts()),
                        block.items,
                        FittedLines.plain(
                                        partition.cols(), block.all.colRoster().counts())
                                .first(block.all.colRoster().owned()),
                        Outliers.NONE))
                .keepWithoutLineage();
        Both<Totals> sums = fitted.map(
                        block -> new Both<>(block.users().sums(), block.items().sums()))
                .sum();
        FittedLines user = FittedLines.mean(sums.rows());
        FittedLines item = FittedLines.mean(sums.cols());
        return new Fitted(
                fit.result(
                        new Side(Axis.full(1), user.factor()),
                        new Side(Axis.full(1), item.factor()),
                        new CellCounts(user.counts(), item.counts()),
                        (int) Math.min(layout.cells, Integer.MAX_VALUE),
                        usualCount,
                        backend),
                fitted,
                0);
    }
}
