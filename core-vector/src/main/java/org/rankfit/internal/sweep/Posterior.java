package org.rankfit.internal.sweep;

import java.util.Arrays;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.partitions.Both;
import org.rankfit.internal.partitions.Census;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.partitions.Totals;
import org.rankfit.internal.sweep.SweptSide.Form;

/** The beliefs and the priors of both sides in all the partitions, at a width that may grow and shrink. */
final class Posterior {
    /** Whole covariances are kept while a sweep of them takes at most so many multiplications. */
    private static final double FULL_WORK = 2e7;

    /** A table with at most so many rows or columns has short lines, whose lanes are correlated, and may spend more. */
    private static final int NARROW = 64;

    private static final double NARROW_WORK = 1e9;

    /** The columns' first components are drawn evenly up to this size. The rows follow from them. */
    private static final double SEED = 0.2;

    /** Independent lanes bear a level of so many standard deviations. See {@link Gauge}. */
    private static final double DIAGONAL_LEVEL = 0.3;

    private static final double FULL_LEVEL = 100;

    private final Partitions<SweepPartition> partitions;
    private final long cells;
    private final long rows;
    private final long cols;
    private Form form;

    /** Starts from small random components. */
    Posterior(Partitions<SweepPartition> partitions, Both<Census> census, int rank) {
        this.partitions = partitions;
        cells = census.rows().cells();
        rows = census.rows().lines();
        cols = census.cols().lines();
        form = form(rank);
        Form first = form;
        partitions.change(each -> each.begin(census, first, SEED));
    }

    /** Returns whether a table gets whole covariances. Its size alone decides, so the heap never changes a result. */
    static boolean isFull(long cells, long rows, long cols, int width) {
        double work = (double) width * width * (2.0 * cells + (double) width * (rows + cols));
        return work <= (Math.min(rows, cols) <= NARROW ? NARROW_WORK : FULL_WORK);
    }

    boolean isFull() {
        return form.isFull();
    }

    /** Returns whether the beliefs would have whole covariances at some rank. */
    boolean isFullAt(int rank) {
        return form(rank).isFull();
    }

    int rank() {
        return form.rank();
    }

    /** Starts from some {@linkplain SideEstimate#means means}, cut to a rank or filled up to it at random. */
    void start(
            Partitions.Query<SweepPartition, Factor> ofRows,
            Partitions.Query<SweepPartition, Factor> ofCols,
            int rank,
            double slack) {
        form = form(rank);
        Form next = form;
        partitions.change(each -> {
            each.rows().start(ofRows.of(each), next, 0);
            each.cols().start(ofCols.of(each), next, Math.sqrt(slack));
        });
        learnPriors(slack);
    }

    /** Evens out the two sides, and then learns their priors. */
    void balance(double slack) {
        Both<Moments> moments = partitions.sum(
                each -> new Both<>(each.rows().moments(), each.cols().moments()));
        Gauge gauge = Gauge.of(moments.rows(), moments.cols(), isFull() ? FULL_LEVEL : DIAGONAL_LEVEL);
        partitions.change(each -> {
            each.rows().transform(gauge.ofRows());
            each.cols().transform(gauge.ofCols());
        });
        learnPriors(slack);
    }

    /**
     * Returns how much each component moves the measured cells, over what fitting its unknowns to noise would. Near
     * zero it has died, and from about 1 on the data plainly show it.
     */
    double[] strengths() {
        Both<Totals> masses = partitions.sum(each -> each.ofBoth(SweptSide::masses));
        double[] ofRows = energies(masses.rows(), 1);
        double[] ofCols = energies(masses.cols(), 0);
        double[] strengths = new double[rank()];
        for (int c = 0; c < strengths.length; c++) {
            strengths[c] =
                    ofRows[Beliefs.OFFSETS + c] * ofCols[Beliefs.OFFSETS + c] / ofRows[1] / (double) (rows + cols);
        }
        return strengths;
    }

    /** Keeps some components, and adds new ones up to a rank. */
    void resize(int[] kept, int rank, double slack) {
        long rowCount = rows;
        long colCount = cols;
        Both<Totals> levels = partitions.sum(
                each -> new Both<>(each.rows().levels(rowCount), each.cols().levels(colCount)));
        double[] ofRows = levels.rows().values();
        double[] ofCols = levels.cols().values();
        for (int c : kept) {
            ofRows[Beliefs.OFFSETS + c] = 0;
            ofCols[Beliefs.OFFSETS + c] = 0;
        }
        form = form(rank);
        Form next = form;
        partitions.change(each -> {
            each.rows().resize(kept, next, ofRows, ofCols, 0);
            each.cols().resize(kept, next, ofCols, ofRows, Math.sqrt(3 * slack));
        });
        learnPriors(slack);
    }

    /** A cell's doubt under whole covariances needs all its column's cells at hand. */
    private Form form(int rank) {
        return new Form(rank, partitions.isWhole() && isFull(cells, rows, cols, Beliefs.OFFSETS + rank));
    }

    private void learnPriors(double slack) {
        Both<Totals> sums = partitions.sum(each -> each.ofBoth(side -> side.prior.sums(side.beliefs)));
        partitions.change(each -> {
            each.rows().prior =
                    each.rows().prior.learned(sums.rows(), each.rows().beliefs.offset(), slack);
            each.cols().prior =
                    each.cols().prior.learned(sums.cols(), each.cols().beliefs.offset(), slack);
        });
    }

    /** Returns Σ mass·(x − x̄)² for each lane, and for the pinned one Σ mass. */
    private static double[] energies(Totals masses, int one) {
        double[] energies = new double[masses.values().length / 2];
        double mass = masses.get(one) + Double.MIN_NORMAL;
        Arrays.setAll(
                energies,
                lane -> lane == one
                        ? mass
                        : masses.get(energies.length + lane) - masses.get(lane) * masses.get(lane) / mass);
        return energies;
    }
}
