package org.rankfit.internal.model;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.spi.Progress;

/**
 * What the user asked for. Whatever is empty is chosen.
 *
 * @param step the fixed step of gradient descent; without one it searches along the line
 * @param radius the nuclear solver's limit on the sum of the singular values
 */
public record Settings(
        OptionalInt rank,
        OptionalDouble ridge,
        GramPenalty penalty,
        LossSpec loss,
        SolverKind solver,
        OptionalDouble step,
        OptionalDouble radius,
        Optional<StartSpec> start,
        int restarts,
        long seed,
        boolean plain,
        int maxIterations,
        OptionalDouble tolerance,
        Progress progress) {

    public Settings withLoss(LossSpec newLoss) {
        return withObjective(newLoss, ridge, tolerance);
    }

    public Settings withSolver(SolverKind newSolver) {
        return with(rank, newSolver, start);
    }

    public Settings withStart(StartSpec newStart) {
        return with(rank, solver, Optional.of(newStart));
    }

    public Settings withObjective(LossSpec newLoss, OptionalDouble newRidge, OptionalDouble newTolerance) {
        return new Settings(
                rank,
                newRidge,
                penalty,
                newLoss,
                solver,
                step,
                radius,
                start,
                restarts,
                seed,
                plain,
                maxIterations,
                newTolerance,
                progress);
    }

    public Settings withProgress(Progress newProgress) {
        return new Settings(
                rank,
                ridge,
                penalty,
                loss,
                solver,
                step,
                radius,
                start,
                restarts,
                seed,
                plain,
                maxIterations,
                tolerance,
                newProgress);
    }

    /** Returns the settings of a stage that is reached in the default way, whatever the user said of the solver. */
    public Settings unsteered() {
        return forCandidate(loss.kind(), ridge);
    }

    /** Returns the settings of a search's candidate, which is reached in the default way. */
    public Settings forCandidate(LossKind kind, OptionalDouble newRidge) {
        return new Settings(
                rank,
                newRidge,
                penalty,
                loss.withKind(kind),
                SolverKind.AUTO,
                OptionalDouble.empty(),
                OptionalDouble.empty(),
                Optional.empty(),
                0,
                seed,
                plain,
                maxIterations,
                OptionalDouble.empty(),
                progress);
    }

    /** Returns whether the user said anything of how the minimum is to be reached. */
    public boolean steersSolver() {
        return solver != SolverKind.AUTO || start.isPresent() || restarts > 0 || tolerance.isPresent();
    }

    /** Returns whether the settings speak of the papers' objective or its solvers, and so ask for its minimum. */
    public boolean asksForMinimum() {
        return solver != SolverKind.AUTO
                || ridge.isPresent()
                || !penalty.equals(GramPenalty.NONE)
                || loss.logisticLink()
                || loss.kind().isOfDifferences();
    }

    public Settings withRank(int newRank) {
        return with(OptionalInt.of(newRank), solver, start);
    }

    private Settings with(OptionalInt newRank, SolverKind newSolver, Optional<StartSpec> newStart) {
        return new Settings(
                newRank,
                ridge,
                penalty,
                loss,
                newSolver,
                step,
                radius,
                newStart,
                restarts,
                seed,
                plain,
                maxIterations,
                tolerance,
                progress);
    }
}
