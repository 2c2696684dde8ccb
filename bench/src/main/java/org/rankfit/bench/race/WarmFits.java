package org.rankfit.bench.race;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Simulation;

/** Times rankfit in this JVM. The time is that of {@link Recovery#fit}, from its start to its account of the result. */
final class WarmFits {

    private final Course course;
    private final Simulation simulation;
    private final Problem problem;
    private final int repeats;

    WarmFits(Course course, Simulation simulation, int repeats) {
        this.course = course;
        this.simulation = simulation;
        this.repeats = repeats;
        problem = simulation.problem();
    }

    /**
     * The fits on one thread and on two, and whether they gave the same bits.
     *
     * @param pair half the time of two one-thread fits side by side, which is the most that two threads could gain here
     */
    record Threads(Lap one, Lap two, Lap pair, boolean sameBits) {}

    /** Times the fewest iterations that reach the goal. Finding that number also warms the JVM. */
    Lap toGoal(String loss) {
        int enough = lap(course.recovery(loss, 1)).passes();
        int tooFew = 0;
        while (enough - tooFew > 1) {
            int middle = (enough + tooFew) / 2;
            if (lap(course.recovery(loss, 1).maxIterations(middle)).error() <= course.goal()) {
                enough = middle;
            } else {
                tooFew = middle;
            }
        }
        return median(course.recovery(loss, 1).maxIterations(enough));
    }

    Lap median(Recovery.Builder recovery) {
        return Lap.median(Stream.generate(() -> lap(recovery)).limit(repeats).toList());
    }

    /** Times whole fits by turns, so that a change in the machine's load touches both alike. */
    Threads threads(String loss) {
        List<Lap> one = new ArrayList<>();
        List<Lap> two = new ArrayList<>();
        List<Lap> pairs = new ArrayList<>();
        boolean sameBits = true;
        for (int i = 0; i < repeats; i++) {
            Fit serial = timed(course.recovery(loss, 1), one);
            Fit shared = timed(course.recovery(loss, 2), two);
            pairs.add(sideBySide(course.recovery(loss, 1).build()));
            sameBits &= Arrays.deepEquals(serial.leftFactor(), shared.leftFactor())
                    && Arrays.deepEquals(serial.rightFactor(), shared.rightFactor());
        }
        return new Threads(Lap.median(one), Lap.median(two), Lap.median(pairs), sameBits);
    }

    private Lap sideBySide(Recovery recovery) {
        long started = System.nanoTime();
        CompletableFuture<Fit> other =
                CompletableFuture.supplyAsync(() -> recovery.fit(problem), work -> new Thread(work).start());
        recovery.fit(problem);
        Fit fit = other.join();
        return lap(fit, (System.nanoTime() - started) / 2e9);
    }

    private Lap lap(Fit fit, double seconds) {
        return new Lap(seconds, course.error(simulation, fit.leftFactor(), fit.rightFactor()), fit.iterations(), null);
    }

    Lap lap(Recovery.Builder recovery) {
        List<Lap> laps = new ArrayList<>();
        timed(recovery, laps);
        return laps.get(0);
    }

    private Fit timed(Recovery.Builder recovery, List<Lap> laps) {
        long started = System.nanoTime();
        Fit fit = recovery.build().fit(problem);
        laps.add(lap(fit, (System.nanoTime() - started) / 1e9));
        return fit;
    }
}
