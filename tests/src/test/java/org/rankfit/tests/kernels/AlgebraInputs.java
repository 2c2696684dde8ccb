package org.rankfit.tests.kernels;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankfit.Backend;
import org.rankfit.openblas.CKernels;
import org.rankfit.spi.Kernels;

/** Seeded inputs for the linear-algebra kernels. */
final class AlgebraInputs {

    /** Products of three of these still neither overflow nor underflow. */
    private static final double[] SCALES = {1, 1, 1e-90, 1e90};

    private static final List<String> INSTRUCTIONS = List.of("portable", "avx2", "avx512");
    private static final List<Kernels> BACKENDS = load();

    private final SplittableRandom random;

    AlgebraInputs(long seed) {
        random = new SplittableRandom(seed);
    }

    /**
     * Returns the kernels of every usable backend, and of the C on each instruction set that runs here.
     * {@link BackendLoadingTest} fails if a backend is missing.
     */
    static List<Kernels> backends() {
        return BACKENDS;
    }

    private static List<Kernels> load() {
        String inUse = Backend.named("native").kernels().description();
        int narrower = IntStream.range(0, INSTRUCTIONS.size())
                .filter(i -> inUse.contains("C (" + INSTRUCTIONS.get(i)))
                .sum();
        return Stream.concat(
                        Backend.all().stream().filter(Backend::isUsable).map(Backend::kernels),
                        INSTRUCTIONS.stream()
                                .limit(narrower)
                                .map(name -> NativeSettings.with(NativeSettings.INSTRUCTIONS, name, CKernels::new)))
                .toList();
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    /** Returns the number of entries to leave before or after an operand, so that it has any alignment. */
    int margin() {
        return below(3) == 0 ? 0 : below(10);
    }

    /** Returns numbers of both signs with some zeros, on one scale that may be huge or tiny. */
    double[] numbers(int length) {
        double scale = SCALES[below(SCALES.length)];
        return random.doubles(length, -1, 1)
                .map(value -> below(20) == 0 ? 0 : scale * value)
                .toArray();
    }

    /** Returns indices in runs of equal values, each of up to {@code longestRun}. A value may come back later. */
    int[] indices(int length, int bound, int longestRun) {
        int[] indices = new int[length];
        for (int i = 0; i < length; ) {
            int index = below(bound);
            for (int left = 1 + below(longestRun); left > 0 && i < length; left--) {
                indices[i++] = index;
            }
        }
        return indices;
    }
}
