package org.rankfit.internal.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.StartSpec;
import org.rankfit.internal.model.Tuned;

/** Lists each setting of a sweep as it was asked for and as it was used. */
final class SweepDecisions {
    private SweepDecisions() {}

    static List<Decision> of(
            Settings asked,
            ModelSpec spec,
            int usedRank,
            boolean hasNeighbours,
            Criterion used,
            int candidates,
            boolean warm) {
        List<Decision> decisions = new ArrayList<>();
        String rank = Integer.toString(usedRank);
        decisions.add(
                asked.rank().isPresent()
                        ? Decision.given("rank", rank)
                        : Decision.chosen("rank", rank, "the components that the priors left alive"));
        decisions.add(Decision.chosen(
                "model",
                spec.describe(),
                candidates > 1
                        ? "the best of " + candidates + " on left-out values"
                        : "the only one that the values suggest"));
        if (hasNeighbours) {
            decisions.add(Decision.chosen("neighbours", "used", "similar rows lower the left-out errors"));
        }
        if (DoubleStream.concat(Arrays.stream(used.rowNoise()), Arrays.stream(used.colNoise()))
                .anyMatch(scale -> scale != 1)) {
            decisions.add(Decision.chosen("noise", "by row and column", "noisy rows and columns count for less"));
        }
        Tuned loss = used.loss();
        decisions.add(
                asked.loss().kind() == LossKind.AUTO
                        ? Decision.chosen("loss", loss.kind().label(), whyLoss(loss.kind()))
                        : Decision.given("loss", loss.kind().label()));
        if (loss.kind().hasBandwidth()) {
            decisions.add(
                    asked.loss().bandwidth().isPresent()
                            ? Decision.given(
                                    "bandwidth",
                                    Figures.of(asked.loss().bandwidth().getAsDouble()))
                            : Decision.chosen(
                                    "bandwidth",
                                    Figures.of(loss.bandwidth()),
                                    "from the estimates' own error and the number of cells"));
        }
        decisions.add(Decision.chosen("ridge", "learned", "each factor's prior is estimated from the data"));
        decisions.add(start(asked, warm));
        if (asked.restarts() > 0) {
            decisions.add(Decision.given("restarts", Integer.toString(asked.restarts())));
        }
        asked.tolerance().ifPresent(tolerance -> decisions.add(Decision.given("tolerance", Figures.of(tolerance))));
        decisions.add(Decision.chosen("solver", "sweep", "it averages over the factors that the data allow"));
        return decisions;
    }

    private static Decision start(Settings asked, boolean warm) {
        StartSpec start = asked.start().orElse(null);
        if (warm || start instanceof StartSpec.Given || start instanceof StartSpec.Random) {
            return Decision.given("start", asked.start().orElseThrow().label());
        }
        return new Decision(
                "start",
                start == null ? "auto" : start.label(),
                "random",
                start instanceof StartSpec.Warm
                        ? "the earlier model's columns are of other kinds"
                        : "the first sweeps find the leading singular vectors");
    }

    private static String whyLoss(LossKind loss) {
        return switch (loss) {
            case LOGISTIC -> "the values are outcomes";
            case POISSON -> "the values are counts; they may vary more than Poisson's law allows";
            case SQUARED -> "the values are few, or many lie at one limit, so they have no density";
            default -> "it learns the noise's shape";
        };
    }
}
