package org.rankfit.cli;

import java.io.IOException;
import java.util.Iterator;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Observation;
import org.rankfit.cli.simulate.Simulation;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        description = {
            "Write a test problem and its truth.",
            "The truth is U V' with standard normal factors. Cells are sampled uniformly, or with --operator "
                    + "the truth is sensed by standard normal matrices.",
            "",
            "With s for the noise's scale, sd for the clean measurements' standard deviation, and N for a standard "
                    + "normal draw, the noises are:",
            "  gaussian, laplace, uniform   of standard deviation s",
            "  student, cauchy              s times Student's t with 2 degrees of freedom, or with 1",
            "  outliers, one-sided          gaussian, and a fifth get 10 sd N, or 10 sd |N|, added",
            "  bimodal                      s (1 or -1, plus 0.2 N)",
            "  exponential                  s (Exp(1) - 1)",
            "  mixed-scale                  s N, times one of 0.2, 1 and 3",
            ""
        },
        footer = {
            "  rankfit simulate --noise outliers --data data.csv --truth truth.npy",
            "  rankfit fit data.csv --rank 5 --test truth.npy",
            "",
            "  rankfit simulate --psd --operator A.npy --data y.npy --truth truth.npy",
            "  rankfit fit y.npy --operator A.npy --psd --rank 5 --test truth.npy"
        })
final class SimulateCommand implements Callable<Integer> {

    /** Both sizes fit in a second or two. Each sensing measurement costs a whole matrix. */
    private static final int COMPLETION_ROWS = 300;

    private static final int SENSING_ROWS = 40;

    @Option(names = "--rows", paramLabel = "N", description = "The default is 300, or 40 with --operator.")
    private @Nullable Integer rows;

    @Option(names = "--cols", paramLabel = "N", description = "The default is the number of rows.")
    private @Nullable Integer cols;

    @Option(names = "--rank", paramLabel = "N", description = "The default is ${DEFAULT-VALUE}.")
    private int rank = 5;

    @Option(names = "--psd", description = "Make the truth positive semidefinite, with V = U. Needs --operator.")
    private boolean positiveSemidefinite;

    @Option(
            names = "--oversampling",
            paramLabel = "X",
            description =
                    "Measurements for each degree of freedom, of which rank k has k (rows + cols - k), or with --psd "
                            + "k rows - k (k - 1)/2. The default is ${DEFAULT-VALUE}.")
    private double oversampling = 10;

    @Option(
            names = "--noise",
            paramLabel = "NAME",
            completionCandidates = NoiseNames.class,
            description = "One of ${COMPLETION-CANDIDATES}. The default is gaussian.")
    private @Nullable Noise askedNoise;

    @Option(
            names = "--observe",
            paramLabel = "KIND",
            description = "values (the default); bits, which are 1 with probability 1/(1 + exp(-M)); or Poisson counts "
                    + "with mean exp(M/sqrt(rank)). Bits and counts get no noise, and their truth is their mean.")
    private Observation observation = Observation.VALUES;

    @Option(
            names = "--level",
            paramLabel = "X",
            description = "The noise's scale over the clean measurements' standard deviation. "
                    + "The default is ${DEFAULT-VALUE}.")
    private double level = 0.1;

    @Option(names = "--seed", paramLabel = "N", description = "The default is ${DEFAULT-VALUE}.")
    private long seed = 1;

    @ArgGroup(validate = false, heading = "%nOutput:%n")
    private SimulationFiles files = new SimulationFiles();

    private final Console console;

    SimulateCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        files.checkPaths();
        if (positiveSemidefinite && !files.sensing()) {
            throw new IllegalArgumentException("--psd is for sensing problems; add --operator A.npy");
        }
        boolean drawn = observation != Observation.VALUES;
        if (drawn && (files.sensing() || askedNoise != null)) {
            throw new IllegalArgumentException("--observe " + observation
                    + " samples cells, with noise of their own; drop --operator and --noise");
        }
        Noise noise = drawn ? Noise.NONE : Objects.requireNonNullElse(askedNoise, Noise.GAUSSIAN);
        int rowCount = rows != null ? rows : files.sensing() ? SENSING_ROWS : COMPLETION_ROWS;
        int colCount = cols != null ? cols : rowCount;
        console.showStatus("simulating");
        Simulation simulation = files.sensing()
                ? Simulation.sensing(rowCount, colCount, rank, positiveSemidefinite, oversampling, noise, level, seed)
                : Simulation.completion(rowCount, colCount, rank, oversampling, noise, level, seed);
        console.showStatus("writing");
        files.write(
                simulation,
                observation.draw(simulation.values(), rank, seed),
                row -> observation.means(simulation.trueRow(row), rank));
        console.print(String.format(
                Locale.ROOT,
                "Wrote %,d measurements of a %,d x %,d matrix of rank %d.",
                simulation.values().length,
                rowCount,
                colCount,
                rank));
        console.print(
                drawn
                        ? "They are " + observation + ", and the truth is their mean."
                        : String.format(
                                Locale.ROOT,
                                "Their standard deviation was %.4g before the noise (%s, of scale %.4g).",
                                simulation.cleanDeviation(),
                                noise,
                                simulation.sigma()));
        return ExitCode.OK;
    }

    static final class NoiseNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Noise.names().iterator();
        }
    }
}
