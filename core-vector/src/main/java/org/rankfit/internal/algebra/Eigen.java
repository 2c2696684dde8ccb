package org.rankfit.internal.algebra;

import java.util.Arrays;
import java.util.Comparator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** The eigenvalues of a small symmetric matrix, largest first, with their vectors as columns. */
@SuppressWarnings("ArrayRecordComponent")
public record Eigen(double[] values, Factor vectors) {

    public static Eigen of(Factor symmetric) {
        int size = symmetric.rows();
        var solver = DecompositionFactory_DDRM.eig(size, true, true);
        if (!solver.decompose(
                DMatrixRMaj.wrap(size, size, symmetric.withRank(size).values()))) {
            throw new ArithmeticException("the eigenvalues of a " + size + " x " + size + " matrix did not converge");
        }
        Integer[] order = new Integer[size];
        Arrays.setAll(order, i -> i);
        Arrays.sort(order, Comparator.comparingDouble(i -> -solver.getEigenvalue(i).real));
        Eigen eigen = new Eigen(new double[size], Factor.zeros(size, size));
        for (int c = 0; c < size; c++) {
            eigen.values[c] = solver.getEigenvalue(order[c]).real;
            Factor.of(solver.getEigenVector(order[c]).data, size, 1).copyColumns(0, 1, eigen.vectors, c);
        }
        return eigen;
    }
}
