package org.rankfit.bench.race;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Times the training of LIBMF (github.com/cjlin1/libmf) on one thread, with its set-up and without its reading or
 * saving.
 *
 * <p>{@code mf-train} opens its validation file as soon as it has read the cells, and its model file as soon as it has
 * trained. Both are named pipes here, whose opening the other end sees, so the clock runs from one to the other.
 */
final class Libmf {

    static final List<String> PROGRAMS = List.of("mf-train", "mf-predict");

    /** Once the program has ended, all that is left is to copy the end of its model. */
    private static final int PATIENCE_SECONDS = 30;

    /** The settings that depend on the problem. */
    record Tuning(int components, double l2, double step, int epochs) {

        /** Each try has this many times the epochs of the last, or as many times fewer. */
        private static final double RUNG = 1.2;

        private static final int MOST_TRIES = 8;

        interface Trainer {
            Lap lap(Tuning tuning) throws IOException, InterruptedException;
        }

        /**
         * Returns these settings with just enough epochs for a test RMSE. It finds two tries on either side of that, between
         * which the error falls about geometrically. If there are none, it returns the last try.
         */
        Tuning reaching(double goal, Trainer trainer) throws IOException, InterruptedException {
            Lap last = trainer.lap(this);
            boolean reached = last.rmse() <= goal;
            for (int tries = 1; tries < MOST_TRIES; tries++) {
                Lap next = trainer.lap(withEpochs(last.passes() * (reached ? 1 / RUNG : RUNG)));
                if ((next.rmse() <= goal) != reached) {
                    double share = Math.log(goal / last.rmse()) / Math.log(next.rmse() / last.rmse());
                    return withEpochs(last.passes() + share * (next.passes() - last.passes()));
                }
                last = next;
            }
            return withEpochs(last.passes());
        }

        private Tuning withEpochs(double count) {
            return new Tuning(components, l2, step, (int) Math.ceil(count));
        }
    }

    private final Path programs;
    private final Cells testCells;
    private final Scratch scratch;
    private final Path train;
    private final Path test;

    Libmf(Path programs, Course course, Scratch scratch) throws IOException {
        this.programs = programs;
        this.scratch = scratch;
        testCells = course.test();
        train = course.train().write(scratch.file("train.txt"), "", ' ');
        test = testCells.write(scratch.file("test.txt"), "", ' ');
    }

    Lap lap(Tuning tuning) throws IOException, InterruptedException {
        Path started = scratch.file("started");
        Path ended = scratch.file("ended");
        Path model = scratch.file("model.txt");
        Child.run(List.of("mkfifo", started.toString(), ended.toString()));
        FutureTask<Double> clock = new FutureTask<>(() -> secondsBetween(started, ended, model));
        // If the program fails, this thread waits at a pipe for ever, and must not keep the JVM alive.
        Thread watcher = new Thread(clock, "libmf-clock");
        watcher.setDaemon(true);
        watcher.start();

        List<Object> arguments =
                new ArrayList<>(List.of("--quiet", "-s", 1, "-t", tuning.epochs(), "-r", tuning.step()));
        arguments.addAll(List.of("-k", tuning.components(), "-l2", tuning.l2(), "-p", started, train, ended));
        Child child = run("mf-train", arguments);
        try {
            double seconds = clock.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            int fingerprint = Arrays.hashCode(Files.readAllBytes(model));
            return new Lap(
                    seconds, rmse(model), tuning.components(), tuning.epochs(), fingerprint, child.peakMegabytes());
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("mf-train did not open its validation file and then its model file", e);
        }
    }

    private static double secondsBetween(Path started, Path ended, Path model) throws IOException {
        // LIBMF opens the validation file twice. It finds it empty and then gone, and so validates nothing.
        OutputStream validation = Files.newOutputStream(started, StandardOpenOption.WRITE);
        Files.delete(started);
        long from = System.nanoTime();
        validation.close();
        try (InputStream saved = Files.newInputStream(ended)) {
            long to = System.nanoTime();
            Files.delete(ended);
            Files.copy(saved, model, StandardCopyOption.REPLACE_EXISTING);
            return (to - from) / 1e9;
        }
    }

    private double rmse(Path model) throws IOException, InterruptedException {
        Path predictions = scratch.file("predictions.txt");
        run("mf-predict", List.of(test, model, predictions));
        List<String> lines = Files.readAllLines(predictions);
        return testCells.rmse(k -> Double.parseDouble(lines.get(k)));
    }

    private Child run(String program, List<Object> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(programs.resolve(program).toAbsolutePath().toString()));
        arguments.forEach(argument -> command.add(argument.toString()));
        return Child.run(command);
    }
}
