package org.rankfit.bench.backends;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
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

/** Times cases with JMH, and prints each time as it comes. */
final class Timer {

    private Timer() {}

    /** Times a case in fresh JVMs of its own. */
    static Measurement thoroughly(Case timed) {
        return time(
                timed,
                iterations(5, 400)
                        .forks(2)
                        .warmupIterations(3)
                        .jvmArgsAppend(extraOptions(timed).toArray(String[]::new)));
    }

    /** Times cases in one fresh JVM, since starting one and compiling the kernels takes longer than a quick timing. */
    static List<Measurement> quickly(List<Case> batch) throws IOException, InterruptedException {
        try (ScratchFile results = new ScratchFile(".json")) {
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
            command.addAll(extraOptions(batch.get(0)));
            command.addAll(List.of("-cp", System.getProperty("java.class.path"), Timer.class.getName()));
            command.add(results.path().toString());
            batch.forEach(timed -> command.add(timed.toString()));
            Child.run(new ProcessBuilder(command), "the JVM that times " + batch.get(0) + " and its like");
            return List.of(Json.read(results.path(), Measurement[].class));
        }
    }

    /** The JVM of {@link #quickly}. Its arguments are the file for the results, and then the cases. */
    public static void main(String[] arguments) throws IOException {
        // The check costs a JVM of its own, and every workload leaves its result on the heap anyway.
        System.setProperty("jmh.blackhole.autoDetect", "false");
        List<Measurement> results = Arrays.stream(arguments, 1, arguments.length)
                .map(Case::parse)
                .map(timed -> time(
                        timed,
                        (Targets.restOn(timed) ? iterations(9, 120) : iterations(5, 50))
                                .forks(0)
                                .warmupIterations(1)))
                .toList();
        Json.write(Path.of(arguments[0]), results);
    }

    static Measurement announce(Measurement measurement) {
        System.err.printf(Locale.ROOT, "%-40s %s%n", measurement.of(), Units.timeWithError(measurement));
        return measurement;
    }

    private static List<String> extraOptions(Case timed) {
        return timed.work().equals(Work.WIDE_FMA_LIMIT.name()) ? List.of("-XX:UseAVX=3") : List.of();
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
            return announce(new Measurement(
                    timed, seconds, finding(result, Audit.ALLOCATION), finding(result, Audit.DEVIATION), (int)
                            finding(result, Audit.FINGERPRINT)));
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
