package org.rankfit.bench.backends;

import static org.rankfit.bench.backends.Suite.MILLION;
import static org.rankfit.bench.backends.Suite.PAIRWISE;
import static org.rankfit.bench.backends.Suite.SENSING_MATRICES;
import static org.rankfit.bench.backends.Suite.TEN_MILLION;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.Work;

/** What rankfit asks of its kernels, as ratios within one run. A target whose cases were not timed is left out. */
final class Targets {

    private static final String VECTOR = "vector";
    private static final List<String> TUNED = List.of(VECTOR, "native");

    private static final Case EXACT = Work.EXACT.at(PAIRWISE, VECTOR);
    private static final Case LINEAR = Work.LINEAR.at(MILLION, VECTOR);
    private static final Case CAUCHY = Work.LINEAR_CAUCHY.at(MILLION, VECTOR);
    private static final Case LINEAR_TENFOLD = Work.LINEAR.at(TEN_MILLION, VECTOR);
    private static final Case DOUBLE_LOOP = Work.DOUBLE_LOOP.at(PAIRWISE);
    private static final Case MATH_EXP = Work.MATH_EXP.at(MILLION);

    private final Run run;

    private final List<Target> targets = new ArrayList<>();

    private Targets(Run run) {
        this.run = run;
    }

    static List<Target> of(Run run) {
        Targets all = new Targets(run);
        all.addExactLoss();
        all.addLinearLoss();
        all.addThreads("Exact loss", EXACT);
        all.addThreads("Linear-time loss", LINEAR);
        for (String backend : TUNED) {
            all.addDense(Work.FORWARD, Work.DGEMV, backend);
            all.addDense(Work.ADJOINT, Work.DGEMV_TRANSPOSED, backend);
        }
        all.addAllocation();
        all.addDeviations();
        return all.targets;
    }

    /** Whether a target's ratio needs this time, which is then measured for longer. */
    static boolean restOn(Case timed) {
        return List.of(EXACT, EXACT.onBackend("native"), LINEAR, CAUCHY, LINEAR_TENFOLD, MATH_EXP)
                        .contains(timed.onThreads(1))
                || (timed.size() == SENSING_MATRICES && !timed.backend().equals(Run.SCALAR));
    }

    /** The fastest time of some peers over our best. */
    private Optional<Ratio> leadOver(Predicate<Case> peers) {
        Comparator<Measurement> byTime = Comparator.comparingDouble(Measurement::time);
        return run.where(each -> each.onBackend(VECTOR).equals(EXACT))
                .min(byTime)
                .flatMap(ours -> run.where(peers).min(byTime).map(theirs -> theirs.over(ours)));
    }

    private void addExactLoss() {
        // The first ratio is the vector backend's. Against the peers, native code may use the whole processor.
        boolean wide = run.environment().vectorBits() >= 512;
        double overPeers = run.environment().processorBits() >= 512 ? 15 : 8;
        String exact = "Exact loss, m = 4,096: speed-up over ";
        add(
                run.ratio(DOUBLE_LOOP, EXACT),
                ratio -> Target.atLeast(exact + "the scalar double loop", ratio, wide ? 22 : 11)
                        .withFloor(wide ? 10 : 5));
        add(
                leadOver(each -> each.work().equals(Peers.PLAIN)),
                ratio ->
                        Target.atLeast("The same, best backend: over the fastest plain Python peer", ratio, overPeers));
        add(
                leadOver(Peers::includes),
                ratio -> Target.atLeast(
                        "The same, over the fastest Python peer, tuned ones included", ratio, overPeers));
    }

    private void addLinearLoss() {
        String calls = "Linear-time loss, m = 10⁶: calls of Math.exp a point";
        add(run.ratio(LINEAR, MATH_EXP), ratio -> Target.atMost(calls, ratio, 3).withFloor(8));
        add(
                run.ratio(CAUCHY, MATH_EXP),
                ratio -> Target.atMost(calls + ", Cauchy tails", ratio, 5).withFloor(16));
        add(
                run.ratio(LINEAR_TENFOLD, LINEAR),
                ratio -> Target.atMost("Linear-time loss: m = 10⁷ over m = 10⁶", ratio, 12));
    }

    private void addThreads(String name, Case serial) {
        add(
                run.ratio(serial, serial.onThreads(2)),
                ratio -> Target.atLeast(name + ": speed-up on two threads", ratio, 1.6));
    }

    private void addDense(Work ours, Work blas, String backend) {
        add(
                run.ratio(ours.at(SENSING_MATRICES, backend), blas.at(SENSING_MATRICES)),
                ratio -> Target.atMost(
                        "Dense " + ours.name() + ", 160 MB, " + backend + ": time over bare dgemv", ratio, 1.2));
    }

    private void addAllocation() {
        addWorst(
                "Kernel loss, one thread: most bytes that a warm call allocates",
                run.of(Work.LOSSES).stream()
                        .filter(each -> each.of().threads() == 1)
                        .mapToDouble(Measurement::allocation),
                0);
    }

    private void addDeviations() {
        List<Work> kernels = Stream.concat(Work.KERNELS.stream(), Stream.of(Work.FORWARD, Work.ADJOINT))
                .toList();
        addWorst("Kernels: largest deviation", run.of(kernels).stream().mapToDouble(Measurement::deviation), 1e-12);
        addWorst(
                "Kernel loss: largest deviation",
                run.of(Work.LOSSES).stream().mapToDouble(Measurement::deviation),
                1e-10);
        List<Boolean> same = run.where(each -> each.threads() > 1)
                .flatMap(threaded -> run.find(threaded.of().onThreads(1)).stream()
                        .map(serial -> serial.fingerprint() == threaded.fingerprint()))
                .toList();
        if (!same.isEmpty()) {
            targets.add(
                    Target.atMost("Results whose bits change with the threads", Collections.frequency(same, false), 0));
        }
    }

    private void add(Optional<Ratio> ratio, Function<Ratio, Target> target) {
        ratio.map(target).ifPresent(targets::add);
    }

    private void addWorst(String what, DoubleStream figures, double goal) {
        figures.max().ifPresent(worst -> targets.add(Target.atMost(what, worst, goal)));
    }
}
