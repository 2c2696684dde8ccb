package org.rankfit.bench.race;

import java.util.Arrays;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;

/** Times the whole of {@link Recovery#fit} with no options, in this JVM, after fits that warm it. */
final class WarmFits {

    /** The compiler is still at work on the second fit. */
    private static final int WARM_UPS = 2;

    private final Problem problem;
    private final Cells test;

    WarmFits(Course course) {
        problem = course.train().problem();
        test = course.test();
        for (int fits = 0; fits < WARM_UPS; fits++) {
            lap(1);
        }
    }

    Lap lap(int threads) {
        // The last fit's garbage is not this one's to collect.
        System.gc();
        long started = System.nanoTime();
        Fit fit = Recovery.builder().threads(threads).build().fit(problem);
        double seconds = (System.nanoTime() - started) / 1e9;
        int fingerprint = Arrays.deepHashCode(new double[][][] {fit.leftFactor(), fit.rightFactor()});
        return new Lap(seconds, test.rmse(fit), fit.rank(), fit.iterations(), fingerprint, 0);
    }
}
