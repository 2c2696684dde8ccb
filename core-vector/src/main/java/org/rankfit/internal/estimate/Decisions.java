package org.rankfit.internal.estimate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.SolverKind;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.recipe.MatrixSpace;

/** Lists each setting as it was asked for and as it was used. */
final class Decisions {

    private Decisions() {}

    /** The backend's decision comes last. */
    static List<Decision> of(Settings asked, Criterion used, Decision backend) {
        Tuned loss = used.loss();
        List<Decision> decisions = new ArrayList<>();
        decisions.add(Decision.given("rank", Integer.toString(used.ridge().length)));
        decisions.add(
                asked.loss().kind() == LossKind.AUTO
                        ? Decision.chosen("loss", loss.kind().label(), "it learns the noise's shape")
                        : Decision.given("loss", loss.kind().label()));
        if (loss.kind().hasBandwidth()) {
            decisions.add(number(
                    "bandwidth",
                    asked.loss().bandwidth(),
                    Figures.of(loss.bandwidth()),
                    "from the fit's estimate of its own error"));
        }
        if (loss.kind() == LossKind.COMBINED) {
            decisions.add(
                    number("mix", asked.loss().mix(), Figures.of(loss.mix()), "the best on held-out measurements"));
        }
        String ridges = Arrays.stream(used.ridge()).mapToObj(Figures::of).collect(Collectors.joining(", "));
        decisions.add(number("ridge", asked.ridge(), ridges, "the noise's level over each component's strength"));
        decisions.add(asked.start()
                .map(start -> Decision.given("start", start.label()))
                .orElse(Decision.chosen("start", "spectral", "the leading singular vectors, without gross outliers")));
        if (asked.restarts() > 0) {
            decisions.add(Decision.given("restarts", Integer.toString(asked.restarts())));
        }
        decisions.add(
                asked.solver() == SolverKind.AUTO
                        ? Decision.chosen("solver", SolverKind.LBFGS.label(), "the fastest for most problems")
                        : Decision.given("solver", asked.solver().label()));
        if (asked.solver().isMatrixSpace()) {
            asked.radius().ifPresent(radius -> decisions.add(Decision.given("radius", Figures.of(radius))));
            decisions.replaceAll(decision -> MatrixSpace.explain(asked, used, decision));
        }
        decisions.add(backend);
        return List.copyOf(decisions);
    }

    private static Decision number(String name, OptionalDouble asked, String used, String reason) {
        return asked.isPresent()
                ? Decision.given(name, Figures.of(asked.getAsDouble()))
                : Decision.chosen(name, used, reason);
    }
}
