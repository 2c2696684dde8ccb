package org.rankfit.internal.table;

import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import org.rankfit.internal.algebra.Balancing;
import org.rankfit.internal.algebra.Centred;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.WholeLoss;
import org.rankfit.internal.loss.UsersLoss;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.partitions.Draws;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.sweep.MemoryEstimate;
import org.rankfit.internal.sweep.Observations;
import org.rankfit.internal.sweep.SweepCells;
import org.rankfit.internal.sweep.SweepEngine;
import org.rankfit.internal.sweep.SweepPartition;
import org.rankfit.spi.LossFunction;

/** One model of one table on its way through the sweep: encoded, scaled, and given its likelihoods. */
final class TableFit extends ScaledTable {
    final Likelihoods likelihoods;
    final SweepPartition whole;
    final SweepEngine engine;

    TableFit(Table table, ModelSpec spec, int userCount, Machine machine, SplittableRandom random) {
        super(
                table,
                spec,
                encoded -> Scaling.of(
                        spec.scaling(),
                        encoded.cells(),
                        encoded.values(),
                        entry -> spec.columns()
                                .get(encoded.slots()[entry])
                                .kind()
                                .isReal()));
        Cells cells = encoding.cells();
        MemoryEstimate.requireSweep(cells.measurements(), cells.rows(), cells.cols(), spec.rank());
        Observations observations = observations();
        likelihoods = new Likelihoods(spec, scaling.unit(), () -> usersLoss(observations, userCount));
        Likelihood likelihood = likelihoods.all();
        double[] offsets = spec.columns().all(kind -> kind != Kind.COUNT) ? null : logMeans();
        whole = new SweepPartition(SweepCells.whole(observations, likelihood, offsets), Draws.inTurn(random), machine);
        engine = new SweepEngine(Partitions.of(whole), likelihood, spec.rank());
        if (offsets != null) {
            engine.startOffsets();
        }
    }

    /** Returns each column's summed loss on left-out cells, as a density of the values in their own units. */
    double[] lossByColumn() {
        double[] means = engine.lossByCol();
        double[] sums = new double[spec.columns().size()];
        Cells cells = encoding.cells();
        for (int cell = 0; cell < cells.measurements(); cell++) {
            int entry = cells.col(cell);
            sums[encoding.slots()[entry]] += means[entry]
                    + StrictMath.log(scaling.spread(cells.row(cell), entry))
                    + (kind(entry) == Kind.LOG ? encoding.values()[cell] : 0);
        }
        return sums;
    }

    /** Starts from a product of factors that gives the encoded values, before any link. */
    void start(Factor left, Factor right) {
        int width = left.rank();
        Factor rows = left.withRank(width + 2);
        Factor cols = right.withRank(width + 2);
        for (int row = 0; row < rows.rows(); row++) {
            rows.set(row, width, -scaling.rowCentres()[row]);
            rows.set(row, width + 1, 1);
        }
        for (int col = 0; col < cols.rows(); col++) {
            cols.set(col, width, 1);
            cols.set(col, width + 1, -scaling.colCentres()[col]);
        }
        rows.scaleRows(row -> 1 / scaling.rowSpreads()[row]);
        cols.scaleRows(col -> 1 / (scaling.unit() * scaling.colSpreads()[col]));
        Balancing.evenOut(rows, cols);
        engine.start(Centred.of(rows, cols));
    }

    private double[] logMeans() {
        Cells cells = encoding.cells();
        double[] means = new double[cells.cols()];
        for (int cell = 0; cell < cells.measurements(); cell++) {
            means[cells.col(cell)] += encoding.values()[cell];
        }
        int[] counts = cells.colCounts();
        Arrays.setAll(means, col -> kind(col) == Kind.COUNT ? firstOffset(means[col], counts[col]) : 0);
        return means;
    }

    private Likelihood usersLoss(Observations observations, int userCount) {
        int[] positions = observations.positions();
        int[] users = new int[positions.length];
        for (int cell = 0; cell < positions.length; cell++) {
            users[positions[cell]] = table.cells().userIndex(cell);
        }
        double unit = scaling.unit() * Math.sqrt(table.typicalWeight());
        LossFunction function = Objects.requireNonNull(spec.loss().function());
        return new WholeLoss(new UsersLoss(function, position -> users[position], userCount, unit), users.length);
    }
}
