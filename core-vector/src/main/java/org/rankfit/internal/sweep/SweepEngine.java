package org.rankfit.internal.sweep;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import org.rankfit.internal.algebra.Centred;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.NoiseScales;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.solver.Outcome;

/**
 * Fits a table by variational Bayes. It sweeps until the estimate stops moving, and between sweeps it learns the priors,
 * the noise and the rank. docs/method.md describes the steps.
 */
public final class SweepEngine {
    /** The noise's variance starts here, on values near 1. From higher up, weak components pass for noise and die. */
    private static final double FIRST_NOISE = 0.3;

    /** Single precision resolves no smaller variance. */
    private static final double SMALLEST_NOISE = 3e-9;

    /** No cell has less noise than this share of the larger errors, or a few exact relations would swamp all else. */
    private static final double WIDEST_NOISE = 2e-7;

    /** A fit whose errors are smaller than this has met the limit of its precision. */
    public static final double RESOLUTION = 3e-4;

    /** The priors' slack, in units of the variance that a component needs to stand out of the noise. */
    private static final double FIRST_SLACK = 4;

    private static final double SLACK_DECAY = 0.65;
    private static final double LAST_SLACK = 0.03;
    private static final double MOST_SLACK = 0.3;
    private static final double SPARE_SLACK = 0.3;

    /** All the components together get at most this, or a narrow table would fit its outliers before it knew them. */
    private static final double ALL_SLACK = 1.5;

    /** The errors are mostly noise once a sweep gains less than this on the loss of a cell. */
    private static final double CALM = 0.03;

    /** Components need so many sweeps to emerge from random ones, and twice as many to die. */
    private static final int EMERGING = 3;

    private final Observations cells;
    private final Likelihood likelihood;
    private final NoiseScales noise;
    private final Posterior posterior;
    private final Sweep sweep;
    private final boolean findsRank;
    private final double usualCount;
    private int highestRank;

    /** The sweeps since components were last added. */
    private int age;

    /** The slack over what a component needs, and its decay in a sweep. */
    private double openness = FIRST_SLACK;

    private double decay = SLACK_DECAY;
    private boolean settled;

    /** After a change of rank the offsets' priors must close again, which moves nothing until they nearly have. */
    private int owed;

    private Reading reading = Reading.FIRST;
    private Batch sample = new Batch(0);

    /** Without a rank, the data show it. */
    public SweepEngine(
            Observations cells, Likelihood likelihood, OptionalInt rank, Machine machine, SplittableRandom random) {
        this.cells = cells;
        this.likelihood = likelihood;
        int rows = cells.byRow.lines();
        int cols = cells.byCol.lines();
        findsRank = rank.isEmpty();
        highestRank = RankRule.highest(rows, cols);
        usualCount = Math.sqrt(cells.byRow.usualCount() * cells.byCol.usualCount());
        noise = new NoiseScales(rows, cols, FIRST_NOISE, SMALLEST_NOISE);
        posterior = new Posterior(cells, rank.orElse(RankRule.first(rows, cols)), machine, random);
        sweep = new Sweep(cells, posterior, likelihood, noise, machine.workers());
    }

    /** Lets one side's features, with a row for each line, move its prior. Call it before the first sweep. */
    public void useFeatures(boolean ofRows, Factor features) {
        posterior.useFeatures(ofRows, features);
    }

    /** Starts from a guess at each column's offset, in place of zero. */
    public void startOffsets(double[] ofCols) {
        posterior.start(
                Factor.zeros(cells.byRow.lines(), 1),
                Factor.of(ofCols, ofCols.length, 1),
                posterior.rank(),
                MOST_SLACK);
    }

    /** Starts from an earlier estimate, with room for a few more components unless the rank is given. */
    public void start(Centred earlier) {
        Svd svd = Svd.ofProductPrecisely(earlier.left(), earlier.right());
        int rows = earlier.left().rows();
        int cols = earlier.right().rows();
        int alive = Math.min(Sizes.countAbove(svd.values(), RESOLUTION * Math.sqrt((double) rows * cols)), highestRank);
        // Both sides get the same variance in each component.
        double aspect = Math.sqrt((double) rows / cols);
        Factor left = svd.left().withRank(alive).scaleColumns(c -> Math.sqrt(svd.values()[c] * aspect));
        Factor right = svd.right().withRank(alive).scaleColumns(c -> Math.sqrt(svd.values()[c] / aspect));
        // Only the spare components need slack, and they are few.
        age = 1;
        openness = SPARE_SLACK;
        decay = SLACK_DECAY * SLACK_DECAY * SLACK_DECAY;
        settled = true;
        posterior.start(
                left.beside(Factor.of(earlier.rowOffsets(), rows, 1)),
                right.beside(Factor.of(earlier.colOffsets(), cols, 1)),
                findsRank ? Math.min(alive + RankRule.SPARE, highestRank) : posterior.rank(),
                slack());
        sample = sweep.sample();
        likelihood.respond(sample, 0, sample.size);
        noise.learnLevel(sample);
    }

