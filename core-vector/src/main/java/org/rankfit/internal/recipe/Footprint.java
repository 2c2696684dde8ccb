package org.rankfit.internal.recipe;

import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Heap;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.operator.Cells;

/** The heap that a fit takes at its peak, with its problem and the arrays that the problem was copied from. */
public final class Footprint {

    /** Bytes for each measurement: 20 in the problem, 16 in the caller's arrays, and 8 for the outliers among them. */
    private static final int HELD = 44;

    /** The weights as given, as the fit scales them, their roots, and what each leaves in doubt. */
    private static final int WEIGHTS = 32;

    /** A search keeps a copy of the measurements that it trains on, and the arrays of up to three more models. */
    private static final int SEARCH = 92;

    /** The adaptive loss's bins take this for each measurement, until there are as many as it ever uses. */
    private static final int BINS = 8;

    private static final double MOST_BINNED = 1e7;

    /** Bytes that the JVM and the library hold whatever the problem. */
    private static final double FIXED = 3e6;

    /** Arrays as long as the factors, most of them the memory of L-BFGS. */
    private static final int ARRAYS_PER_UNKNOWN = 30;

    /** The size that a refusal names allows for a search up to this rank. */
    private static final int LIKELY_RANK = 12;

    /** And for more outliers, and a collector that cannot use every byte. */
    private static final double HEADROOM = 1.25;

    private Footprint() {}

    /**
     * Throws {@link IllegalArgumentException} if the heap is too small. The size that it names also covers what the fit
     * may turn out to need: weights for uneven noise, and higher ranks.
     */
    public static void require(Settings settings, int measurements, Shape shape, boolean ofCells, boolean weighted) {
        LossKind loss = settings.loss().kind();
        boolean searches = settings.rank().isEmpty() || loss == LossKind.AUTO;
        boolean adapts = loss == LossKind.AUTO || loss == LossKind.ADAPTIVE;
        boolean mayWeigh = weighted || adapts;
        double besides = FIXED + (adapts ? BINS * Math.min(measurements, MOST_BINNED) : 0);
        double each = HELD + working(loss) + (searches ? SEARCH : 0);
        double least = (each + (weighted ? WEIGHTS : 0)) * measurements + factors(shape, ofCells);
        int highest = settings.rank().isPresent()
                ? shape.rank()
                : Math.max(shape.rank(), Math.min(LIKELY_RANK, measurements / shape.stackedRows()));
        double most = (each + (mayWeigh ? WEIGHTS : 0)) * measurements + factors(shape.withRank(highest), ofCells);
        String rank = settings.rank().isPresent() || shape.rank() > 1 ? " at rank " + shape.rank() : "";
        Heap.require(
                least + besides,
                HEADROOM * (most + besides),
                "fitting " + Figures.count(measurements, "measurement") + rank);
    }

    /** Returns the bytes for each measurement: its scaled value, residual, slope and curvature, and the loss's own. */
    private static int working(LossKind loss) {
        return switch (loss) {
            case SQUARED -> 24;
            case LOGISTIC, PROBIT, POISSON, EXPONENTIAL, CUSTOM -> 56;
            case KERNEL -> 80;
            case COMBINED -> 112;
            default -> 32;
        };
    }

    /** Each row and column of cells also has two padded copies of its factor row, and a block of the preconditioner. */
    private static double factors(Shape shape, boolean ofCells) {
        double width = ofCells ? Cells.paddedWidth(shape.rank()) : 0;
        return 8.0 * shape.stackedRows() * (ARRAYS_PER_UNKNOWN * (double) shape.rank() + width * (width + 2));
    }
}
