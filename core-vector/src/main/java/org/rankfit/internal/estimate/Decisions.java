package org.rankfit.internal.estimate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.rankfit.internal.choose.Chosen;
import org.rankfit.internal.family.Scaling;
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
    static List<Decision> of(Settings asked, Chosen chosen, Criterion used, Decision backend) {
        Tuned loss = used.loss();
        List<Decision> decisions = new ArrayList<>();
        String rank = Integer.toString(used.ridge().length);
        decisions.add(
                asked.rank().isPresent()
                        ? Decision.given("rank", rank)
                        : Decision.chosen("rank", rank, whyRank(chosen)));
        Scaling scaling = chosen.fitted().frame().scaling();
        decisions.add(
                asked.plain()
                        ? Decision.given("model", scaling.label())
                        : Decision.chosen("model", scaling.label(), whyModel(chosen, scaling)));
        if (used.rowNoise().length > 0 && !loss.kind().isBinary()) {
            decisions.add(Decision.chosen("noise", "by row and column", "noisy rows and columns count for less"));
        }
        decisions.add(
                asked.loss().kind() == LossKind.AUTO
                        ? Decision.chosen("loss", loss.kind().label(), whyLoss(loss.kind()))
                        : Decision.given("loss", loss.kind().label()));
        if (loss.kind().hasBandwidth()) {
            decisions.add(number(
                    "bandwidth",
                    asked.loss().bandwidth(),
                    Figures.of(loss.bandwidth()),
                    used.averaged() ? "from the number of measurements" : "from the fit's estimate of its own error"));
        }
        if (loss.kind() == LossKind.COMBINED) {
            decisions.add(
                    number("mix", asked.loss().mix(), Figures.of(loss.mix()), "the best on held-out measurements"));
        }
        if (used.averaged()) {
            decisions.add(Decision.chosen("ridge", "learned", "each factor's prior is estimated from the data"));
            decisions.add(Decision.chosen("solver", "variational", "it averages over the factors that the data allow"));
        } else {
            addSolving(asked, used, chosen.fitted().context().settings().solver(), decisions);
        }
        decisions.add(backend);
        return List.copyOf(decisions);
    }

    private static void addSolving(Settings asked, Criterion used, SolverKind solver, List<Decision> decisions) {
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
                        ? chosenSolver(solver)
                        : Decision.given("solver", asked.solver().label()));
        if (asked.solver().isMatrixSpace()) {
            asked.radius().ifPresent(radius -> decisions.add(Decision.given("radius", Figures.of(radius))));
            decisions.replaceAll(decision -> MatrixSpace.explain(asked, used, decision));
        }
    }

    private static Decision chosenSolver(SolverKind last) {
        return last == SolverKind.AUTO
                ? Decision.chosen("solver", SolverKind.LBFGS.label(), "the fastest for most problems")
                : Decision.chosen("solver", last.label(), "lbfgs stalled or ended at a worse fit");
    }

    private static String whyRank(Chosen chosen) {
        return switch (chosen.basis()) {
            case GIVEN -> "that of the start";
            case EXACT_FIT -> "the lowest that fits every measurement";
            case HELD_OUT ->
                "the lowest that ties with the best on " + Figures.count(chosen.heldOut(), "held-out measurement");
            case LEFT_OUT -> "the lowest that ties with the best, by approximate leave-one-out";
        };
    }

    private static String whyModel(Chosen chosen, Scaling scaling) {
        if (scaling != Scaling.PLAIN) {
            return "better than a plain model on held-out measurements";
        }
        return chosen.basis() == Chosen.Basis.HELD_OUT ? "nothing richer did better" : "the simplest";
    }

    private static String whyLoss(LossKind loss) {
        return switch (loss) {
            case ADAPTIVE -> "it learns the noise's shape, and no other did better";
            case LOGISTIC -> "the values are binary";
            default -> "better than the adaptive loss on held-out measurements";
        };
    }

    private static Decision number(String name, OptionalDouble asked, String used, String reason) {
        return asked.isPresent()
                ? Decision.given(name, Figures.of(asked.getAsDouble()))
                : Decision.chosen(name, used, reason);
    }
}
