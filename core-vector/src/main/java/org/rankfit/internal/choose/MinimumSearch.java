package org.rankfit.internal.choose;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Descent;
import org.rankfit.internal.recipe.Frame;
import org.rankfit.internal.recipe.Minimum;
import org.rankfit.internal.recipe.Starts;

/** Chooses the rank and the loss of a minimum of the objective, along a path of warm starts. */
final class MinimumSearch {

    /** The rank stops growing after so many steps without a clear gain. */
    private static final int PATIENCE = 2;

    /** The rank grows by one at a time, and by one more for each multiple of this that it has reached. */
    private static final int FINE_RANKS = 6;

    /** Ranks whose degrees of freedom exceed this share of the measurements cannot be told apart. */
    private static final double MOST_FREEDOM = 0.8;

    /** A rank is sharp if its last component alone took the errors down to this share. */
    private static final double SHARP = 0.7;

    /** And if no higher rank took them below this share. */
    private static final double FLAT = 0.95;

    /** The first two components can be offsets, whose gain says nothing of the rank. */
    private static final int LOWEST_SHARP_RANK = 3;

    /** With more measurements than this, a spare component takes long to settle on the noise, and need not. */
    private static final int MANY = 100_000;

    private final Search search;
    private final Holdout holdout;
    private final Frame frame;
    private final LossKind asked;
    private final OptionalInt askedRank;

    /** The lowest errors' size that was seen at each rank. */
    private final Map<Integer, Double> scaleAtRank = new HashMap<>();

    MinimumSearch(Search search, Holdout holdout, Frame frame) {
        this.search = search;
        this.holdout = holdout;
        this.frame = frame;
        asked = search.asked().loss().kind();
        askedRank = search.asked().rank();
    }

    /**
     * Returns the best rank's model. Cheaper losses stand in for a kernel loss: the squared, and with tails Cauchy's.
     */
    Candidate rank() {
        Candidate first = path(asked.hasBandwidth() ? LossKind.SQUARED : asked, 1, Starts::spectral, PATIENCE);
        if (!asked.needsPilot() || search.isCancelled() || (!first.errors().hasTails() && isSharp(first))) {
            return first;
        }
        Candidate robust = path(LossKind.CAUCHY, 1, Starts::spectral, PATIENCE);
        if (robust.rank() == first.rank()) {
            return robust.beats(first) ? robust : first;
        }
        return robust.rank() < first.rank() ? robust.unlessClearlyBeatenBy(first) : first.unlessClearlyBeatenBy(robust);
    }

    /** Goes on from a rank that is known to be needed. */
    Candidate rankFrom(LossKind loss, int rank, Function<Descent, double[]> start) {
        return path(loss, rank, start, 1);
    }

    /** Returns whether the matrix plainly has this rank and no more, so that a robust loss would find no other. */
    private boolean isSharp(Candidate best) {
        double scale = best.errors().scale();
        boolean nothingAbove = scaleAtRank.entrySet().stream()
                .allMatch(seen -> seen.getKey() <= best.rank() || seen.getValue() > FLAT * scale);
        return scale < Errors.NEGLIGIBLE
                || (best.rank() >= LOWEST_SHARP_RANK
                        && nothingAbove
                        && scale < SHARP * scaleAtRank.getOrDefault(best.rank() - 1, 0.0));
    }

    /** Returns the model under its last loss. Left open, that is the adaptive one unless another is clearly better. */
    Candidate loss(Candidate pilot) {
        if (asked != LossKind.AUTO && asked != LossKind.ADAPTIVE) {
            return pilot;
        }
        Candidate adaptive = fit(
                pilot.rank(),
                LossKind.ADAPTIVE,
                Starts.resized(pilot.fitted().shape(), pilot.fitted().point()));
        return search.choosesLoss() ? adaptive.unlessClearlyBeatenBy(pilot) : adaptive;
    }

    private Candidate path(LossKind loss, int firstRank, Function<Descent, double[]> start, int patience) {
        Candidate last = fit(askedRank.orElse(firstRank), loss, start);
        Candidate best = last;
        int below = last.rank() - 1;
        int misses = 0;
        while (misses < patience && mayGrow(last, best)) {
            Candidate next = after(last, nextRank(last.rank()));
            misses++;
            if (next.clearlyBeats(best)) {
                below = last.rank();
                best = next;
                misses = 0;
            }
            last = next;
        }
        return pruned(best, best.rank() > firstRank ? Math.min(below, best.rank() - 2) : best.rank());
    }

    private boolean mayGrow(Candidate last, Candidate best) {
        Shape next = holdout.training().shape(nextRank(last.rank()));
        return askedRank.isEmpty()
                && !search.isCancelled()
                && best.errors().scale() > Errors.NEGLIGIBLE
                && next.rank() <= Math.min(next.rows(), next.cols())
                && next.degreesOfFreedom() <= MOST_FREEDOM * holdout.training().size();
    }

    private static int nextRank(int rank) {
        return rank + 1 + rank / FINE_RANKS;
    }

    /**
     * A step of several may have passed the true rank, and a lower rank may have been caught where this one was not.
     */
    private Candidate pruned(Candidate grown, int floor) {
        Candidate best = grown;
        while (askedRank.isEmpty() && best.rank() > Math.max(floor, 1) && !search.isCancelled()) {
            Candidate lower = after(best, best.rank() - 1);
            if (grown.clearlyBeats(lower)) {
                break;
            }
            best = lower;
        }
        return best;
    }

    private Candidate after(Candidate earlier, int rank) {
        Minimum fitted = earlier.fitted();
        return fit(rank, fitted.loss().kind(), Starts.resized(fitted.shape(), fitted.point()));
    }

    private Candidate fit(int rank, LossKind loss, Function<Descent, double[]> start) {
        String model = (frame.isPlain() ? "plain, " : "offsets, ") + loss.label() + " loss";
        Context context = search.trying(model + ", rank " + rank, loss);
        if (holdout.training().size() > MANY) {
            context.budget().acceptRoughFit();
        }
        Minimum fitted = Minimum.fit(context, holdout.training(), frame, rank, start);
        Errors errors = holdout.errors(fitted);
        scaleAtRank.merge(rank, errors.scale(), Math::min);
        return search.record(model, new Candidate(fitted, errors));
    }
}
