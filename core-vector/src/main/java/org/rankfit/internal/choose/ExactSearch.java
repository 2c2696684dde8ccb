package org.rankfit.internal.choose;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.Frame;
import org.rankfit.internal.recipe.Minimum;
import org.rankfit.internal.recipe.Starts;

/**
 * Looks for a plain model that fits every measurement, with some to spare. A small problem needs this, since what a
 * search holds out may be just what determines it.
 */
final class ExactSearch {

    /** Larger problems can spare what is held out. */
    private static final int MOST_MEASUREMENTS = 600;

    /** A row whose leverage in the factor is above this has a component to itself. */
    private static final double LONE = 0.999;

    private final Search search;
    private final Evidence evidence;

    ExactSearch(Search search, Evidence evidence) {
        this.search = search;
        this.evidence = evidence;
    }

    static boolean serves(int measurements, Settings asked) {
        return measurements <= MOST_MEASUREMENTS
                && asked.loss().link() == Link.IDENTITY
                && asked.ridge().orElse(0) == 0;
    }

    /** Returns the exact fit of the lowest rank, if there is one and none of its components rests on a single cell. */
    Optional<Minimum> find() {
        Settings asked = search.asked();
        if (!serves(evidence.size(), asked)) {
            return Optional.empty();
        }
        int highest = asked.rank()
                .orElse(Math.min(evidence.operator().rows(), evidence.operator().cols()));
        for (int rank = asked.rank().orElse(1);
                rank <= highest && hasSpare(evidence, rank) && !search.isCancelled();
                rank++) {
            Minimum fitted = fit(evidence, rank);
            if (isExact(fitted)) {
                return restsOnOneCell(fitted) ? Optional.empty() : Optional.of(fitted);
            }
        }
        return Optional.empty();
    }

    private static boolean hasSpare(Evidence some, int rank) {
        return some.size() > some.shape(rank).degreesOfFreedom();
    }

    private Minimum fit(Evidence some, int rank) {
        Context context = search.trying("an exact fit, rank " + rank, LossKind.SQUARED);
        Settings unbiased = context.settings().forCandidate(LossKind.SQUARED, OptionalDouble.of(0));
        return Minimum.fit(
                context.with(unbiased),
                some,
                Frame.plain(some.operator().rows(), some.operator().cols()),
                rank,
                Starts::spectral);
    }

    private static boolean isExact(Minimum fitted) {
        return Sizes.max(fitted.descent().objective().residuals()) < Errors.NEGLIGIBLE;
    }

    /** Such a component is there for an outlier: without that cell, a lower rank is exact. */
    private boolean restsOnOneCell(Minimum fitted) {
        int rank = fitted.shape().rank();
        if (rank == 1 || evidence.operator().cells().isEmpty()) {
            return false;
        }
        Cells cells = evidence.cells();
        Svd svd = Svd.ofProduct(
                fitted.left(), fitted.right(), fitted.context().machine().kernels());
        return IntStream.range(0, evidence.size())
                .filter(cell -> isLone(svd.left(), cells.row(cell)) || isLone(svd.right(), cells.col(cell)))
                .mapToObj(cell -> evidence.select(IntStream.range(0, evidence.size())
                        .filter(other -> other != cell)
                        .toArray()))
                .anyMatch(rest -> isExact(fit(rest, rank - 1)));
    }

    private static boolean isLone(Factor orthonormal, int row) {
        return Arrays.stream(orthonormal.row(row)).map(entry -> entry * entry).sum() > LONE;
    }
}