    /** Sweeps until the fit has converged or become {@linkplain #isExact exact}, or the budget ends. */
    public Outcome run(Budget budget, OptionalDouble tolerance) {
        Convergence convergence = new Convergence(cells.size(), tolerance);
        sample = sweep.sample();
        while (budget.end().isEmpty()) {
            likelihood.learn(sample, settled);
            sweep.run(convergence.pace());
            age++;
            owed--;
            openness *= decay;
            posterior.balance(slack());
            double before = reading.loss();
            read();
            budget.spend(reading.loss() * cells.size());
            boolean calm = age >= EMERGING && before - reading.loss() < CALM;
            boolean done = (convergence.isReached(reading, before - reading.loss()) && calm && owed <= 0) || isExact();
            if (findsRank && age >= EMERGING && resize(calm, done)) {
                continue;
            }
            settled |= calm;
            if (done && (owed <= 0 || isExact())) {
                return Outcome.CONVERGED;
            }
            if (convergence.isHopeless()) {
                return Outcome.STALLED;
            }
        }
        return budget.end().orElseThrow();
    }

    /** Returns whether the errors have become too small for the sweep's precision. */
    public boolean isExact() {
        return reading.highVariance() < RESOLUTION * RESOLUTION;
    }

    /** Returns the mean of minus the log density of a cell's value, had it been left out, on the model's scale. */
    public double loss() {
        return reading.loss();
    }

    /** Returns that mean for each column, or 0 where the sample has none of its cells. */
    public double[] lossByCol() {
        double[] sums = new double[cells.byCol.lines()];
        int[] counts = new int[sums.length];
        for (int k = 0; k < sample.size; k++) {
            sums[sample.col[k]] += likelihood.loss(sample, k);
            counts[sample.col[k]]++;
        }
        Arrays.setAll(sums, col -> sums[col] / Math.max(counts[col], 1));
        return sums;
    }

    public NoiseScales noise() {
        return noise;
    }

    public SideEstimate rows() {
        return SideEstimate.of(posterior.rows, posterior.rowPrior);
    }

    public SideEstimate cols() {
        return SideEstimate.of(posterior.cols, posterior.colPrior);
    }

    /** Returns how many components are alive. */
    public int effectiveRank() {
        return RankRule.alive(posterior.strengths());
    }

    /** Returns the estimates of the measurements, and ends the fit. */
    public CellEstimates finish() {
        return sweep.finish();
    }

    private void read() {
        float[] before = sample.estimate;
        sample = sweep.sample();
        likelihood.respond(sample, 0, sample.size);
        noise.learnLevel(sample);
        likelihood.respond(sample, 0, sample.size);
        reading = Reading.of(sample, before, likelihood);
        noise.setSmallest(Math.max(SMALLEST_NOISE, WIDEST_NOISE * reading.highVariance()));
    }

    /** Drops or adds components, and returns whether it added any. Once one has died, none are added again. */
    private boolean resize(boolean calm, boolean done) {
        double[] strengths = posterior.strengths();
        int rank = calm && !isExact() ? RankRule.grown(strengths, highestRank) : strengths.length;
        if (rank > strengths.length) {
            age = 0;
            openness = FIRST_SLACK;
        } else if (done) {
            rank = RankRule.needed(strengths);
        } else if (calm && age >= 2 * EMERGING) {
            rank = Math.max(RankRule.alive(strengths), 1);
        } else if (age == EMERGING && !settled) {
            rank = Math.min(
                    RankRule.emerged(strengths, cells.size(), cells.byRow.lines(), cells.byCol.lines()), highestRank);
            if (rank > strengths.length) {
                age = 1;
                openness = FIRST_SLACK * SLACK_DECAY;
            }
        } else {
            rank = RankRule.sufficient(strengths);
        }
        highestRank = calm && rank < strengths.length ? rank : highestRank;
        if (rank != strengths.length) {
            int[] kept = Arrays.copyOf(Sizes.fallingOrder(strengths), Math.min(rank, strengths.length));
            posterior.resize(kept, rank, slack());
            // Where one cell can outweigh all the rest of its row, the least mismatch would pass for a gross error.
            if (posterior.rows instanceof FullBeliefs) {
                sweep.settle();
                owed = EMERGING;
                sample = sweep.sample();
                likelihood.respond(sample, 0, sample.size);
            }
        }
        return rank > strengths.length;
    }

    /** A component stands out of noise of variance s², in lines of n cells, once its own variance is s/√n on each side. */
    private double slack() {
        double visible = Math.sqrt(reading.variance() / usualCount);
        double most = Math.min(ALL_SLACK * Math.max(reading.variance(), 1) / posterior.rank(), MOST_SLACK);
        return Math.min(visible * Math.max(openness, LAST_SLACK), most);
    }
}
