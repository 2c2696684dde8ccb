package org.rankfit.bench.backends;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.rankfit.bench.jmh.Audit;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.SuiteBenchmark;
import org.rankfit.bench.jmh.Work;
import org.rankfit.bench.race.Child;
import org.rankfit.bench.race.ColdFits;
import org.rankfit.bench.race.Course;
import org.rankfit.bench.race.Lap;
import org.rankfit.bench.race.Scratch;

/** Times cases, each batch in processes other than this one. */
final class Timer {

    private static final int QUICK_COLD_FITS = 3;
    private static final int COLD_FITS = 7;

    private final boolean quick;
    private final Environment machine;

    Timer(boolean quick, Environment machine) {
        this.quick = quick;
        this.machine = machine;
    }

    List<Measurement> time(List<Case> batch) throws IOException, InterruptedException {
        if (batch.get(0).work().equals(Work.COLD_FIT.name())) {
            return cold(batch);
        }
        return quick ? together(batch) : batch.stream().map(this::alone).toList();
    }

    /** Times a case in fresh JVMs of its own. */
    private Measurement alone(Case timed) {
        return time(
                timed,
                iterations(5, 400)
                        .forks(2)
                        .warmupIterations(3)
                        .jvmArgsAppend(extraOptions(timed).toArray(String[]::new)));
    }

    /** Times cases in one fresh JVM, since starting one and compiling the kernels takes longer than a quick timing. */
    private List<Measurement> together(List<Case> batch) throws IOException, InterruptedException {
        List<String> flags =
                new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
        flags.addAll(extraOptions(batch.get(0)));
        try (Scratch scratch = new Scratch()) {
            Path results = scratch.file("results.json");
            Child.run(Child.java(
                    flags,
                    Timer.class,
                    Stream.concat(Stream.of(results), batch.stream()).toArray()));
            return List.of(Json.read(results, Measurement[].class));
        }
    }

    /** The JVM of {@link #together}. Its arguments are the file for the results, and then the cases. */
    public static void main(String[] arguments) throws IOException {
        // The check costs a JVM of its own, and every workload leaves its result on the heap anyway.
        System.setProperty("jmh.blackhole.autoDetect", "false");
        List<Measurement> results = Arrays.stream(arguments, 1, arguments.length)
                .map(Case::parse)
                .map(timed -> time(timed, iterations(5, 40).forks(0).warmupIterations(1)))
                .toList();
        Json.write(Path.of(arguments[0]), results);
    }

    /** The cases of one size take turns, so that a change in the machine's load touches all alike. */
    private List<Measurement> cold(List<Case> batch) throws IOException, InterruptedException {
        Map<Case, List<Lap>> laps = new LinkedHashMap<>();
        batch.forEach(timed -> laps.put(timed, new ArrayList<>()));
        for (int size : batch.stream().map(Case::size).distinct().toList()) {
            try (Scratch scratch = new Scratch()) {
                ColdFits fits = new ColdFits(Course.soft(size, 1), scratch);
                for (int round = quick ? QUICK_COLD_FITS : COLD_FITS; round > 0; round--) {
                    for (Map.Entry<Case, List<Lap>> each : laps.entrySet()) {
                        Case timed = each.getKey();
                        if (timed.size() == size) {
                            each.getValue().add(fits.lap(timed.threads(), "--backend=" + timed.backend()));
                        }
                    }
                }
            }
        }
        List<Measurement> results = new ArrayList<>();
        laps.forEach((timed, own) -> results.add(new Measurement(
                timed,
                own.stream().map(Lap::seconds).toList(),
                Double.NaN,
                own.get(0).rmse(),
                own.get(0).fingerprint())));
        return results;
    }

    /** HotSpot leaves AVX-512 off on the first processors that had it, but C uses it there, so the limits must too. */
    private List<String> extraOptions(Case timed) {
        return timed.measuresMachine()
                        && machine.vectorBits() == 512
                        && machine.system().endsWith("amd64")
                ? List.of("-XX:UseAVX=3")
                : List.of();
    }

    /**
     * The benchmark warms itself up as it is set up, which uses up JMH's first iteration: so that must be a warm-up.
     */
    private static ChainedOptionsBuilder iterations(int count, int milliseconds) {
        TimeValue each = TimeValue.milliseconds(milliseconds);
        return new OptionsBuilder()
                .measurementIterations(count)
                .measurementTime(each)
                .warmupTime(each);
    }

    private static Measurement time(Case timed, ChainedOptionsBuilder options) {
        options.include(SuiteBenchmark.class.getName())
                .param("id", timed.toString())
                .addProfiler(Audit.class)
                .syncIterations(false)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        try {
            RunResult result = new Runner(options.build()).runSingle();
            List<Double> seconds = result.getBenchmarkResults().stream()
                    .flatMap(fork -> fork.getIterationResults().stream())
                    .map(iteration -> iteration.getPrimaryResult().getScore())
                    .toList();
            return new Measurement(
                    timed, seconds, finding(result, Audit.ALLOCATION), finding(result, Audit.DEVIATION), (int)
                            finding(result, Audit.FINGERPRINT));
        } catch (RunnerException e) {
            throw new IllegalStateException("JMH could not time " + timed, e);
        }
    }

    /** From the last iteration of each fork, because JMH's own summary would count the other iterations as zeros. */
    private static double finding(RunResult result, String name) {
        return result.getBenchmarkResults().stream()
                .flatMap(fork -> fork.getIterationResults().stream())
                .flatMap(iteration ->
                        Stream.ofNullable(iteration.getSecondaryResults().get(name)))
                .mapToDouble(found -> found.getStatistics().getMean())
                .max()
                .orElseThrow();
    }
}
