package org.rankfit.internal.solver;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.spi.Progress;

/** Counts the steps of a whole fit, reports them, and knows when the fit must end. */
public final class Budget {

    private final int maxIterations;
    private final Progress progress;
    private String stage = "starting";
    private int iterations;
    private int spentBefore;
    private long pause = Long.MAX_VALUE;
    private boolean cancelled;
    private boolean rough;

    public Budget(int maxIterations, Progress progress) {
        this.maxIterations = maxIterations;
        this.progress = progress;
    }

    /** Throws {@link CancellationException} if the thread was interrupted, and leaves its flag set. */
    public static void checkInterrupt() {
        Workers.checkInterrupt(Thread.currentThread());
    }

    public void enter(String newStage) {
        stage = newStage;
    }

    /** Lets every solve stop as early as a round does, for a fit that is only to be compared with others. */
    public void acceptRoughFit() {
        rough = true;
    }

    public boolean acceptsRoughFit() {
        return rough;
    }

    public int iterations() {
        return iterations;
    }

    /** Allows as many steps again, for another start. Returns false if the fit was cancelled. */
    public boolean renew() {
        spentBefore = iterations;
        return !cancelled;
    }

    /** Returns whether a start may take more than so many steps. */
    public boolean allows(int steps) {
        return maxIterations > steps;
    }

    /** Runs some work, to which the fit seems to be out of steps after so many more. */
    public void limit(int steps, Runnable work) {
        pause = (long) iterations + steps;
        work.run();
        pause = Long.MAX_VALUE;
    }

    /** Counts one step. */
    public void spend(double objective) {
        iterations++;
        cancelled |= !progress.keepGoing(stage, iterations, objective);
    }

    /** Returns why no more steps may be taken, if so. */
    public Optional<Outcome> end() {
        checkInterrupt();
        if (cancelled) {
            return Optional.of(Outcome.CANCELLED);
        }
        return iterations - spentBefore >= maxIterations || iterations >= pause
                ? Optional.of(Outcome.ITERATION_LIMIT)
                : Optional.empty();
    }
}
