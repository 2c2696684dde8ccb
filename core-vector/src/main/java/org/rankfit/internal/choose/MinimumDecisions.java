package org.rankfit.internal.choose;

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

/** Lists each setting of a descent as it was asked for and as it was used. */
final class MinimumDecisions {

    private MinimumDecisions() {}

    static List<Decision> of(Settings asked, Chosen chosen, Criterion used) {
        Tuned loss = used.loss();
        List<Decision> decisions = new ArrayList<>();
        String rank = Integer.toString(used.ridge().length);
        decisions.add(
                asked.rank().isPresent()
                        ? Decision.given("rank", rank)
                        : Decision.chosen("rank", rank, whyRank(chosen)));
        if (asked.plain()) {
            decisions.add(Decision.given("model", "plain"));
        } else {
            boolean plain = chosen.fitted().frame().isPlain();
            decisions.add(Decision.chosen("model", plain ? "plain" : "offsets", whyModel(chosen, plain)));
        }
        if (used.rowNoise().length > 0 && !loss.kind().isBinary()) {
            decisions.add(Decision.chosen("noise", "by row and column", "noisy rows and columns count for less"));
        }
        decisions.add(
                asked.loss().kind() == LossKind.AUTO
                        ? Decision.chosen("loss", loss.kind().label(), whyLoss(loss.kind(), chosen))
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
        addSolving(asked, used, chosen.fitted().context().settings().solver(), decisions);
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

    private static String whyModel(Chosen chosen, boolean plain) {
        if (chosen.basis() == Chosen.Basis.EXACT_FIT) {
            return "it fits the measurements exactly";
        }
        return plain ? "the only one for this problem and these settings" : "learned by a sweep, and then held";
    }

    private static String whyLoss(LossKind loss, Chosen chosen) {
        return switch (loss) {
            case ADAPTIVE -> "it learns the noise's shape";
            case LOGISTIC -> "the values are binary";
            default ->
                chosen.trials().stream().anyMatch(trial -> trial.model().contains("adaptive"))
                        ? "better than the adaptive loss on held-out measurements"
                        : "the measurements have next to no noise";
        };
    }

    private static Decision number(String name, OptionalDouble asked, String used, String reason) {
        return asked.isPresent()
                ? Decision.given(name, Figures.of(asked.getAsDouble()))
                : Decision.chosen(name, used, reason);
    }
}
