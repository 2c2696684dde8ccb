package org.rankfit.bench.backends;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.NaiveLoss;
import org.rankfit.io.NpyWriter;

/** The exact kernel loss in Python's numerical libraries, each timed in a process of its own on our residuals. */
final class Peers {

    /** The formulas as a user of each library would first write them. */
    static final String PLAIN = "peer";
    /** The same, rearranged for speed. */
    static final String TUNED = "tunedPeer";

    static final List<Case> CASES = Stream.concat(
                    Stream.of("numpy", "numba", "jax", "torch").map(name -> new Case(PLAIN, Suite.PAIRWISE, name, 1)),
                    Stream.of("numpy-blocks", "numba-pairs").map(name -> new Case(TUNED, Suite.PAIRWISE, name, 1)))
            .toList();

    private static final double MOST_DEVIATION = 1e-10;

    /** What the script writes. */
    record Answer(String description, List<Double> seconds, double value, List<Double> gradient) {

        /** The peer's measurement, if it has computed the same as we do. */
        Measurement checked(Case peer, NaiveLoss reference) {
            double deviation = reference.deviation(
                    value, gradient.stream().mapToDouble(Double::doubleValue).toArray());
            if (gradient.size() != peer.size() || !(deviation <= MOST_DEVIATION)) {
                throw new IllegalStateException(
                        peer.backend() + " does not compute the kernel loss: it deviates by " + deviation);
            }
            return new Measurement(peer, seconds, Double.NaN, deviation, gradient.hashCode());
        }
    }

    private Peers() {}

    static boolean includes(Case timed) {
        return timed.work().equals(PLAIN) || timed.work().equals(TUNED);
    }

    /** Times a peer, and notes its version among the implementations. */
    static Measurement time(Case peer, String python, Path script, Map<String, String> implementations)
            throws IOException, InterruptedException {
        double[] residuals = NaiveLoss.residuals(peer.size());
        try (ScratchFile input = new ScratchFile(".npy");
                ScratchFile output = new ScratchFile(".json")) {
            try (OutputStream out = Files.newOutputStream(input.path())) {
                NpyWriter.startDoubles(out, residuals.length);
                NpyWriter.append(out, residuals);
            }
            List<String> command = Stream.of(
                            python, script, peer.backend(), input.path(), NaiveLoss.BANDWIDTH, output.path())
                    .map(String::valueOf)
                    .toList();
            Child.run(new ProcessBuilder(command), "the peer " + peer.backend());
            Answer answer = Json.read(output.path(), Answer.class);
            implementations.put(peer.backend(), answer.description());
            return Timer.announce(answer.checked(peer, new NaiveLoss(residuals)));
        }
    }
}
