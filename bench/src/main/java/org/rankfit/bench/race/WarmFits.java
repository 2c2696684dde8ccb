package org.rankfit.bench.race;

import java.util.Arrays;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;

/** Times the whole of {@link Recovery#fit} with no options, in this JVM, after one fit that warms it. */
final class WarmFits {

    private final Problem problem;
    private final Cells test;
    private final Fit first;
    private boolean sameBits = true;

    WarmFits(Course course) {
        problem = course.train().problem();
        test = course.test();
        first = fit(1);
    }

    Lap lap(int threads) {
        // The last fit's garbage is not this one's to collect.
        System.gc();
        long started = System.nanoTime();
        Fit fit = fit(threads);
        double seconds = (System.nanoTime() - started) / 1e9;
        sameBits &= Arrays.deepEquals(fit.leftFactor(), first.leftFactor())
                && Arrays.deepEquals(fit.rightFactor(), first.rightFactor());
        double rmse = test.rmse(k -> fit.predict(test.row()[k], test.col()[k]));
        return new Lap(seconds, rmse, fit.rank(), fit.iterations(), null);
    }

    /** Returns whether every fit so far gave the same factors, whatever its threads. */
    boolean sameBits() {
        return sameBits;
    }

    private Fit fit(int threads) {
        return Recovery.builder().threads(threads).build().fit(problem);
    }
}
