package org.rankfit.bench.jmh;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/**
 * Looks at a workload after its timing, while its code is still warm, and hands the findings to JMH. JMH's own count of
 * allocation includes some hundred bytes of the harness, so it cannot show that a slow call allocates nothing.
 */
public final class Audit implements InternalProfiler {

    public static final String ALLOCATION = "allocation";
    public static final String FINGERPRINT = "fingerprint";
    public static final String DEVIATION = "deviation";

    private static final AtomicReference<List<ScalarResult>> FINDINGS = new AtomicReference<>(List.of());

    /** JMH makes one by reflection. */
    public Audit() {}

    static void take(Workload workload) {
        Workload.Findings found = workload.audit();
        FINDINGS.set(List.of(
                finding(ALLOCATION, (double) found.allocation(), "B/op"),
                finding(FINGERPRINT, found.fingerprint(), "hash"),
                finding(DEVIATION, found.deviation(), "relative")));
    }

    @Override
    public String getDescription() {
        return "Allocation on the calling thread, a hash of the result, and its deviation from the reference";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return FINDINGS.getAndSet(List.of());
    }

    private static ScalarResult finding(String name, double value, String unit) {
        return new ScalarResult(name, value, unit, AggregationPolicy.MAX);
    }
}
