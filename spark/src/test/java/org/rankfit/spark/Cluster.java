package org.rankfit.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A standalone master and one worker of two cores, each a process of its own on the loopback address. */
final class Cluster implements AutoCloseable {
    static final Path HOME = Path.of("target", "spark").toAbsolutePath();
    static final Path JAR = Path.of("target", "rankfit-spark-all.jar").toAbsolutePath();
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** What Spark's own scripts would set. */
    static final Map<String, String> ENVIRONMENT = Map.of(
            "SPARK_HOME",
            HOME.toString(),
            "SPARK_SCALA_VERSION",
            "2.13",
            "SPARK_LOCAL_IP",
            "127.0.0.1",
            "JAVA_HOME",
            System.getProperty("java.home"));

    private static final Duration PATIENCE = Duration.ofMinutes(3);

    final String url;
    private final List<Process> daemons = new ArrayList<>();

    /** A daemon's web page cannot be turned off, so it gets a free port of the loopback address. */
    Cluster(Path folder) throws IOException, InterruptedException {
        Files.writeString(HOME.resolve("RELEASE"), "");
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        url = start(folder.resolve("master.log"), "Starting Spark master at (spark://\\S+)", "master.Master");
        start(
                folder.resolve("worker.log"),
                "(Successfully registered with master)",
                "worker.Worker",
                "--cores",
                "2",
                "--memory",
                "2g",
                "--work-dir",
                folder.resolve("work").toString(),
                url);
    }

    /** Returns the executors' processes, which are the worker's children. */
    List<ProcessHandle> executors() {
        return daemons.get(1).children().toList();
    }

    @Override
    public void close() {
        for (Process daemon : daemons) {
            List<ProcessHandle> children = daemon.descendants().toList();
            daemon.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** Starts a daemon, and returns the group of a pattern once its log has that. */
    private String start(Path log, String ready, String daemon, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                JAVA,
                "@jvm.options",
                "-XX:TieredStopAtLevel=1",
                "-Dspark.master.rest.enabled=false",
                "-Dspark.local.dir=" + log.getParent(),
                "-cp",
                HOME.resolve("jars") + "/*",
                "org.apache.spark.deploy." + daemon,
                "--host",
                "127.0.0.1",
                "--port",
                "0",
                "--webui-port",
                "0"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(ENVIRONMENT);
        Process process = builder.start();
        daemons.add(process);
        for (Instant end = Instant.now().plus(PATIENCE);
                process.isAlive() && Instant.now().isBefore(end);
                Thread.sleep(100)) {
            Matcher found = Pattern.compile(ready).matcher(Files.readString(log));
            if (found.find()) {
                return found.group(1);
            }
        }
        throw new IllegalStateException(daemon + " did not start:\n" + Files.readString(log));
    }
}
