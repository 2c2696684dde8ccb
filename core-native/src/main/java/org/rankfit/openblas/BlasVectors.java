package org.rankfit.openblas;

import static org.bytedeco.openblas.global.openblas_nolapack.cblas_daxpy;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ddot;

/** Level 1 BLAS on Java arrays, a piece at a time. */
final class BlasVectors {

    private BlasVectors() {}

    static double dot(double[] x, int xOffset, double[] y, int yOffset, int length) {
        try (Workspace work = Workspace.borrow()) {
            double sum = 0;
            for (int done = 0, count; done < length; done += count) {
                count = Math.min(SerialSizes.VECTOR, length - done);
                work.first.load(x, xOffset + done, count);
                work.second.load(y, yOffset + done, count);
                sum += cblas_ddot(count, work.first.at(0), 1, work.second.at(0), 1);
            }
            return sum;
        }
    }

    static void axpy(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length) {
        try (Workspace work = Workspace.borrow()) {
            for (int done = 0, count; done < length; done += count) {
                count = Math.min(SerialSizes.VECTOR, length - done);
                work.first.load(x, xOffset + done, count);
                work.result.load(y, yOffset + done, count);
                cblas_daxpy(count, alpha, work.first.at(0), 1, work.result.at(0), 1);
                work.result.store(y, yOffset + done, count);
            }
        }
    }
}
