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
import org.rankfit.bench.race.Child;
import org.rankfit.bench.race.Scratch;
import org.rankfit.io.NpyWriter;

/** The exact kernel loss in Python's numerical libraries, each timed in a process of its own on our residuals. */
final class Peers {

    private static final String WORK = "peer";

    /** The first four write the formulas as a user of each library first would, and the last two rearrange them for speed. */
    static final List<Case> CASES = Stream.of("numpy", "numba", "jax", "torch", "numpy-blocks", "numba-pairs")
            .map(name -> new Case(WORK, Suite.PAIRWISE, name, 1))
            .toList();

    /** What the script writes. */
    record Answer(String description, List<Double> seconds, double value, List<Double> gradient) {

        /** The peer's measurement, if it has computed the same as we do. */
        Measurement checked(Case peer, NaiveLoss reference) {
            double deviation = reference.deviation(
                    value, gradient.stream().mapToDouble(Double::doubleValue).toArray());
            if (gradient.size() != peer.size() || !(deviation <= Measurement.MOST_DEVIATION)) {
                throw new IllegalStateException(
                        peer.backend() + " does not compute the kernel loss: it deviates by " + deviation);
            }
            return new Measurement(peer, seconds, Double.NaN, deviation, gradient.hashCode());
        }
    }

    private Peers() {}

    static boolean includes(Case timed) {
        return timed.work().equals(WORK);
    }

    /** Times a peer, and notes its version among the implementations. */
    static Measurement time(Case peer, String python, Path script, Map<String, String> implementations)
            throws IOException, InterruptedException {
        double[] residuals = NaiveLoss.residuals(peer.size());
        try (Scratch scratch = new Scratch()) {
            Path input = scratch.file("residuals.npy");
            Path output = scratch.file("answer.json");
            try (OutputStream out = Files.newOutputStream(input)) {
                NpyWriter.startDoubles(out, residuals.length);
                NpyWriter.append(out, residuals);
            }
            List<String> command = Stream.of(python, script, peer.backend(), input, NaiveLoss.BANDWIDTH, output)
                    .map(String::valueOf)
                    .toList();
            Child.run(command);
            Answer answer = Json.read(output, Answer.class);
            implementations.put(peer.backend(), answer.description());
            return answer.checked(peer, new NaiveLoss(residuals));
        }
    }
}
