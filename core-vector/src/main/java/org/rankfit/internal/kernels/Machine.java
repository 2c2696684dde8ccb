package org.rankfit.internal.kernels;

import org.rankfit.spi.Kernels;

/** What a computation runs on: a backend's kernels, and the threads above them. */
public record Machine(Kernels kernels, Workers workers) {

    /** On shorter arrays a sum takes about as long as waking a thread. */
    private static final int SHARED_LENGTH = 1 << 17;

    public static Machine serial(Kernels kernels) {
        return new Machine(kernels, Workers.SERIAL);
    }

    /** Returns the same threads on plain Java kernels, for work too small to repay the slow start of vector code. */
    public Machine scalar() {
        return new Machine(new ScalarKernels(), workers);
    }

    /** Returns x·y over whole arrays. */
    public double dot(double[] x, double[] y) {
        return x.length < SHARED_LENGTH
                ? kernels.dot(x, 0, y, 0, x.length)
                : workers.sumChunks(x.length, (from, to) -> kernels.dot(x, from, y, from, to - from));
    }

    /** Returns the Euclidean norm. */
    public double norm(double[] x) {
        return Math.sqrt(dot(x, x));
    }

    /** Adds alpha·x to y over whole arrays. */
    public void axpy(double alpha, double[] x, double[] y) {
        if (x.length < SHARED_LENGTH) {
            // The lambda would be an allocation, unless the compiler happened to remove it.
            kernels.axpy(alpha, x, 0, y, 0, x.length);
        } else {
            workers.forChunks(x.length, (from, to) -> kernels.axpy(alpha, x, from, y, from, to - from));
        }
    }

    /** Covers an array with light work for each entry, on several threads if it is long enough. */
    public void forRanges(int length, Workers.RangeTask task) {
        if (length < SHARED_LENGTH) {
            task.run(0, length);
        } else {
            workers.forChunks(length, task);
        }
    }
}
