package org.rankfit.bench.solvers;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.rankfit.Problem;
import org.rankfit.Solver;
import org.rankfit.cli.page.Table;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Gauss-Newton on point tracks from structure from motion, whose banded gaps give many poor minima. */
@Command(
        name = "tracks",
        description = "gauss-newton from random starts, beside the best known fits of the dinosaur and the giraffe.")
final class TracksCommand extends Check {

    /** The best known values are given to six decimals. */
    private static final double ROUNDING = 1e-6;

    private static final double SHARE_TO_REACH = 0.9;

    /** Ranks and values are those of Hong and Fitzgibbon (2015), Table 4. */
    private record Tracks(String name, int rank, double bestKnown, int restarts, int trials) {}

    private static final List<Tracks> ALL = List.of(
            new Tracks("dinosaur-trimmed", 4, 1.084673, 0, 10),
            new Tracks("giraffe", 6, 0.322795, 0, 5),
            new Tracks("dinosaur", 4, 1.134558, 6, 1));

    @Parameters(
            paramLabel = "FOLDER",
            description = "Holds dinosaur-trimmed.csv, giraffe.csv and dinosaur.csv, as row,col,value.")
    private Path folder = Path.of(".");

    @Override
    Table run() {
        for (Tracks tracks : ALL) {
            if (!Files.isRegularFile(file(tracks))) {
                throw refusal("there is no file " + file(tracks));
            }
        }
        Table table = new Table("Tracks", "Restarts", "Lowest RMS", "Trials at the target", "Median seconds", "Target");
        for (Tracks tracks : ALL) {
            Measurements cells =
                    Readers.measurements(file(tracks), ReadOptions.defaults().withLayout("triplets"));
            Problem problem =
                    Problem.completion(cells.rows(), cells.cols(), cells.rowIndex(), cells.colIndex(), cells.values());
            List<Timed> fits = seeds(tracks.trials)
                    .mapToObj(seed -> Timed.of(
                            leastSquares(tracks.rank, Solver.gaussNewton(), seed)
                                    .restarts(tracks.restarts),
                            problem))
                    .toList();
            double[] errors = fits.stream()
                    .mapToDouble(timed -> timed.fit().trainRmse())
                    .sorted()
                    .toArray();
            long reached = Arrays.stream(errors)
                    .filter(error -> error < tracks.bestKnown + ROUNDING)
                    .count();
            table.row(
                    tracks.name,
                    tracks.restarts,
                    String.format(Locale.ROOT, "%.6f", errors[0]),
                    reached + " of " + errors.length,
                    median(fits, Timed::seconds),
                    verdict(Double.toString(tracks.bestKnown), reached >= SHARE_TO_REACH * errors.length));
        }
        return table;
    }

    private Path file(Tracks tracks) {
        return folder.resolve(tracks.name + ".csv");
    }
}
