package org.rankfit.bench.race;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.rankfit.Backend;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints a JVM's resident memory as it makes one native fit after another, and fails if that grows. */
@Command(name = "memory", description = "Resident memory over a thousand fits on the native backend. Needs Linux.")
public final class MemoryCommand implements Callable<Integer> {

    private static final int ROWS = 10;

    /** The first fits load the libraries and keep the compiler busy, which takes memory of its own. */
    private static final int WARM_ROWS = 3;

    /** The compiler's scratch comes and goes by about 10 MB. Operators that were never freed would add 850. */
    private static final int MOST_GROWTH_MEGABYTES = 20;

    @Option(names = "--fits", description = "The fits for each of the ten rows (default: ${DEFAULT-VALUE}).")
    private int fitsPerRow = 100;

    @Override
    public Integer call() throws IOException, InterruptedException {
        // A heap that is resident from the start leaves only native memory to grow.
        Child child = Child.run(Child.java(
                List.of("--add-modules=jdk.incubator.vector", "-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch"),
                ManyFits.class,
                fitsPerRow));
        long[] resident = child.output().lines().mapToLong(Long::parseLong).toArray();
        System.out.println("| Fits | Resident MB |");
        System.out.println("|--:|--:|");
        for (int row = 0; row < resident.length; row++) {
            System.out.printf(Locale.ROOT, "| %,d | %d |%n", (row + 1) * fitsPerRow, resident[row]);
        }
        long growth = resident[resident.length - 1] - resident[WARM_ROWS - 1];
        boolean flat = growth <= MOST_GROWTH_MEGABYTES;
        System.out.printf(
                Locale.ROOT,
                "%nGrowth after %d fits: %d MB%s.%n",
                WARM_ROWS * fitsPerRow,
                growth,
                flat ? "" : ", a LEAK");
        return flat ? 0 : 1;
    }

    /** The child's program. Each fit has its own native operator and threads, and calls both OpenBLAS and the C. */
    public static final class ManyFits {

        private ManyFits() {}

        /** Takes the fits for each row of the table, and prints the resident megabytes after them. */
        public static void main(String[] arguments) throws IOException {
            Problem problem = Simulation.sensing(20, 20, 2, false, 5, Noise.STUDENT, 0.1, 1)
                    .problem();
            Recovery recovery = Recovery.builder()
                    .plain(true)
                    .rank(2)
                    .loss(Loss.named("kernel"))
                    .backend(Backend.named("native"))
                    .threads(2)
                    .build();
            for (int row = 0; row < ROWS; row++) {
                for (int fits = Integer.parseInt(arguments[0]); fits > 0; fits--) {
                    if (!recovery.fit(problem).converged()) {
                        throw new IllegalStateException("a fit did not converge");
                    }
                }
                System.out.println(Child.megabytes(ProcessHandle.current().pid(), "VmRSS"));
            }
        }
    }
}
