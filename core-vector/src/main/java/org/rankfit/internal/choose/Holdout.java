package org.rankfit.internal.choose;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.Minimum;

/**
 * The measurements that a search fits, and the ones that judge it.
 *
 * @param held nothing if there are too few to spare; left-out residuals then stand in
 */
record Holdout(Evidence training, @Nullable Evidence held) {

    /** With fewer measurements than this, the few that could be spared would judge no better than chance. */
    private static final int FEWEST = 50;

    /** A tenth is held out, but a fifth while that is under this many. */
    private static final int ENOUGH = 400;

    /** More than this would sharpen no choice. */
    private static final int MOST = 50_000;

    /** Outliers can hide any gain in a mean, but chance does not take the median error down to this share. */
    private static final double SIGHTED = 0.4;

    static Holdout of(Evidence all, SplittableRandom random) {
        int size = all.size();
        // In a single row, a cell that is held out leaves nothing to predict it by.
        if (size < FEWEST || Math.min(all.operator().rows(), all.operator().cols()) == 1) {
            return new Holdout(all, null);
        }
        BitSet chosen = new BitSet(size);
        random.ints(0, size)
                .distinct()
                .limit(Math.min(Math.max(size / 10, Math.min(size / 5, ENOUGH)), MOST))
                .forEach(chosen::set);
        Evidence held = all.select(chosen.stream().toArray());
        chosen.flip(0, size);
        return new Holdout(all.select(chosen.stream().toArray()), held);
    }

    /** Returns the errors of a model of the training part. */
    Errors errors(Minimum fitted) {
        double[] errors =
                held == null ? Sizes.sample(training.size(), fitted.noise().leftOut()) : fitted.errors(held);
        return Errors.of(errors, fitted.loss().kind());
    }

    /** Returns a model's widths with its held-out errors, or nothing if no cells are held out. */
    Optional<Uncertainty> uncertainty(Minimum fitted) {
        if (held == null || held.operator().cells().isEmpty()) {
            return Optional.empty();
        }
        double[] errors = fitted.errors(held);
        // The last fit sees more measurements. A doubt is near p/(m − p), which falls as 1/m² once it matters.
        double share = (double) training.size() / (training.size() + held.size());
        return Optional.of(fitted.noise().calibrated(held, i -> errors[i]).withDoubtsTimes(share * share));
    }

    /** Returns whether the held-out values lie as close to one constant as to a candidate's predictions. */
    boolean isBlind(Candidate candidate) {
        if (held == null || candidate.errors().scale() < Errors.NEGLIGIBLE) {
            return false;
        }
        LossKind loss = candidate.fitted().loss().kind();
        double[] sample = Sizes.sample(training.size(), i -> training.values()[i]);
        double constant =
                loss.isLikelihood() ? (Arrays.stream(sample).sum() + 0.5) / (sample.length + 1) : Sizes.median(sample);
        Evidence judges = held;
        double[] errors = Sizes.sample(
                judges.size(), i -> Math.sqrt(judges.weight(i)) * loss.error(judges.values()[i], constant));
        return !candidate.errors().clearlyBeat(Errors.of(errors, loss))
                && Sizes.mad(candidate.errors().values()) >= SIGHTED * Sizes.mad(errors);
    }
}
