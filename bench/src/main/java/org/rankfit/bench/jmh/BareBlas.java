package org.rankfit.bench.jmh;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.blas_set_num_threads;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemv;

import java.util.List;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.openblas.global.openblas_nolapack;

/** The yardstick for dense operators: one call of OpenBLAS on one thread, with all its data in native memory. */
final class BareBlas {

    private static final int COLS = DenseWork.CELLS;

    private BareBlas() {}

    static Workload forward(Case of) {
        return dgemv(of.size(), CblasNoTrans);
    }

    static Workload adjoint(Case of) {
        return dgemv(of.size(), CblasTrans);
    }

    private static Workload dgemv(int rows, int transpose) {
        Loader.load(openblas_nolapack.class);
        blas_set_num_threads(1);
        DoublePointer a = new DoublePointer((long) rows * COLS);
        for (int row = 0; row < rows; row++) {
            a.position((long) row * COLS).put(DenseWork.matrix(row));
        }
        a.position(0);
        DoublePointer x = new DoublePointer(new Inputs().signed(Math.max(rows, COLS)));
        DoublePointer y = new DoublePointer(new double[Math.max(rows, COLS)]);
        return new Workload(
                        new double[0],
                        () -> cblas_dgemv(CblasRowMajor, transpose, rows, COLS, 1, a, COLS, x, 1, 0, y, 1))
                .releasing(() -> List.of(a, x, y).forEach(Pointer::close));
    }
}
