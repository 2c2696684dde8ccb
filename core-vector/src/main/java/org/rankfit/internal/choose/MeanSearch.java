package org.rankfit.internal.choose;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.rankfit.internal.bayes.NoiseShape;
import org.rankfit.internal.bayes.Posterior;
import org.rankfit.internal.family.Averaging;
import org.rankfit.internal.family.Fitted;
import org.rankfit.internal.family.PosteriorMean;
import org.rankfit.internal.family.Scaling;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Evidence;

/** Chooses the scaling, the noise's shape, the sweeps and the rank of a posterior's mean, one after another. */
final class MeanSearch {

    /** The components that are swept. The priors silence spare ones, so only time speaks against more. */
    private static final int GENEROUS_WIDTH = 18;

    /** Kinds of noise and scalings are compared with fewer components, and for fewer sweeps. */
    private static final int QUICK_WIDTH = 6;

    private static final int QUICK_SWEEPS = 12;
    private static final int MAX_SWEEPS = 80;
    private static final int MAX_ADAPTIVE_SWEEPS = 12;

    /** The held-out errors are read after every so many sweeps, until so many readings in a row gain nothing. */
    private static final int SWEEPS_PER_READING = 4;

    private static final int PATIENCE = 2;

    /** A mean of log odds is surer than the mean of their probabilities, by a factor that is chosen from these. */
    private static final double[] CONFIDENCES = {1, 0.9, 0.8, 0.7, 0.6};

    private final Search search;
    private final Holdout holdout;
    private final LossKind asked;

    /** A posterior, with the best reading of it. */
    private record Run(Averaging averaging, int swept, Plan.OfMean plan, Candidate best) {}

    MeanSearch(Search search, Holdout holdout) {
        this.search = search;
        this.holdout = holdout;
        asked = search.asked().loss().kind();
    }

    /** Returns whether the settings leave room for a posterior's mean, which has no ridge, solver or start. */
    static boolean serves(Settings settings) {
        LossSpec loss = settings.loss();
        return settings.ridge().isEmpty()
                && settings.penalty().equals(GramPenalty.NONE)
                && !settings.steersSolver()
                && loss.bandwidth().isEmpty()
                && !loss.logisticLink()
                && !shapes(loss.kind()).isEmpty();
    }

    /** Returns how many components a posterior of these measurements would sweep, or 0 if the heap has no room. */
    static int width(Settings settings, Evidence evidence) {
        int highest = Math.min(evidence.operator().rows(), evidence.operator().cols());
        int lowest = settings.rank().orElse(1);
        return IntStream.iterate(
                        settings.rank().orElse(Math.min(GENEROUS_WIDTH, highest - 1)),
                        width -> width >= lowest,
                        width -> width - 1)
                .filter(width -> Posterior.bytes(evidence.shape(width), evidence.size())
                        < Runtime.getRuntime().maxMemory() / 2.0)
                .findFirst()
                .orElse(0);
    }

    Candidate best(int width) {
        Run sketch = sketch(Math.min(width, QUICK_WIDTH));
        Scaling scaling = sketch.plan.scaling();
        Run best = run(scaling, sketch.plan.noise(), width, MAX_SWEEPS);
        if (best.plan.noise() == NoiseShape.HEAVY_TAILS && !search.isCancelled()) {
            Run lighter = run(scaling, NoiseShape.LIGHT_TAILS, width, MAX_SWEEPS);
            best = lighter.best.beats(best.best) ? lighter : best;
        }
        if (asked == LossKind.AUTO || asked == LossKind.ADAPTIVE) {
            Run adaptive = adapted(best);
            best = asked == LossKind.AUTO && best.best.errors().beatBy(0, adaptive.best.errors()) ? best : adaptive;
        }
        return search.asked().rank().isPresent() ? best.best : lowestRank(best);
    }

    /** Returns the shapes that a loss allows, the most robust first. */
    private static List<NoiseShape> shapes(LossKind loss) {
        return switch (loss) {
            case AUTO, ADAPTIVE -> List.of(NoiseShape.HEAVY_TAILS, NoiseShape.GAUSSIAN);
            case CAUCHY -> List.of(NoiseShape.HEAVY_TAILS);
            case SQUARED, LOGISTIC -> List.of(NoiseShape.GAUSSIAN);
            case HUBER -> List.of(NoiseShape.HUBER);
            case L1 -> List.of(NoiseShape.L1);
            default -> List.of();
        };
    }

