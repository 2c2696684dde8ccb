package org.rankfit.bench.jmh;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.rankfit.Backend;
import org.rankfit.spi.CellKernels;

/** The most that one thread gets from the processor, and from each cache and the memory. */
final class Limits {

    /** A small array is read again until a call has read so many bytes. */
    private static final int FEWEST_BYTES = 1 << 20;

    /** Loops on the Vector API. They are compiled in a step of their own, and so found by name. */
    interface Loops {
        /** Does {@code count} fused multiply-adds, lane by lane. */
        double multiplyAndAddDoubles(int count);

        double multiplyAndAddFloats(int count);

        double sum(float[] values, int from, int length);
    }

    private Limits() {}

    static Workload fma(Case of) {
        Loops loops = loops();
        IntToDoubleFunction loop = of.cost().isSingle() ? loops::multiplyAndAddFloats : loops::multiplyAndAddDoubles;
        double[] out = new double[1];
        return new Workload(out, () -> out[0] = loop.applyAsDouble(of.size()));
    }

    static Cost readCost(int bytes) {
        return new Cost(0, 0, true, (double) bytes * passes(bytes), bytes);
    }

    /** The size is in bytes. Reads that straddled cache lines would set the limit too low, so they start on one. */
    static Workload read(Case of) {
        Loops loops = loops();
        CellKernels aligner = Backend.auto().kernels().cells();
        int length = of.size() / Float.BYTES;
        float[] values = new float[length + CellKernels.ALIGNMENT];
        Arrays.fill(values, 1);
        double[] out = new double[1];
        return new Workload(out, () -> {
                    int from = aligner.fastestOffset(values);
                    for (int pass = passes(of.size()); pass > 0; pass--) {
                        out[0] += loops.sum(values, from, length);
                    }
                })
                .summing(terms -> terms.add(0, of.cost().bytes() / Float.BYTES));
    }

    private static int passes(int bytes) {
        return Math.max(FEWEST_BYTES / bytes, 1);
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
