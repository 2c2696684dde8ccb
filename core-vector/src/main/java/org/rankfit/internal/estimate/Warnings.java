package org.rankfit.internal.estimate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.Timeline;
import org.rankfit.internal.operator.Cells;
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

    /** An averaged model leans on its priors, so it may have more unknowns than there are measurements. */
    void aboutData(Data data, Shape shape, boolean averaged, @Nullable Timeline timeline) {
        if (timeline == null || !timeline.ofRows()) {
            aboutEmpty(data.rows(), "row");
        }
        if (timeline == null || timeline.ofRows()) {
            aboutEmpty(data.cols(), "column");
        }
        // Time links the moments, and fills those that are thin or empty.
        if (timeline == null && data.design() instanceof Cells cells) {
            aboutCells(data, cells, shape);
        }
        if (data.isConstant() && data.values().length > 1) {
            sentences.add("Every value is " + Figures.of(data.values()[0]) + ", so there is no pattern to find.");
        }
        if (!averaged && data.values().length < shape.degreesOfFreedom()) {
            sentences.add("Rank " + shape.rank() + " has " + Figures.count((long) shape.degreesOfFreedom(), "unknown")
                    + ", more than the " + Figures.count(data.values().length, "measurement")
                    + " can determine. Lower the rank, or add measurements.");
        }
        if (!averaged && Sizes.max(data.values()) / Units.size(data.values()) > Units.LARGEST_VALUE) {
            sentences.add("Values over 1e60 times the typical one were fitted as if they were that large.");
        }
    }

    /** Noise may take some measured probabilities out of range, but hardly most of them. */
    void aboutProbabilities(double[] values) {
        long outside =
                Arrays.stream(values).filter(value -> value < 0 || value > 1).count();
        if (2 * outside > values.length) {
            sentences.add(
                    "Most values lie outside 0 to 1, where a logistic link cannot reach. Leave the link out, or rescale them.");
        }
    }

    void aboutGiant(Data data, Giant giant) {
        boolean isRow = giant.isRow();
        Axis axis = isRow ? data.rows() : data.cols();
        String noun = isRow ? "row" : "column";
        sentences.add("The values of " + noun + " " + axis.label(axis.indexOfSlot(giant.slot())) + " are about "
                + Figures.of(giant.times()) + " times those of a typical " + noun
                + ", and this model does not scale them, so it may fit badly. If the units differ, rescale the " + noun
                + "s, and leave out any that is an id.");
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
                sentences.add(
                        "The fit did not converge: in " + steps
                                + " no matrix met every measurement exactly. For noisy data give --solver nuclear a --ridge; for values on a high common level, use a factored solver.");
            case DIVERGED ->
                sentences.add("The fixed step diverged after " + steps
                        + ", so this is the last good point before that. Lower --step.");
            case CONVERGED -> {}
        }
    }

    void aboutCopies(int copies) {
        if (copies > 0) {
            sentences.add(Figures.count(copies, "measurement")
                    + " only repeat another of the same cell, and were counted once.");
        }
    }

    private void aboutCells(Data data, Cells cells, Shape shape) {
        int[] rowCounts = cells.rowCounts();
        int[] colCounts = cells.colCounts();
        if (shape.semidefinite()) {
            Arrays.setAll(rowCounts, slot -> rowCounts[slot] + colCounts[slot]);
        } else {
            aboutThin(data.cols(), colCounts, shape.rank(), "column");
        }
        aboutThin(data.rows(), rowCounts, shape.rank(), "row");
        int islands = Islands.count(cells, shape.semidefinite());
        if (islands > 1) {
            sentences.add("The measurements form " + Figures.count(islands, "group")
                    + " that share no row or column, so the data do not determine the cells between them.");
        } else if (Math.min(shape.rows(), shape.cols()) == 1 && data.values().length > 1) {
            sentences.add("All the measurements lie in one " + (shape.rows() == 1 ? "row" : "column")
                    + ", so noise cannot be told from signal.");
        }
    }

    private void aboutThin(Axis axis, int[] counts, int rank, String noun) {
        int[] thin = IntStream.range(0, counts.length)
                .filter(slot -> counts[slot] < rank)
                .map(axis::indexOfSlot)
                .toArray();
        if (thin.length > 0) {
            sentences.add(Figures.count(thin.length, noun) + named(axis, thin.length, IntStream.of(thin))
                    + (thin.length == 1 ? " has" : " have") + " fewer than " + rank + " measurements, too few for rank "
                    + rank + ", so " + (thin.length == 1 ? "its" : "their") + " gaps are partly guessed.");
        }
    }

    private static String named(Axis axis, int count, IntStream indices) {
        return count > MAX_NAMED ? "" : indices.mapToObj(axis::label).collect(Collectors.joining(", ", " (", ")"));
    }

    private void aboutEmpty(Axis axis, String noun) {
        int empty = axis.size() - axis.slots();
        if (empty > 0) {
            String named = named(axis, empty, IntStream.range(0, axis.size()).filter(index -> axis.slotOf(index) < 0));
            sentences.add(Figures.count(empty, noun) + named
                    + (empty == 1 ? " has no data, and gets" : " have no data, and get") + " the mean of the other "
                    + noun + "s' estimates.");
        }
    }
}
