package org.rankfit.internal.sweep;

import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.rankfit.internal.algebra.Centred;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.NoiseLevel;
import org.rankfit.internal.partitions.Both;
import org.rankfit.internal.partitions.Census;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.solver.Budget;
import org.rankfit.internal.solver.Outcome;

/**
 * Fits a table by variational Bayes. It sweeps until the estimate stops moving, and between sweeps it learns the priors,
 * the noise and the rank. It sees only sums over its {@link Partitions}, wherever they lie. docs/method.md
 * describes the steps.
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

    /** Errors that fall faster than this belong to a sharp rank, whose end is about to show. */
    private static final double COLLAPSE = 0.5;

    /** Components need so many sweeps to emerge from random ones, and twice as many to die. */
    private static final int EMERGING = 3;

    private final long cells;
    private final long rows;
    private final long cols;
    private final Likelihood likelihood;
    private final NoiseLevel noise;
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
    public SweepEngine(Partitions<SweepPartition> partitions, Likelihood likelihood, OptionalInt rank) {
        this.likelihood = likelihood;
        Both<Census> census =
                partitions.sum(each -> new Both<>(Census.of(each.cells.rows()), Census.of(each.cells.cols())));
        cells = census.rows().cells();
        rows = census.rows().lines();
        cols = census.cols().lines();
        findsRank = rank.isEmpty();
        highestRank = RankRule.highest(rows, cols);
        usualCount = Math.sqrt(census.rows().usualCount() * census.cols().usualCount());
        noise = new NoiseLevel(FIRST_NOISE, SMALLEST_NOISE);
        posterior = new Posterior(partitions, census, rank.orElse(RankRule.first(rows, cols)));
        sweep = new Sweep(partitions, likelihood, noise);
    }

    /** Starts from the partitions' {@linkplain SweepCells#offsets guess} at each column's offset, in place of zero. */
    public void startOffsets() {
        posterior.start(
                each -> Factor.zeros(each.cells.rows().lines(), 1),
                each -> Factor.of(
                        Objects.requireNonNull(each.cells.offsets()),
                        each.cells.cols().lines(),
                        1),
                posterior.rank(),
                MOST_SLACK);
    }

    /** Starts a whole table from an earlier estimate, with room for a few more components unless the rank is given. */
    public void start(Centred earlier) {
        Svd svd = Svd.ofProductPrecisely(earlier.left(), earlier.right());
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
                whole -> left.beside(Factor.of(earlier.rowOffsets(), left.rows(), 1)),
                whole -> right.beside(Factor.of(earlier.colOffsets(), right.rows(), 1)),
                findsRank ? Math.min(alive + RankRule.SPARE, highestRank) : posterior.rank(),
                slack());
        sample = sweep.sample();
        likelihood.respond(sample, 0, sample.size);
        noise.learn(sample);
    }

    /** Sweeps until the fit has converged or become {@linkplain #isExact exact}, or the budget ends. */
    public Outcome run(Budget budget, OptionalDouble tolerance) {
        Convergence convergence = new Convergence(cells, tolerance);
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
            budget.spend(reading.loss() * (double) cells);
            boolean calm = age >= EMERGING && before - reading.loss() < CALM;
            boolean done = (convergence.isReached(reading, before - reading.loss()) && calm && owed <= 0) || isExact();
            if (findsRank && age >= EMERGING && resize(before - reading.loss(), calm, done)) {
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

    /** Returns that mean for each column of a whole table, or 0 where the sample has none of its cells. */
    public double[] lossByCol() {
        double[] sums = new double[Math.toIntExact(cols)];
        int[] counts = new int[sums.length];
        for (int k = 0; k < sample.size; k++) {
            sums[sample.col[k]] += likelihood.loss(sample, k);
            counts[sample.col[k]]++;
        }
        Arrays.setAll(sums, col -> sums[col] / Math.max(counts[col], 1));
        return sums;
    }

    public NoiseLevel noise() {
        return noise;
    }

    /** Returns how many components are alive. */
    public int effectiveRank() {
        return RankRule.alive(posterior.strengths());
    }

    /** Ends the fit, and leaves each partition with the {@linkplain SweepPartition#estimates estimates} of its cells. */
    public void finish() {
        sweep.finish();
    }

    private void read() {
        float[] before = sample.estimate;
        sample = sweep.sample();
        likelihood.respond(sample, 0, sample.size);
        noise.learn(sample);
        likelihood.respond(sample, 0, sample.size);
        reading = Reading.of(sample, before, likelihood);
        noise.setSmallest(Math.max(SMALLEST_NOISE, WIDEST_NOISE * reading.highVariance()));
    }

    /** Drops or adds components, and returns whether it added any. Once one has died, none are added again. */
    private boolean resize(double gain, boolean calm, boolean done) {
        double[] strengths = posterior.strengths();
        int rank = calm && !isExact() ? RankRule.grown(strengths, highestRank) : strengths.length;
        if (rank > strengths.length) {
            age = 0;
            openness = FIRST_SLACK;
        } else if (done) {
            rank = RankRule.needed(strengths, posterior::isFullAt);
        } else if (calm && age >= 2 * EMERGING) {
            rank = Math.max(RankRule.alive(strengths), 1);
        } else if (age == EMERGING && !settled && gain < COLLAPSE) {
            rank = Math.min(RankRule.emerged(strengths, cells, rows, cols), highestRank);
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
            if (posterior.isFull()) {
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
