package org.rankfit.internal.recipe;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Tuned;

/**
 * Chooses the combined loss's λ on held-out measurements. Minimising the loss over λ, as Song and Ma suggest, gives 0
 * or 1 according to the units.
 */
public final class MixSearch {

    /** The candidates for λs²/(1 − λ), which is the squares' weight in noise scales and so has no unit. */
    private static final double[] ODDS = {0, 1e-3, 1e-2, 0.1, 1, 10, Double.POSITIVE_INFINITY};

    private static final int HELD_ONE_IN = 5;

    private MixSearch() {}

    /** Returns 0, the kernel loss alone, unless another λ predicts better, or if there is nothing to hold out. */
    public static double choose(Context context, Evidence evidence, int rank) {
        Map<Boolean, List<Integer>> parts = IntStream.range(0, evidence.size())
                .boxed()
                .collect(Collectors.partitioningBy(position -> context.random().nextInt(HELD_ONE_IN) == 0));
        if (parts.values().stream().anyMatch(List::isEmpty)) {
            return 0;
        }
        Descent training = new Descent(context, evidence.select(positions(parts, false)), rank);
        Descent held = new Descent(context, evidence.select(positions(parts, true)), rank);
        Recipe recipe = new Recipe(training);
        recipe.run(Starts.spectral(training));
        Tuned kernel = training.loss();
        double scale = kernel.scale() * context.units().residual();
        double best = 0;
        double lowest = Double.POSITIVE_INFINITY;
        for (double odds : ODDS) {
            double mix = odds == 0 ? 0 : 1 / (1 + scale * scale / odds);
            training.solve(kernel.withMix(mix), recipe.ridge(1), Descent.Effort.STAGE);
            held.objective().moveTo(training.objective().point());
            // The held-out measurements are as dirty as the rest, so the judge is a robust loss.
            held.aim(Tuned.of(LossKind.CAUCHY, kernel.scale()), temperature -> component -> 0);
            if (held.objective().value() < lowest) {
                lowest = held.objective().value();
                best = mix;
            }
        }
        return best;
    }

    private static int[] positions(Map<Boolean, List<Integer>> parts, boolean held) {
        return parts.getOrDefault(held, List.of()).stream()
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
