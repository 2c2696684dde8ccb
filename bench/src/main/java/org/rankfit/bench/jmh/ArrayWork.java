package org.rankfit.bench.jmh;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.rankfit.spi.Kernels;

/** The kernels on plain arrays. */
final class ArrayWork {

    static final int THIN = 8;

    private ArrayWork() {}

    static Workload dot(Case of) {
        Kernels kernels = of.kernels();
        Inputs inputs = new Inputs();
        double[] x = inputs.signed(of.size());
        double[] y = inputs.signed(of.size());
        double[] out = new double[1];
        return new Workload(out, () -> out[0] = kernels.dot(x, 0, y, 0, x.length))
                .summing(terms -> IntStream.range(0, x.length).forEach(i -> terms.add(0, x[i] * y[i])));
    }

    static Workload axpy(Case of) {
        Kernels kernels = of.kernels();
        double[] x = new Inputs().signed(of.size());
        double[] y = new double[x.length];
        return entryByEntry(x, y, () -> kernels.axpy(0.3, x, 0, y, 0, x.length), value -> 0.3 * value);
    }

    static Workload exp(Case of) {
        Kernels kernels = of.kernels();
        double[] x = new Inputs().between(of.size(), -30, 0);
        double[] out = new double[x.length];
        return entryByEntry(x, out, () -> kernels.exp(x, out, 0, x.length), StrictMath::exp);
    }

    static Workload log(Case of) {
        Kernels kernels = of.kernels();
        double[] x = new Inputs().between(of.size(), 0.01, 100);
        double[] out = new double[x.length];
        return entryByEntry(x, out, () -> kernels.log(x, out, 0, x.length), StrictMath::log);
    }

    static Workload gemm(Case of) {
        return product(of, of.size(), false);
    }

    static Workload gemmThin(Case of) {
        return product(of, THIN, true);
    }

    static Workload rowTimesMatrix(Case of) {
        Kernels kernels = of.kernels();
        int n = of.size();
        Inputs inputs = new Inputs();
        double[] x = inputs.signed(n);
        double[] a = inputs.signed(n * n);
        double[] y = new double[n];
        return new Workload(y, () -> kernels.addRowTimesMatrix(x, 0, a, 0, n, n, y, 0))
                .summing(terms -> IntStream.range(0, a.length).forEach(i -> terms.add(i % n, x[i / n] * a[i])));
    }

    private static Workload product(Case of, int depth, boolean transposeB) {
        Kernels kernels = of.kernels();
        int n = of.size();
        Inputs inputs = new Inputs();
        double[] a = inputs.signed(n * depth);
        double[] b = inputs.signed(n * depth);
        double[] c = new double[n * n];
        return new Workload(c, () -> kernels.gemm(false, transposeB, n, n, depth, a, 0, b, 0, c, 0)).summing(terms -> {
            for (int i = 0; i < n; i++) {
                for (int k = 0; k < depth; k++) {
                    for (int j = 0; j < n; j++) {
                        terms.add(i * n + j, a[i * depth + k] * b[transposeB ? j * depth + k : k * n + j]);
                    }
                }
            }
        });
    }

    private static Workload entryByEntry(double[] x, double[] out, Runnable call, DoubleUnaryOperator reference) {
        return new Workload(out, call)
                .summing(terms ->
                        IntStream.range(0, x.length).forEach(i -> terms.add(i, reference.applyAsDouble(x[i]))));
    }
}
