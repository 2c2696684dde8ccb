package org.rankfit.openblas;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Semaphore;

/** What one thread needs to call OpenBLAS. Workspaces are pooled, since a fit's threads end with it. */
final class Workspace implements AutoCloseable {

    /** OpenBLAS has buffers for 64 callers beside its own threads, and ends the process if far more arrive at once. */
    private static final Semaphore CALLERS = new Semaphore(64);

    private static final Deque<Workspace> IDLE = new ArrayDeque<>();

    final Stage first = new Stage();
    final Stage second = new Stage();
    final Stage result = new Stage();
    final Cursor panel = new Cursor();

    private Workspace() {}

    /** Returns a workspace that is the caller's until it is closed. */
    static Workspace borrow() {
        CALLERS.acquireUninterruptibly();
        try {
            synchronized (IDLE) {
                return IDLE.isEmpty() ? new Workspace() : IDLE.pop();
            }
        } catch (OutOfMemoryError e) {
            CALLERS.release();
            throw e;
        }
    }

    @Override
    public void close() {
        synchronized (IDLE) {
            IDLE.push(this);
        }
        CALLERS.release();
    }
}
