package org.rankfit.internal.choose;

import java.util.Optional;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Evidence;

/**
 * Scattered rows and columns of a large table, with all their cells. Single cells would leave the rows too thin to
 * judge.
 */
final class Submatrix {

    /** A search takes about this many cells, or this share of them all if that is more. */
    private static final double CELLS = 150_000;

    private static final double SHARE = 0.05;

    /** Rows and columns keep about this many cells at least, which shows a rank up to about 15. */
    private static final double CELLS_PER_LINE = 64;

    /** A submatrix of more than this share saves less than it costs. */
    private static final double WORTHWHILE = 0.5;

    private Submatrix() {}

    static Optional<Evidence> of(Evidence all, Context context) {
        if (all.operator().cells().isEmpty()) {
            return Optional.empty();
        }
        Cells cells = all.cells();
        double size = all.size();
        double share = Math.max(CELLS / size, SHARE);
        // Dropping columns thins the rows, and the reverse. The longer lines give way first.
        double colShare = Math.min(
                Math.max(
                        Math.max(Math.sqrt(share * cells.rows() / cells.cols()), share),
                        CELLS_PER_LINE * cells.rows() / size),
                1);
        double rowShare = Math.min(Math.max(share / colShare, CELLS_PER_LINE * cells.cols() / size), 1);
        if (rowShare * colShare > WORTHWHILE) {
            return Optional.empty();
        }
        Cells part = cells.share(rowShare, all.semidefinite() ? rowShare : colShare);
        // Where a few lines hold most cells, a draw may miss them.
        return part.measurements() < CELLS / 4
                ? Optional.empty()
                : Optional.of(all.gathered(part.open(context.machine()), part::userIndex));
    }
}
