package org.rankfit.openblas;

import org.bytedeco.javacpp.annotation.Const;
import org.bytedeco.javacpp.annotation.CriticalRegion;
import org.bytedeco.javacpp.annotation.Name;
import org.bytedeco.javacpp.annotation.NoException;
import org.bytedeco.javacpp.annotation.Platform;
import org.jspecify.annotations.Nullable;

/** The functions of {@code native-src/pair_sums.h}, from which JavaCPP writes the JNI code. They check nothing. */
@Platform(include = "pair_sums.h")
@NoException
final class PairSumsBinding {

    private PairSumsBinding() {}

    @Name("rankfit_widest_path")
    static native int widestPath();

    /** Works on the arrays where they lie, and holds up the garbage collector meanwhile. */
    @Name("rankfit_pair_sums")
    @CriticalRegion
    static native void pairSums(
            int path,
            @Const double[] points,
            double scale,
            int rowFrom,
            int rowTo,
            int colFrom,
            int colTo,
            @Const double[] charges,
            double[] values,
            double[] slopes,
            double @Nullable [] curves);
}
