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

/** Prints a JVM's resident memory as it makes one native fit after another, and fails if that grows. */
@Command(name = "memory", description = "Resident memory over a thousand fits on the native backend. Needs Linux.")
public final class MemoryCommand implements Callable<Integer> {

    private static final int FITS = 1000;
    private static final int FITS_PER_ROW = 100;

    /** The first fits load the libraries and keep the compiler busy, which takes memory of its own. */
    private static final int WARM_ROWS = 3;

    /** The compiler's scratch comes and goes by about 10 MB. Operators that were never freed would add 850. */
    private static final int MOST_GROWTH_MEGABYTES = 20;

    @Override
    public Integer call() throws IOException, InterruptedException {
        // A heap that is resident from the start leaves only native memory to grow.
        Child child = Child.run(Child.java(
                List.of("--add-modules=jdk.incubator.vector", "-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch"),
                ManyFits.class));
        long[] resident = child.output().lines().mapToLong(Long::parseLong).toArray();
        System.out.println("| Fits | Resident MB |");
        System.out.println("|--:|--:|");
        for (int row = 0; row < resident.length; row++) {
            System.out.printf(Locale.ROOT, "| %,d | %d |%n", (row + 1) * FITS_PER_ROW, resident[row]);
        }
        long growth = resident[resident.length - 1] - resident[WARM_ROWS - 1];
        boolean flat = growth <= MOST_GROWTH_MEGABYTES;
        System.out.printf(
                Locale.ROOT,
                "%nGrowth after %d fits: %d MB. Target: at most %d, %s.%n",
                WARM_ROWS * FITS_PER_ROW,
                growth,
                MOST_GROWTH_MEGABYTES,
                flat ? "met" : "MISSED");
        return flat ? 0 : 1;
    }

    /** The child's program. Each fit has its own native operator and threads, and calls both OpenBLAS and the C. */
    public static final class ManyFits {

        private ManyFits() {}

        /** Prints the resident megabytes for each row of the table. */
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
            for (int fits = 1; fits <= FITS; fits++) {
                if (!recovery.fit(problem).converged()) {
                    throw new IllegalStateException("fit " + fits + " did not converge");
                }
                if (fits % FITS_PER_ROW == 0) {
                    System.out.println(Child.megabytes(ProcessHandle.current().pid(), "VmRSS"));
                }
            }
        }
    }
}
