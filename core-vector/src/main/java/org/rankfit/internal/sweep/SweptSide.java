package org.rankfit.internal.sweep;

import java.io.Serializable;
import java.util.SplittableRandom;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.likelihood.NoiseFactors;
import org.rankfit.internal.partitions.Census;
import org.rankfit.internal.partitions.Draws;
import org.rankfit.internal.partitions.Roster;
import org.rankfit.internal.partitions.Totals;

/** The rows of one partition, or its columns: what is believed of each, and the work that reads no cells. */
final class SweptSide {
    final Roster roster;
    final NoiseFactors noise;
    Beliefs beliefs;
    FactorPrior prior;

    private final SweepCells cells;
    private final boolean isRows;
    private final Draws draws;
    private final Machine machine;

    /** All that a fit changes. */
    record State(Beliefs.State beliefs, FactorPrior prior, NoiseFactors noise) implements Serializable {
        State copy() {
            return new State(beliefs.copy(), prior, noise.copy());
        }
    }

    /** How wide beliefs are, and whether they have whole covariances. */
    record Form(int rank, boolean isFull) implements Serializable {
        int width() {
            return Beliefs.OFFSETS + rank;
        }
    }

    /** Starts from random components within some reach. */
    SweptSide(SweepCells cells, boolean isRows, Census census, Form form, double reach, Draws draws, Machine machine) {
        this.cells = cells;
        this.isRows = isRows;
        this.draws = draws;
        this.machine = machine;
        roster = isRows ? cells.rows() : cells.cols();
        noise = new NoiseFactors(roster.lines(), roster.owned());
        prior = SharedPrior.first(roster, census, form.width());
        beliefs = started(Factor.zeros(roster.lines(), 1), form, reach);
    }

    SweptSide(SweepCells cells, boolean isRows, State state, Draws draws, Machine machine) {
        this.cells = cells;
        this.isRows = isRows;
        this.draws = draws;
        this.machine = machine;
        roster = isRows ? cells.rows() : cells.cols();
        noise = state.noise;
        prior = state.prior;
        beliefs = state.beliefs.open(shard(), roster.counts(), machine.kernels());
    }

    State state() {
        return new State(beliefs.state(), prior, noise);
    }

    void useFeatures(Factor features) {
        prior = new FeaturePrior(roster, beliefs.width, features, machine.kernels());
    }

    /** Starts from some {@linkplain SideEstimate#means means}, cut to a rank or filled up to it within some reach. */
    void start(Factor means, Form form, double reach) {
        beliefs = started(means, form, reach);
    }

    /**
     * Keeps some components, and adds new ones. What a dropped component's level gives this side goes into its offset,
     * less half of what both levels give.
     */
    void resize(int[] kept, Form form, double[] ownLevels, double[] otherLevels, double reach) {
        Beliefs side = beliefs;
        Beliefs next = blank(form);
        for (int line = 0; line < side.lines(); line++) {
            double offset = side.mean(line, side.offset());
            for (int lane = Beliefs.OFFSETS; lane < side.width; lane++) {
                offset += (side.mean(line, lane) - ownLevels[lane] / 2) * otherLevels[lane];
            }
            for (int lane = 0; lane < Beliefs.OFFSETS + kept.length; lane++) {
                int from = lane < Beliefs.OFFSETS ? lane : Beliefs.OFFSETS + kept[lane - Beliefs.OFFSETS];
                next.set(line, lane, lane == side.offset() ? offset : side.mean(line, from), side.variance(line, from));
            }
            seed(next, line, Beliefs.OFFSETS + kept.length, reach);
        }
        System.arraycopy(side.mass, 0, next.mass, 0, side.lines());
        next.inheritDoubts(side);
        beliefs = next;
    }

    /** Returns these lines' part of each lane's mean over so many lines. */
    Totals levels(long lines) {
        double[] levels = new double[beliefs.width];
        for (int line = 0; line < roster.owned(); line++) {
            for (int lane = 0; lane < levels.length; lane++) {
                levels[lane] += beliefs.mean(line, lane) / (double) lines;
            }
        }
        return new Totals(levels);
    }

    /** Returns Σ mass·x for each lane, and then Σ mass·x². */
    Totals masses() {
        Beliefs side = beliefs;
        int width = side.width;
        double[] sums = new double[2 * width];
        for (int line = 0; line < roster.owned(); line++) {
            for (int lane = 0; lane < width; lane++) {
                double weighted = side.mass[line] * side.mean(line, lane);
                sums[lane] += weighted;
                sums[width + lane] += weighted * side.mean(line, lane);
            }
        }
        return new Totals(sums);
    }

    Moments moments() {
        int[] bounds = shard().parts();
        Moments[] parts = new Moments[bounds.length - 1];
        int owned = roster.owned();
        machine.workers()
                .run(
                        parts.length,
                        part -> parts[part] =
                                beliefs.moments(Math.min(bounds[part], owned), Math.min(bounds[part + 1], owned)));
        Moments sum = parts[0];
        for (int part = 1; part < parts.length; part++) {
            sum = sum.plus(parts[part]);
        }
        return sum;
    }

    void transform(Factor matrix) {
        int[] bounds = shard().parts();
        machine.workers().run(bounds.length - 1, part -> beliefs.transform(matrix, bounds[part], bounds[part + 1]));
    }

    private Shard shard() {
        return isRows ? cells.cells().byRow : cells.cells().byCol;
    }

    private Beliefs blank(Form form) {
        Observations all = cells.cells();
        int one = isRows ? 1 : 0;
        MemoryEstimate.requireSweep(all.size(), all.byRow.lines() + all.byCol.lines(), form.width(), form.isFull);
        return form.isFull
                ? new FullBeliefs(
                        shard(),
                        form.width(),
                        one,
                        isRows ? null : all.positionsAlongCols(new int[all.size()]),
                        machine.kernels())
                : new DiagonalBeliefs(
                        shard(),
                        roster.counts(),
                        form.width(),
                        one,
                        machine.kernels().cells());
    }

    private Beliefs started(Factor means, Form form, double reach) {
        Beliefs side = blank(form);
        int given = Beliefs.OFFSETS + Math.min(means.rank() - 1, form.rank);
        for (int line = 0; line < side.lines(); line++) {
            for (int lane = 0; lane < given; lane++) {
                int c = lane < Beliefs.OFFSETS ? means.rank() - 1 : lane - Beliefs.OFFSETS;
                side.set(line, lane, lane == side.one ? 1 : means.get(line, c), 0);
            }
            seed(side, line, given, reach);
        }
        return side;
    }

    private void seed(Beliefs side, int line, int firstLane, double reach) {
        SplittableRandom random = draws.of(roster.id(line), firstLane);
        for (int lane = firstLane; lane < side.width; lane++) {
            side.set(line, lane, reach * (2 * random.nextDouble() - 1), 0);
        }
    }
}
