package org.rankfit.openblas;

import org.bytedeco.javacpp.Loader;

/**
 * The largest calls that OpenBLAS runs on the caller's thread.
 *
 * <p>OpenBLAS has one thread count for the whole process, and its bits depend on it. That count belongs to the
 * application, so this backend never sets it, and cuts its work into calls too small for OpenBLAS to share out. The
 * limits are those of OpenBLAS 0.3.31, in its {@code interface} folder.
 */
final class SerialSizes {

    private static final boolean X86 = Loader.Detector.getPlatform().contains("x86");

    /** Entries of a vector. Threads start above 10,000, and two vectors of this length stay in a level 1 cache. */
    static final int VECTOR = 1536;

    /** Entries of dgemv's matrix. Threads start at 460,800 on x86, and at 8,100 on some Arm processors. */
    static final int GEMV = X86 ? 1 << 18 : 8000;

    /** Multiplications of one dgemm. Threads start above 2¹⁸ on x86, and at 125,000 on some Arm processors. */
    static final int GEMM = X86 ? 1 << 18 : 120_000;

    private SerialSizes() {}
}
