package org.rankfit.internal.kernels;

import org.rankfit.spi.Kernels;

/** What a computation runs on: a backend's kernels, and the threads above them. */
public record Machine(Kernels kernels, Workers workers) {

    public static Machine serial(Kernels kernels) {
        return new Machine(kernels, Workers.SERIAL);
    }

    /** Returns x·y over whole arrays. */
    public double dot(double[] x, double[] y) {
        return kernels.dot(x, 0, y, 0, x.length);
    }

    /** Returns the Euclidean norm. */
    public double norm(double[] x) {
        return Math.sqrt(dot(x, x));
    }

    /** Adds alpha·x to y over whole arrays. */
    public void axpy(double alpha, double[] x, double[] y) {
        kernels.axpy(alpha, x, 0, y, 0, x.length);
    }
}
