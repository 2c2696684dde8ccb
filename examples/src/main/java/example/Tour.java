package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.rankfit.Fit;
import org.rankfit.Interval;
import org.rankfit.KernelLoss;
import org.rankfit.Loss;
import org.rankfit.Outlier;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Session;
import org.rankfit.Start;

/** The library's main calls, in the order of docs/library.md. */
public final class Tour {

    private final Readings readings = new Readings();

    private Tour() {}

    public static void main(String[] args) throws Exception {
        new Tour().run();
    }

    private void run() throws Exception {
        int rows = Readings.SENSORS;
        int cols = Readings.HOURS;
        int[] rowIndex = readings.sensorOfEach();
        int[] colIndex = readings.hourOfEach();
        double[] values = readings.measure();

        Problem problem = Problem.completion(rows, cols, rowIndex, colIndex, values);
        Fit fit = Recovery.builder().build().fit(problem);
        if (!fit.converged()) System.err.println(fit.summary());
        print("rank %d on the %s backend", fit.rank(), fit.backend());

        byIds();
        use(fit, rowIndex, colIndex);
        saveAndLoad(fit);

        Recovery recovery = Recovery.builder()
                .rank(2)
                .loss(Loss.adaptive())
                .plain(true)
                .threads(1)
                .build();
        ExecutorService executor = Executors.newSingleThreadExecutor();
        try {
            fitWithTimeLimit(recovery, problem, executor);
        } finally {
            executor.shutdown();
        }
        fitAsFarAsTimeAllows(problem);
        refit(recovery, problem, List.of(readings.measure(), readings.measure()));
        kernelLoss();
    }

    private static void byIds() {
        Problem ratings = Problem.builder()
                .add("ann", 7L, 4)
                .add("ann", 9L, 2)
                .add("bob", 7L, 2)
                .build();
        Fit fit = Recovery.builder().build().fit(ratings);
        double guess = fit.predict("bob", 9L);
        print("bob would give film 9 about %.1f", guess);
    }

    private void use(Fit fit, int[] rowIndex, int[] colIndex) {
        double value = fit.predict(3, 17);
        Interval range = fit.interval(3, 17, 0.9);
        double[] estimates = new double[rowIndex.length];
        fit.predict(rowIndex, colIndex, estimates);
        print("the first reading should have been %.2f", estimates[0]);
        print("cell (3, 17) is %.2f, and the truth %.2f", value, readings.truth(3, 17));
        print("nine in ten new readings of it lie from %.2f to %.2f", range.lower(), range.upper());

        for (Outlier outlier : fit.outliers()) {
            print("outlier at (%d, %d), expected %.1f", outlier.row(), outlier.col(), outlier.expected());
        }

        double[] newRow = new double[fit.cols()];
        Arrays.setAll(newRow, hour -> hour % 4 == 0 ? readings.truth(3, hour) : Double.NaN);
        double[] filled = fit.transform(newRow);
        print("a new row like row 3 gets %.2f there", filled[17]);
    }

    private static void saveAndLoad(Fit fit) throws IOException {
        Path path = Files.createTempFile("model", ".npz");
        fit.save(path);
        Fit same = Fit.load(path);
        print("the saved model predicts %.2f", same.predict(3, 17));
        Files.delete(path);
    }

    private static void fitWithTimeLimit(Recovery recovery, Problem problem, ExecutorService executor)
            throws InterruptedException, ExecutionException {
        Future<Fit> running = executor.submit(() -> recovery.fit(problem));
        try {
            print("in time: %s", running.get(30, TimeUnit.SECONDS));
        } catch (TimeoutException e) {
            running.cancel(true);
        }
    }

    private static void fitAsFarAsTimeAllows(Problem problem) {
        long began = System.nanoTime();
        Fit soFar = Recovery.builder()
                .progress((stage, iteration, objective) -> System.nanoTime() - began < 50e6)
                .build()
                .fit(problem);
        print("after 50 ms: %s", soFar);
    }

    private static void refit(Recovery recovery, Problem problem, List<double[]> laterValues) {
        try (Session session = recovery.open(problem)) {
            Start start = Start.spectral();
            for (double[] values : laterValues) {
                Fit latest = session.fit(values, start);
                start = Start.from(latest);
                print("refitted in %d steps", latest.iterations());
            }
        }
    }

    private static void kernelLoss() {
        double[] residuals = {0.1, -0.2, 0.05, 9};
        double[] gradient = new double[residuals.length];
        KernelLoss loss = KernelLoss.of(0.5);
        double value = loss.evaluate(residuals, gradient);
        print("the kernel loss is %.4f, and its slope at the outlier %.4f", value, gradient[3]);
    }

    private static void print(String format, Object... arguments) {
        System.out.println(String.format(Locale.ROOT, format, arguments));
    }
}
