package org.rankfit.bench.jmh;

import java.util.Arrays;

/** The most that one thread of this JVM gets from the processor, and from the memory. */
final class Limits {

    /** Loops on the Vector API. They are compiled in a step of their own, and so found by name. */
    interface Loops {
        /** Does {@code count} fused multiply-adds, lane by lane. */
        double multiplyAndAdd(int count);

        double sum(double[] values);
    }

    private Limits() {}

    static Workload fma(Case of) {
        Loops loops = loops();
        double[] out = new double[1];
        return new Workload(out, () -> out[0] = loops.multiplyAndAdd(of.size()));
    }

    static Workload memory(Case of) {
        Loops loops = loops();
        double[] values = new Inputs().between(of.size(), 0, 1);
        double[] out = new double[1];
        return new Workload(out, () -> out[0] = loops.sum(values))
                .summing(terms -> Arrays.stream(values).forEach(value -> terms.add(0, value)));
    }

    private static Loops loops() {
        try {
            return Class.forName("org.rankfit.bench.jmh.VectorLoops")
                    .asSubclass(Loops.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the loops that find the machine's limits do not load", e);
        }
    }
}
