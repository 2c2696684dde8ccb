package org.rankfit.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.estimate.OutlierSearch;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.Schema;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.partitions.Draws;
import org.rankfit.internal.partitions.Totals;
import org.rankfit.internal.predict.OrdinaryErrors;
import org.rankfit.internal.solver.Outcome;
import org.rankfit.internal.sweep.SweepPartition;
import org.rankfit.internal.table.MatrixPartition;
import org.rankfit.internal.table.MatrixPlan;
import org.rankfit.internal.table.MatrixSpec;
import scala.Tuple2;

/** Takes ratings through the library's {@link MatrixPlan}. */
final class RatingsFit {
    /** Models are tried on about so many cells, which the driver holds. */
    private static final double TRIAL_CELLS = 1 << 18;

    /** Those lie in at least so many rows, and in few enough columns that each keeps some dozens. */
    private static final double TRIAL_ROWS = 256;

    private static final double TRIAL_COLS = 4096;

    private record Block(MatrixPartition matrix, Ids users, Ids items) implements Serializable {}

    private record Opener(long seed) implements SparkPartitions.Kind<Block, SweepPartition.State, SweepPartition> {
        @Override
        public SweepPartition open(Block block, SweepPartition.@Nullable State state) {
            return new SweepPartition(block.matrix.sweepCells(), state, Draws.byId(seed), Executors.machine());
        }

        @Override
        public SweepPartition.State save(SweepPartition partition) {
            return partition.state();
        }

        @Override
        public SweepPartition.State copy(SweepPartition.State state) {
            return state.copy();
        }
    }

    private RatingsFit() {}

    static Fitted of(Layout layout, Settings settings, Caches caches) {
        MatrixPlan plan = new MatrixPlan(
                trialData(layout),
                layout.sample(),
                layout.pieces
                        .map(piece -> MatrixPlan.Extremes.of(piece.values()))
                        .sum(),
                settings,
                Executors.machine());
        Spread<Block> blocks = caches.keep(blocks(layout, plan.spec()));
        Decision backend = Executors.backend(blocks);
        layout.pieces.release();
        try (var partitions = new SparkPartitions<>(blocks, layout, new Opener(settings.seed()))) {
            MatrixPlan.Ended ended = plan.sweep(partitions);
            double common = ended.engine().noise().common();
            MatrixPartition.Sums sums = partitions
                    .map((block, partition) -> block.matrix
                            .finish(partition, common, Executors.machine())
                            .sums())
                    .sum();
            OrdinaryErrors ordinary = plan.ordinary(sums);
            long cells = layout.cells;
            Spread<Fitted.Block> fitted = partitions
                    .map((block, partition) -> fitted(block, partition, common, ordinary, cells))
                    .keepWithoutLineage();
            Totals outliers =
                    fitted.map(block -> new Totals(block.outliers().size())).sum();
            List<String> warnings = new ArrayList<>();
            if (ended.outcome() != Outcome.CONVERGED) {
                warnings.add("The fit did not converge in " + Figures.count(ended.iterations(), "sweep") + ".");
            }
            return new Fitted(plan.result(ended, sums, cells, backend, warnings), fitted, (long) outliers.get(0));
        }
    }

    private static Data trialData(Layout layout) {
        double share = Math.min(TRIAL_CELLS / layout.cells, 1);
        double fewCols = Math.min(Math.max(TRIAL_COLS / layout.cols, share), 1);
        double ofRows = Math.min(Math.max(share / fewCols, TRIAL_ROWS / layout.rows), 1);
        double ofCols = share / ofRows;
        Piece part =
                Piece.of(layout.pieces.map(piece -> piece.share(ofRows, ofCols)).collect(), false, false);
        return Data.ofCells(part.rows().size(), part.cols().size(), part.row(), part.col(), part.values());
    }

    private static Spread<Block> blocks(Layout layout, MatrixSpec spec) {
        Spread<Tuple2<Piece, Homes.Seating>> seated = layout.pieces.zip(layout.homes.seatings(), Tuple2::new);
        double share = layout.sampled();
        boolean isWhole = layout.isWhole;
        if (!spec.readsColumns()) {
            return seated.map(both -> block(both._1(), both._2(), spec, new double[0][], share, isWhole));
        }
        return seated.zip(
                layout.homes.summarise(seated.map(both -> columnSamples(both._1(), both._2())), spec::summary),
                (both, summaries) -> block(both._1(), both._2(), spec, summaries, share, isWhole));
    }

    private static double[][] columnSamples(Piece piece, Homes.Seating seating) {
        DoubleStream.Builder[] samples = new DoubleStream.Builder[seating.seats().length];
        Arrays.setAll(samples, seat -> DoubleStream.builder());
        long[] lots = piece.lots();
        for (int cell = 0; cell < lots.length; cell++) {
            int seat = seating.seats()[piece.col()[cell]];
            if (Piece.isDrawn(
                    lots[cell],
                    (double) MatrixSpec.COLUMN_SAMPLE / seating.roster().counts()[seat])) {
                samples[seat].add(piece.values()[cell]);
            }
        }
        return Arrays.stream(samples).map(sample -> sample.build().toArray()).toArray(double[][]::new);
    }

    private static Block block(
            Piece piece, Homes.Seating seating, MatrixSpec spec, double[][] summaries, double share, boolean isWhole) {
        Cells cells = Layout.seated(piece, seating);
        long[] given = piece.lots();
        long[] lots = new long[given.length];
        Arrays.setAll(lots, cell -> given[cells.userIndex(cell)]);
        int[] sample = Layout.drawn(lots, share);
        MatrixPartition.Part part = new MatrixPartition.Part(
                cells,
                cells.inOwnOrder(piece.values()),
                Layout.rowRoster(piece),
                seating.roster(),
                sample,
                Arrays.stream(sample).mapToLong(cell -> lots[cell]).toArray(),
                isWhole);
        return new Block(new MatrixPartition(spec, part, summaries), piece.rows(), seating.ids());
    }

    private static Fitted.Block fitted(
            Block block, SweepPartition partition, double common, OrdinaryErrors ordinary, long measurements) {
        MatrixPartition.Finished finished = block.matrix.finish(partition, common, Executors.machine());
        Cells cells = block.matrix.part().cells();
        Data data = new Data(
                Axis.full(cells.rows()),
                Axis.full(cells.cols()),
                cells,
                block.matrix.part().values(),
                null,
                cells.measurements(),
                false,
                null,
                Schema.MATRIX);
        OutlierSearch search =
                new OutlierSearch(data, finished.residuals(), ordinary, measurements, Executors.machine());
        return new Fitted.Block(block.users, finished.rows(), block.items, finished.cols(), search.described());
    }
}
