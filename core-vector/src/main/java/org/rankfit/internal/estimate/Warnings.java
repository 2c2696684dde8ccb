package org.rankfit.internal.estimate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.recipe.Units;
import org.rankfit.internal.solver.Outcome;

/** Plain sentences on what a fit could not do, or the data cannot determine. */
final class Warnings {

    /** Longer lists of labels are cut short. */
    private static final int MAX_NAMED = 5;

    private final List<String> sentences = new ArrayList<>();

    List<String> sentences() {
        return List.copyOf(sentences);
    }

    void aboutData(Data data, Shape shape, Units units) {
        aboutEmpty(data.rows(), "row");
        aboutEmpty(data.cols(), "column");
        if (data.values().length < shape.degreesOfFreedom()) {
            sentences.add("Rank " + shape.rank() + " has " + Figures.count((long) shape.degreesOfFreedom(), "unknown")
                    + ", more than the " + Figures.count(data.values().length, "measurement")
                    + " can determine. Lower the rank, or add measurements.");
        }
        if (Sizes.max(data.values()) / units.value() > Units.LARGEST_VALUE) {
            sentences.add("Values over 1e60 times the typical one were fitted as if they were that large.");
        }
    }

    void aboutOutcome(Outcome outcome, int iterations) {
        String steps = Figures.count(iterations, "iteration");
        switch (outcome) {
            case ITERATION_LIMIT, STEP_LIMIT ->
                sentences.add("The fit did not converge in " + steps + ". Raise --max-iterations to let it go on.");
            case CANCELLED -> sentences.add("The fit was cancelled after " + steps + ", before it converged.");
            case STALLED ->
                sentences.add("The fit did not converge: after " + steps
                        + " no step lowered the objective, although its gradient is not small.");
            case INFEASIBLE ->
                sentences.add("The fit did not converge: in " + steps
                        + " no matrix met every measurement exactly. For noisy data give --solver nuclear a --ridge.");
            case DIVERGED ->
                sentences.add("The fixed step diverged after " + steps
                        + ", so this is the last good point before that. Lower --step.");
            case CONVERGED -> {}
        }
    }

    void aboutRank(int rank, int effectiveRank) {
        if (effectiveRank < rank) {
            sentences.add("The effective rank is " + effectiveRank + ", not " + rank
                    + ": the data do not need the rest, or the ridge removed it.");
        }
    }

    private void aboutEmpty(Axis axis, String noun) {
        int empty = axis.size() - axis.slots();
        if (empty > 0) {
            String named = empty > MAX_NAMED
                    ? ""
                    : IntStream.range(0, axis.size())
                            .filter(index -> axis.slotOf(index) < 0)
                            .mapToObj(axis::label)
                            .collect(Collectors.joining(", ", " (", ")"));
            sentences.add(Figures.count(empty, noun) + named
                    + (empty == 1 ? " has no data, and gets" : " have no data, and get") + " the mean of the other "
                    + noun + "s' estimates.");
        }
    }
}
