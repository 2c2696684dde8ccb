package org.rankfit.internal.sweep;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.NoiseFactors;
import org.rankfit.internal.likelihood.NoiseLevel;
import org.rankfit.internal.likelihood.NoiseScales;
import org.rankfit.internal.partitions.Both;
import org.rankfit.internal.partitions.Census;
import org.rankfit.internal.partitions.Draws;
import org.rankfit.internal.partitions.Sum;

/** One partition of a {@link SweepEngine}'s fit: some rows' cells and stand-ins, and the beliefs that those touch. */
public final class SweepPartition {
    final SweepCells cells;
    final Machine machine;

    /** The precision and then the pull of each cell, by position. */
    float[] sites = new float[0];

    /** What the columns keep between the rounds of their step. */
    float[] memory = new float[0];

    private final Draws draws;

    /** Whether the cells and the stand-ins also belong to another state, which must stay as it is. */
    private final boolean isBorrowed;

    private @Nullable SweptSide rows;
    private @Nullable SweptSide cols;
    private @Nullable Passes passes;
    private @Nullable CellEstimates estimates;

    /** All that a fit has changed in a partition. */
    public static final class State implements Serializable {
        private final SweptSide.State rows;
        private final SweptSide.State cols;
        private final float[] sites;
        private final float[] memory;
        private final @Nullable CellEstimates estimates;

        private State(
                SweptSide.State rows,
                SweptSide.State cols,
                float[] sites,
                float[] memory,
                @Nullable CellEstimates estimates) {
            this.rows = rows;
            this.cols = cols;
            this.sites = sites;
            this.memory = memory;
            this.estimates = estimates;
        }

        /** Returns a state that a partition may change. The stand-ins are many, and are copied only when they change. */
        public State copy() {
            return new State(rows.copy(), cols.copy(), sites, memory, estimates);
        }
    }

    /** Takes cells that are its own to use up. */
    public SweepPartition(SweepCells cells, Draws draws, Machine machine) {
        this.cells = cells;
        this.draws = draws;
        this.machine = machine;
        isBorrowed = false;
    }

    /** Takes cells that it leaves as they are, and any state to go on from. */
    public SweepPartition(SweepCells cells, @Nullable State state, Draws draws, Machine machine) {
        this.cells = cells;
        this.draws = draws;
        this.machine = machine;
        isBorrowed = true;
        if (state != null) {
            rows = new SweptSide(cells, true, state.rows, draws, machine);
            cols = new SweptSide(cells, false, state.cols, draws, machine);
            sites = state.sites;
            memory = state.memory;
            estimates = state.estimates;
        }
    }

    public State state() {
        return new State(rows().state(), cols().state(), sites, memory, estimates);
    }

    /** Lets one side's features, with a row for each line, move its prior. Call it on a whole table, before any sweep. */
    public void useFeatures(boolean ofRows, Factor features) {
        side(ofRows).useFeatures(features);
    }

    public SideEstimate estimate(boolean ofRows) {
        return SideEstimate.of(side(ofRows).beliefs, side(ofRows).prior);
    }

    public NoiseFactors noise(boolean ofRows) {
        return side(ofRows).noise;
    }

    /** Returns what the fit says of the measurements, once it has {@linkplain SweepEngine#finish ended}. */
    public CellEstimates estimates() {
        return Objects.requireNonNull(estimates);
    }

    /** Starts from random columns within some reach. The rows follow from them. */
    void begin(Both<Census> census, SweptSide.Form form, double reach) {
        rows = new SweptSide(cells, true, census.rows(), form, 0, draws, machine);
        cols = new SweptSide(cells, false, census.cols(), form, reach, draws, machine);
        sites = new float[2 * cells.cells().size()];
    }

    SweptSide rows() {
        return Objects.requireNonNull(rows);
    }

    SweptSide cols() {
        return Objects.requireNonNull(cols);
    }

    SweptSide side(boolean ofRows) {
        return ofRows ? rows() : cols();
    }

    /** Asks both sides, each on a thread of its own. */
    <S extends Sum<S>> Both<S> ofBoth(Function<SweptSide, S> query) {
        List<S> answers = new ArrayList<>(Collections.nCopies(2, null));
        machine.workers().run(2, side -> answers.set(side, query.apply(side(side == 0))));
        return new Both<>(answers.get(0), answers.get(1));
    }

    NoiseScales noise(NoiseLevel level) {
        return new NoiseScales(level, rows().noise, cols().noise);
    }

    Passes passes() {
        if (passes == null) {
            passes = new Passes(this);
        }
        return passes;
    }

    /** Gets ready for a pass that writes the stand-ins. */
    void ownSites() {
        sites = isBorrowed ? sites.clone() : sites;
    }

    void finish(Likelihood likelihood, NoiseLevel level) {
        ownSites();
        estimates = new CellEstimates(this, likelihood, level, !isBorrowed);
    }

    void replace(CellEstimates newEstimates) {
        estimates = newEstimates;
    }
}
