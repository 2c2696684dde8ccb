package org.rankfit;

import org.rankfit.internal.estimate.Estimator;
import org.rankfit.internal.kernels.Finite;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Settings;

/**
 * Repeated fits of one problem with new values. The fits share its sorted cells, its weights and labels, its operator's
 * workspace, and the backend's copy of any sensing matrices, which for the native backend lies outside the heap. Each
 * gives the same bits as a fit on its own would.
 *
 * <pre>{@code
 * try (Session session = recovery.open(problem)) {
 *     for (double[] values : readings) publish(session.fit(values));
 * }
 * }</pre>
 *
 * <p>Any thread may use a session, but its fits take turns. It holds no threads between them, and stays usable after
 * one fails or is interrupted.
 */
public final class Session implements AutoCloseable {

    private final Data data;
    private final Settings settings;
    private final Estimator estimator;
    private boolean closed;

    Session(Data data, Settings settings, Estimator estimator) {
        this.data = data;
        this.settings = settings;
        this.estimator = estimator;
    }

    /**
     * Fits the problem with these values in place of its own, in the same order, as {@link Recovery#fit} would.
     *
     * @throws IllegalStateException if the session is closed
     */
    public Fit fit(double[] values) {
        return fit(values, settings);
    }

    /** Fits new values from a start, such as {@linkplain Start#from(Fit) the last fit}, in place of the recovery's. */
    public Fit fit(double[] values, Start start) {
        return fit(values, settings.withStart(start.spec()));
    }

    /** Waits for a fit that is under way, and releases the memory. The fits stay valid. Closing twice does no harm. */
    @Override
    public synchronized void close() {
        closed = true;
        estimator.close();
    }

    private synchronized Fit fit(double[] values, Settings asked) {
        if (closed) {
            throw new IllegalStateException("the session is closed");
        }
        Arguments.length("values", values.length, data.given(), "measurements");
        Finite.require("values", values);
        return new Fit(estimator.fit(data.withValues(values), asked));
    }
}
