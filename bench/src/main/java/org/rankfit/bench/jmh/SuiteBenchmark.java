package org.rankfit.bench.jmh;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Times any {@link Case}. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@State(Scope.Thread)
public class SuiteBenchmark {

    @Param("exact/4096/vector/1")
    public String id;

    private Workload workload;

    @Setup
    public void setUp() {
        Case timed = Case.parse(id);
        workload = timed.open();
        WarmUp.untilCompiled(workload, timed);
    }

    @Benchmark
    public double[] call() {
        return workload.run();
    }

    @TearDown
    public void tearDown() {
        Audit.take(workload);
        workload.close();
    }
}