    /**
     * Settles the noise's kind and then the scaling. Held-out cells may miss the outliers, so ties and tails are
     * robust.
     */
    private Run sketch(int width) {
        Run best = shapes(asked).stream()
                .map(noise -> run(Scaling.OFFSETS, noise, width, QUICK_SWEEPS))
                .reduce((robust, other) ->
                        !other.best.errors().hasTails() && other.best.clearlyBeats(robust.best) ? other : robust)
                .orElseThrow();
        for (Scaling scaling : Scaling.suiting(holdout.training())) {
            if (scaling != Scaling.OFFSETS && !asked.isBinary() && !search.isCancelled()) {
                Run scaled = run(scaling, best.plan.noise(), width, QUICK_SWEEPS);
                best = scaled.best.errors().beatBy(0, best.best.errors()) ? scaled : best;
            }
        }
        return best;
    }

    private Run run(Scaling scaling, NoiseShape noise, int width, int maxSweeps) {
        LossKind loss = asked.isBinary() ? asked : noise.loss();
        IntFunction<Plan.OfMean> plan = sweeps -> new Plan.OfMean(loss, scaling, noise, width, sweeps, 0, width, 1);
        Context context = search.trying(describe(plan.apply(0)), loss);
        return sweep(new Averaging(context, holdout.training(), scaling, noise, width), maxSweeps, plan);
    }

    /** Goes on from where a run ended, which may be past its best reading. */
    private Run adapted(Run run) {
        Plan.OfMean before = run.plan;
        run.averaging.adapt();
        return sweep(
                run.averaging,
                MAX_ADAPTIVE_SWEEPS,
                sweeps -> new Plan.OfMean(
                        LossKind.ADAPTIVE,
                        before.scaling(),
                        before.noise(),
                        before.width(),
                        run.swept,
                        sweeps,
                        before.rank(),
                        1));
    }

    private Run sweep(Averaging averaging, int maxSweeps, IntFunction<Plan.OfMean> planOfSweeps) {
        int swept = SWEEPS_PER_READING;
        boolean going = averaging.sweep(SWEEPS_PER_READING);
        Candidate best = read(averaging, planOfSweeps.apply(swept));
        for (int misses = 0; going && misses < PATIENCE && swept < maxSweeps; ) {
            going = averaging.sweep(SWEEPS_PER_READING);
            swept += SWEEPS_PER_READING;
            Candidate next = read(averaging, planOfSweeps.apply(swept));
            misses = next.errors().beatBy(0, best.errors()) ? 0 : misses + 1;
            best = next.beats(best) ? next : best;
        }
        Plan.OfMean plan = (Plan.OfMean) best.plan();
        return new Run(averaging, swept, plan, search.record(describe(plan), best));
    }

    private Candidate read(Averaging averaging, Plan.OfMean plan) {
        return Arrays.stream(CONFIDENCES, 0, asked.isBinary() ? CONFIDENCES.length : 1)
                .mapToObj(confidence ->
                        judge(averaging.mean(plan.width(), confidence), plan.keeping(plan.width(), confidence)))
                .reduce((a, b) -> b.beats(a) ? b : a)
                .orElseThrow();
    }

    /** Drops trailing components for as long as that costs nothing to speak of. */
    private Candidate lowestRank(Run run) {
        Candidate best = run.best;
        while (best.rank() > 1) {
            int rank = best.rank() - 1;
            Fitted cut = ((PosteriorMean) run.best.fitted()).leading(rank);
            Candidate lower =
                    search.record(describe(run.plan), judge(cut, run.plan.keeping(rank, run.plan.confidence())));
            if (run.best.errors().beatBy(0, lower.errors())) {
                break;
            }
            best = lower;
        }
        return best;
    }

    private Candidate judge(Fitted fitted, Plan plan) {
        return new Candidate(fitted, holdout.errors(fitted), plan);
    }

    private static String describe(Plan.OfMean plan) {
        String noise = plan.loss() == LossKind.ADAPTIVE || plan.loss().isBinary()
                ? plan.loss().label() + " loss"
                : plan.noise().description();
        return plan.scaling().label() + ", averaged, " + noise;
    }
}
