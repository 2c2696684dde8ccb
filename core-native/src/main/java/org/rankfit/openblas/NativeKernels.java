package org.rankfit.openblas;

import java.util.Optional;
import java.util.OptionalInt;
import org.rankfit.openblas.BlasGemm.Operand;
import org.rankfit.spi.Matrix;

/** The native backend as it is asked for by name, with OpenBLAS for the dense algebra where that is installed. */
public final class NativeKernels extends CKernels {

    /** Java finishes fewer multiplications than this in the time that it takes to reach OpenBLAS and come back. */
    private static final int FEWEST_FOR_BLAS = 512;

    /** OpenBLAS's name and version. */
    private final Optional<String> blas;

    /**
     * Loads each native library that is installed. {@link java.util.ServiceLoader} calls this.
     *
     * @throws IllegalStateException with the reason and the mend, if one does not load or there is none
     */
    public NativeKernels() {
        super(CLibrary.isBuilt() ? OptionalInt.of(CLibrary.path()) : OptionalInt.empty());
        blas = OpenBlas.isInstalled() ? Optional.of(OpenBlas.load()) : Optional.empty();
        if (blas.isEmpty() && !CLibrary.isBuilt()) {
            throw new IllegalStateException(CLibrary.WHY_MISSING.orElseThrow() + ". " + OpenBlas.WHY_MISSING);
        }
    }

    @Override
    public String description() {
        return blas.map(name -> name + " for dot, axpy, gemm and dense operators; ")
                        .orElse("no OpenBLAS (" + OpenBlas.WHY_MISSING + "); ")
                + super.description();
    }

    @Override
    public double dot(double[] x, int xOffset, double[] y, int yOffset, int length) {
        Bounds.check("x", x, xOffset, length);
        Bounds.check("y", y, yOffset, length);
        return staysInJava(length)
                ? super.dot(x, xOffset, y, yOffset, length)
                : BlasVectors.dot(x, xOffset, y, yOffset, length);
    }

    @Override
    public void axpy(double alpha, double[] x, int xOffset, double[] y, int yOffset, int length) {
        Bounds.check("x", x, xOffset, length);
        Bounds.check("y", y, yOffset, length);
        if (staysInJava(length)) {
            super.axpy(alpha, x, xOffset, y, yOffset, length);
        } else {
            BlasVectors.axpy(alpha, x, xOffset, y, yOffset, length);
        }
    }

    @Override
    public void gemm(
            boolean transposeA,
            boolean transposeB,
            int rows,
            int cols,
            int depth,
            double[] a,
            int aOffset,
            double[] b,
            int bOffset,
            double[] c,
            int cOffset) {
        if (rows < 0 || cols < 0 || depth < 0) {
            throw new IllegalArgumentException("a product cannot be " + rows + " x " + cols + " with depth " + depth);
        }
        Bounds.check("A", a, aOffset, (long) rows * depth);
        Bounds.check("B", b, bOffset, (long) depth * cols);
        Bounds.check("C", c, cOffset, (long) rows * cols);
        if (staysInJava((long) rows * cols * depth)) {
            super.gemm(transposeA, transposeB, rows, cols, depth, a, aOffset, b, bOffset, c, cOffset);
        } else {
            BlasGemm.multiply(
                    new Operand(a, aOffset, rows, depth, transposeA),
                    new Operand(b, bOffset, depth, cols, transposeB),
                    c,
                    cOffset);
        }
    }

    @Override
    public Matrix newMatrix(int rows, int cols) {
        return blas.isPresent() ? new NativeMatrix(rows, cols) : super.newMatrix(rows, cols);
    }

    private boolean staysInJava(long multiplications) {
        return multiplications < FEWEST_FOR_BLAS || blas.isEmpty();
    }
}
