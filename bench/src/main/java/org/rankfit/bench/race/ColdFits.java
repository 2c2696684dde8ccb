package org.rankfit.bench.race;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankfit.Fit;
import org.rankfit.cli.simulate.Simulation;

/** Times the command, in a fresh process each time. The time is its own {@code seconds.fit}, with default stopping. */
final class ColdFits {

    private static final Pattern FIT_SECONDS = Pattern.compile("\"fit\"\\s*:\\s*([-+.\\deE]+)");

    private final Path launcher;
    private final Course course;
    private final Simulation simulation;
    private final Path folder;
    private final Path data;

    ColdFits(Path launcher, Course course, Simulation simulation, Path folder)
            throws IOException, InterruptedException {
        this.launcher = launcher;
        this.course = course;
        this.simulation = simulation;
        this.folder = folder;
        data = folder.resolve("cells.csv");
        try (Writer out = Files.newBufferedWriter(data)) {
            out.write("row,col,value\n");
            for (int i = 0; i < simulation.values().length; i++) {
                out.write(simulation.rowIndex()[i] + "," + simulation.colIndex()[i] + ","
                        + simulation.values()[i] + "\n");
            }
        }
        // The launcher may have to build first, which must not count.
        Child.run(List.of(launcher.toString(), "--version"));
    }

    Lap median(String loss, int repeats) throws IOException, InterruptedException {
        List<Lap> laps = new ArrayList<>();
        while (laps.size() < repeats) {
            laps.add(lap(loss));
        }
        return Lap.median(laps);
    }

    private Lap lap(String loss) throws IOException, InterruptedException {
        Path model = folder.resolve("model.npz");
        List<String> command =
                new ArrayList<>(List.of(launcher.toString(), "fit", data.toString(), "--model=" + model));
        command.addAll(List.of("--plain", "--rank=" + course.rank(), "--loss=" + loss, "--threads=1", "--json"));
        Child child = Child.run(command);
        Matcher seconds = FIT_SECONDS.matcher(child.output());
        if (!seconds.find()) {
            throw new IOException("the command did not print seconds.fit:\n" + child.output());
        }
        Fit fit = Fit.load(model);
        double error = course.error(
                simulation, inOrder(fit.leftFactor(), fit.rowLabels()), inOrder(fit.rightFactor(), fit.colLabels()));
        return new Lap(Double.parseDouble(seconds.group(1)), error, fit.iterations(), child);
    }

    private double[][] inOrder(double[][] factor, List<String> labels) {
        double[][] ordered = new double[course.size()][course.rank()];
        for (int i = 0; i < factor.length; i++) {
            ordered[Integer.parseInt(labels.get(i))] = factor[i];
        }
        return ordered;
    }
}
