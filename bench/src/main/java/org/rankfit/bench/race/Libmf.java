package org.rankfit.bench.race;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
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
final class Libmf implements Contender {

    static final List<String> PROGRAMS = List.of("mf-train", "mf-predict");

    private static final int EPOCHS = 20;
    private static final double STEP = 0.1;

    /** Once the program has ended, all that is left is to copy the end of its model. */
    private static final int PATIENCE_SECONDS = 30;

    /** The settings that depend on the problem. */
    record Tuning(int components, double l2) {}

    private final Path programs;
    private final Tuning tuning;
    private final Cells testCells;
    private final Path folder;
    private final Path train;
    private final Path test;

    Libmf(Path programs, Tuning tuning, Course course, Path folder) throws IOException {
        this.programs = programs;
        this.tuning = tuning;
        this.folder = folder;
        testCells = course.test();
        train = course.train().write(folder.resolve("train.txt"), "", ' ');
        test = testCells.write(folder.resolve("test.txt"), "", ' ');
    }

    @Override
    public Lap lap() throws IOException, InterruptedException {
        Path started = folder.resolve("started");
        Path ended = folder.resolve("ended");
        Path model = folder.resolve("model.txt");
        Child.run(List.of("mkfifo", started.toString(), ended.toString()));
        FutureTask<Double> clock = new FutureTask<>(() -> secondsBetween(started, ended, model));
        // If the program fails, this thread waits at a pipe for ever, and must not keep the JVM alive.
        Thread watcher = new Thread(clock, "libmf-clock");
        watcher.setDaemon(true);
        watcher.start();

        List<Object> arguments = new ArrayList<>(List.of("--quiet", "-s", 1, "-t", EPOCHS, "-r", STEP));
        arguments.addAll(List.of("-k", tuning.components(), "-l2", tuning.l2(), "-p", started, train, ended));
        Child child = run("mf-train", arguments);
        try {
            double seconds = clock.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            return new Lap(seconds, rmse(model), tuning.components(), EPOCHS, child);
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
        Path predictions = folder.resolve("predictions.txt");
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
