package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** The largest fit that a heap accepts runs to its end, and one that it refuses is told a size that serves. */
class FootprintTest {

    private static final Pattern NEEDS =
            Pattern.compile("fitting ([\\d,]+) measurements at rank 3 needs about (\\d+) MB");

    @Test
    void theEstimateIsHonestOnBothSidesOfTheLimit() throws IOException, InterruptedException {
        String small = run("-Xmx40m", 700_000);
        Matcher refusal = NEEDS.matcher(small);
        assertThat(refusal.find()).as(small).isTrue();
        assertThat(small).containsPattern("fitted [45]\\d{5}");

        assertThat(run("-Xmx" + refusal.group(2) + "m", 700_000).strip()).isEqualTo("fitted 700000");
    }

    private static String run(String heap, int cells) throws IOException, InterruptedException {
        return ChildJvm.run(Shrinking.class, heap, "-XX:+UseSerialGC", "-Dcells=" + cells);
    }

    /** Tries ever fewer cells until a fit is accepted. */
    static final class Shrinking {

        public static void main(String[] arguments) {
            int cells = Integer.getInteger("cells");
            while (!fits(cells)) {
                cells -= cells / 20;
            }
        }

        private static boolean fits(int cells) {
            Simulation simulation =
                    Simulation.completion(1000, 1000, 3, cells / (3 * 1997.0), Noise.named("outliers"), 0.1, 1);
            try {
                Fit fit = Recovery.builder()
                        .plain(true)
                        .rank(3)
                        .loss(Loss.adaptive())
                        .build()
                        .fit(simulation.problem());
                // Reading the simulation here keeps its arrays alive throughout, as a caller's are.
                System.out.println((fit.converged() ? "fitted " : "stopped at ") + simulation.values().length);
                return true;
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
                return false;
            }
        }
    }
}
