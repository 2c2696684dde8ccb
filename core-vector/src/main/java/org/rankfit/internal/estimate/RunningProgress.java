package org.rankfit.internal.estimate;

import org.rankfit.spi.Progress;

/** Numbers the steps of all a fit's stages in one run, and keeps a fit that was cancelled from going on in the next. */
final class RunningProgress implements Progress {
    private final Progress users;
    private int steps;
    private boolean cancelled;

    RunningProgress(Progress users) {
        this.users = users;
    }

    @Override
    public boolean keepGoing(String stage, int iteration, double objective) {
        cancelled = cancelled || !users.keepGoing(stage, ++steps, objective);
        return !cancelled;
    }
}
