package org.rankfit.bench.race;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.rankfit.cli.simulate.Simulation;

/** Trains LIBMF and softImpute through R. Only their training is timed, and their factors are scored here. */
final class Peers {

    /** Each try of LIBMF has this many times the epochs of the last, or as many times fewer. */
    private static final double RUNG = 1.2;

    private static final int MAX_TRIES = 5;

    private final List<String> script;
    private final Course course;
    private final Simulation simulation;
    private final Path folder;
    private final Path cells;

    /** Takes the command that runs {@code bench/peers/completion.R}. */
    Peers(List<String> script, Course course, Simulation simulation, Path folder) throws IOException {
        this.script = script;
        this.course = course;
        this.simulation = simulation;
        this.folder = folder;
        cells = folder.resolve("cells.bin");
        try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(cells)))) {
            int[] header = {course.size(), course.rank(), simulation.values().length};
            for (int[] integers : List.of(header, simulation.rowIndex(), simulation.colIndex())) {
                for (int integer : integers) {
                    out.writeInt(integer);
                }
            }
            for (double value : simulation.values()) {
                out.writeDouble(value);
            }
        }
    }

    /**
     * Finds two numbers of epochs on either side of the goal, and interpolates the time between them, so that LIBMF is
     * not charged for overshooting. If there are none, returns the last try.
     */
    Lap libmf() throws IOException, InterruptedException {
        Lap last = train("libmf", course.libmf().epochs());
        boolean reached = last.error() <= course.goal();
        for (int tries = 1; tries < MAX_TRIES; tries++) {
            Lap next = train("libmf", (int) Math.round(last.passes() * (reached ? 1 / RUNG : RUNG)));
            if ((next.error() <= course.goal()) != reached) {
                return atGoal(last, next);
            }
            last = next;
        }
        return last;
    }

    Lap softImpute() throws IOException, InterruptedException {
        return train("softimpute", course.softImputePasses());
    }

    /**
     * The error above the noise falls about geometrically. An epoch is taken at the quicker of the two tries' paces.
     */
    private Lap atGoal(Lap a, Lap b) {
        double share =
                (logExcess(course.goal()) - logExcess(a.error())) / (logExcess(b.error()) - logExcess(a.error()));
        double epochs = a.passes() + share * (b.passes() - a.passes());
        double pace = Math.min(a.seconds() / a.passes(), b.seconds() / b.passes());
        return new Lap(epochs * pace, course.goal(), (int) Math.round(epochs), b.process());
    }

    private double logExcess(double error) {
        return Math.log(error - course.noise());
    }

    private Lap train(String peer, int passes) throws IOException, InterruptedException {
        Path factors = folder.resolve("factors.bin");
        List<String> command = new ArrayList<>(script);
        Stream.of(peer, cells, factors, passes, course.libmf().step())
                .map(Object::toString)
                .forEach(command::add);
        Child child = Child.run(command);
        DoubleBuffer numbers = ByteBuffer.wrap(Files.readAllBytes(factors)).asDoubleBuffer();
        double error = course.error(simulation, nextFactor(numbers), nextFactor(numbers));
        return new Lap(Double.parseDouble(child.output().strip()), error, passes, child);
    }

    private double[][] nextFactor(DoubleBuffer numbers) {
        double[][] factor = new double[course.size()][course.rank()];
        for (double[] row : factor) {
            numbers.get(row);
        }
        return factor;
    }
}
