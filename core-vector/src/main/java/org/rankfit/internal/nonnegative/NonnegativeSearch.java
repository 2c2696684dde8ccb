package org.rankfit.internal.nonnegative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.solver.Outcome;
import org.rankfit.internal.sweep.NonnegativeSweep;

/** Adds parts to a nonnegative model, and moves its ridge, for as long as the error on held-out cells falls. */
final class NonnegativeSearch {
    private static final double HELD_OUT = 0.1;

    /** A table with fewer cells than this cannot spare any, and gets one part unless its rank is given. */
    private static final int FEWEST = 50;

    private static final int HIGHEST_RANK = 128;

    /** The rank grows by a quarter at a time, until so many ranks in a row have gained less than this share. */
    private static final int PATIENCE = 2;

    private static final double CLEAR_GAIN = 0.002;

    /** On values near 1, the ridge starts at this multiple of the errors' variance, and moves by this factor. */
    private static final double FIRST_FIRMNESS = 4;

    private static final double RIDGE_STEP = 2.5;
    private static final int LONGEST_WALK = 6;

    /** A candidate is swept until a sweep gains less than this share, and the last fit for longer. */
    private static final double ROUGH = 1e-3;

    /** A candidate gets so many sweeps, and a small table as many as visit so many cells, since exact fits need them. */
    private static final int TRIAL_SWEEPS = 100;

    private static final int TRIAL_CELLS = 3_000_000;

    private static final double SETTLED = 1e-5;

    /** Errors this small, on values near 1, are as good as none. */
    static final double EXACT = 1e-7;

    /** New parts start slowly, so one calm sweep is no sign of the end. */
    private static final int CALM_SWEEPS = 3;

    /** Bytes for each cell, with the problem's own, and for each entry of the candidates' factors. */
    private static final int CELL = 100;

    private static final int ENTRY = 48;

    private final Cells cells;
    private final double[] values;
    private final double[] weights;
    private final Settings settings;
    private final NonnegativeSweep sweep;
    private final int[] held;
    private long fitted;
    private boolean cancelled;
    private double ridge;
    private double firmness;
    final List<Trial> trials = new ArrayList<>();

    /** The firmness is the ridge over the errors' variance. The error is the root mean square of the held-out ones. */
    record Trial(int rank, double firmness, double error) {}

    private record Candidate(Factor rows, Factor cols, Trial trial) {}

    NonnegativeSearch(Cells cells, double[] values, double[] weights, Settings settings, Machine machine) {
        this.cells = cells;
        this.values = values;
        this.weights = weights;
        this.settings = settings;
        SplittableRandom random = new SplittableRandom(settings.seed());
        sweep = new NonnegativeSweep(cells, cell -> values[cell], machine, random);
        held = IntStream.range(0, values.length < FEWEST ? 0 : values.length)
                .filter(cell -> random.nextDouble() < HELD_OUT)
                .toArray();
    }

    /** Returns the best candidate's weighted errors on the held-out cells, and leaves the sweep at its factors. */
    double[] choose() {
        weigh(cell -> Arrays.binarySearch(held, cell) < 0 ? weights[cell] : 0);
        int highest = Math.min(Math.min(cells.rows(), cells.cols()), HIGHEST_RANK);
        Candidate best = tried(sweep.rows(), sweep.cols(), settings.rank().orElse(1), FIRST_FIRMNESS);
        Candidate last = best;
        for (int misses = 0;
                settings.rank().isEmpty() && misses < PATIENCE && last.trial.rank < highest && isOpen(best); ) {
            int rank = Math.min(last.trial.rank + Math.max(last.trial.rank / 4, 1), highest);
            last = tried(last.rows, last.cols, rank, last.trial.firmness);
            // More parts may need a firmer ridge before they gain.
            last = gains(last, best) ? last : walked(last, RIDGE_STEP);
            misses = gains(last, best) ? 0 : misses + 1;
            best = misses == 0 ? last : best;
        }
        best = walked(walked(best, RIDGE_STEP), 1 / RIDGE_STEP);
        sweep.start(best.rows, best.cols, best.trial.rank);
        firmness = best.trial.firmness;
        return heldOutErrors();
    }

    /** Sweeps all the cells from the chosen candidate. */
    Outcome finish(Budget budget) {
        weigh(cell -> weights[cell]);
        budget.enter("sweeping");
        return cancelled ? Outcome.CANCELLED : run(firmness, SETTLED, budget);
    }

    NonnegativeSweep sweep() {
        return sweep;
    }

    /** Returns the ridge of the last sweep. */
    double ridge() {
        return ridge;
    }

    private Candidate walked(Candidate start, double step) {
        Candidate best = start;
        for (int steps = 0; steps < LONGEST_WALK && isOpen(best); steps++) {
            Candidate next = tried(best.rows, best.cols, best.trial.rank, best.trial.firmness * step);
            if (!gains(next, best)) {
                break;
            }
            best = next;
        }
        return best;
    }

    private boolean isOpen(Candidate best) {
        return !cancelled && best.trial.error > EXACT;
    }

    private static boolean gains(Candidate next, Candidate best) {
        return next.trial.error < (1 - CLEAR_GAIN) * best.trial.error;
    }

    private Candidate tried(Factor rows, Factor cols, int rank, double newFirmness) {
        Heap.require(
                (double) CELL * values.length + (double) ENTRY * rank * (cells.rows() + cells.cols()),
                "fitting " + Figures.count(values.length, "measurement") + " at rank " + rank);
        sweep.start(rows, cols, rank);
        Budget budget = new Budget(
                Math.max(TRIAL_SWEEPS, TRIAL_CELLS / Math.max(values.length, FEWEST * FEWEST)), settings.progress());
        budget.enter("trying " + Figures.count(rank, "part"));
        cancelled |= run(newFirmness, ROUGH, budget) == Outcome.CANCELLED;
        Trial trial = new Trial(rank, newFirmness, held.length == 0 ? 0 : Sizes.rms(heldOutErrors()));
        if (held.length > 0) {
            trials.add(trial);
        }
        return new Candidate(sweep.rows(), sweep.cols(), trial);
    }

    /** The ridge follows the errors' variance, so it vanishes where the parts explain everything. */
    private Outcome run(double ridgePerVariance, double tolerance, Budget budget) {
        // The first sweep has no ridge, which would hold new parts at their start.
        double variance = 0;
        for (int calm = 0; budget.end().isEmpty(); ) {
            ridge = ridgePerVariance * variance;
            double before = variance;
            variance = sweep.sweep(ridge, variance) / fitted;
            budget.spend(variance);
            calm = Math.abs(before - variance) <= tolerance * variance ? calm + 1 : 0;
            if (calm == CALM_SWEEPS || variance < EXACT * EXACT / CALM_SWEEPS) {
                return Outcome.CONVERGED;
            }
        }
        return budget.end().orElseThrow();
    }

    private double[] heldOutErrors() {
        return Arrays.stream(held).mapToDouble(this::error).toArray();
    }

    /** Returns a measurement's weighted error. */
    double error(int cell) {
        return Math.sqrt(weights[cell])
                * (values[cell] - sweep.rows().rowDot(cells.row(cell), sweep.cols(), cells.col(cell)));
    }

    private void weigh(IntToDoubleFunction weight) {
        sweep.weigh(weight);
        fitted = IntStream.range(0, values.length)
                .filter(cell -> weight.applyAsDouble(cell) > 0)
                .count();
    }
}
