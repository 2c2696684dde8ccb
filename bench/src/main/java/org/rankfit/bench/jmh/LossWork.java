package org.rankfit.bench.jmh;

import static org.rankfit.bench.jmh.NaiveLoss.BANDWIDTH;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankfit.Backend;
import org.rankfit.KernelLoss;

/** The kernel loss with its gradient, and its yardstick. */
final class LossWork {

    private static final double TOLERANCE = 1e-10;

    /** The double loop checks so many residuals in a fraction of a second. */
    private static final int MOST_DISTINCT = 2048;

    private LossWork() {}

    static Workload exact(Case of) {
        return loss(of, KernelLoss.exact(BANDWIDTH), NaiveLoss.residuals(of.size()));
    }

    static Workload linear(Case of) {
        return loss(of, KernelLoss.linear(BANDWIDTH, TOLERANCE), NaiveLoss.residuals(of.size()));
    }

    static Workload linearCauchy(Case of) {
        return loss(of, KernelLoss.linear(BANDWIDTH, TOLERANCE), new Inputs().cauchy(of.size()));
    }

    static Workload loops(Case of) {
        double[] residuals = NaiveLoss.residuals(of.size());
        double[] gradient = new double[residuals.length];
        return new Workload(gradient, () -> NaiveLoss.evaluate(residuals, gradient));
    }

    private static Workload loss(Case of, KernelLoss form, double[] residuals) {
        KernelLoss loss = form.withBackend(Backend.named(of.backend())).withThreads(of.threads());
        double[] gradient = new double[residuals.length];
        return new Workload(gradient, () -> loss.evaluate(residuals, gradient))
                .checkedBy(() -> deviation(loss, residuals));
    }

    /**
     * Where all pairs are too many, the first residuals are repeated to the full size, which the reference can check.
     */
    private static double deviation(KernelLoss loss, double[] residuals) {
        int distinct = IntStream.iterate(MOST_DISTINCT, count -> count - 1)
                .filter(count -> residuals.length % count == 0)
                .findFirst()
                .orElseThrow();
        double[] repeated = new double[residuals.length];
        Arrays.setAll(repeated, i -> residuals[i % distinct]);
        double[] gradient = new double[residuals.length];
        return new NaiveLoss(Arrays.copyOf(residuals, distinct)).deviation(loss.evaluate(repeated, gradient), gradient);
    }
}
