package org.rankfit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.Fit;

/** The jars on a real cluster of two executors. */
class ClusterIT {
    /** These JVMs are too short-lived to repay their optimising compiler. */
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private static final String SMALL_RACE = "--cells 2e4 --als 4/0.1/3 --outlier-cells 2e4 --outlier-als 4/0.1/3";

    @TempDir
    static Path folder;

    private static Cluster cluster;

    /** Counts what happens, and kills an executor when so many jobs have ended. */
    private static final class Saboteur extends SparkListener {
        final AtomicInteger jobs = new AtomicInteger();
        final AtomicInteger lost = new AtomicInteger();
        final Set<String> working = ConcurrentHashMap.newKeySet();
        volatile int fatal = -1;

        @Override
        public void onJobEnd(SparkListenerJobEnd job) {
            if (jobs.incrementAndGet() == fatal) {
                cluster.executors().get(0).destroyForcibly();
            }
        }

        @Override
        public void onTaskEnd(SparkListenerTaskEnd task) {
            working.add(task.taskInfo().executorId());
        }

        @Override
        public void onExecutorRemoved(SparkListenerExecutorRemoved executor) {
            lost.incrementAndGet();
        }
    }

    @BeforeAll
    static void start() throws IOException, InterruptedException {
        cluster = new Cluster(folder);
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    /** The executor dies after the lineage has been cut, so the fit needs both the replicas and what it can compute again. */
    @Test
    void losingAnExecutorChangesNoBit() throws Exception {
        try (SparkSession spark = SparkSession.builder()
                .master(cluster.url)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.jars", Cluster.JAR.toString())
                .config("spark.cores.max", 2)
                .config("spark.executor.cores", 1)
                .config("spark.executor.extraJavaOptions", QUICK_START)
                .config("spark.scheduler.minRegisteredResourcesRatio", 1)
                .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "3min")
                .config("spark.shuffle.io.maxRetries", 0)
                .config("spark.sql.shuffle.partitions", 2)
                .getOrCreate()) {
            Saboteur saboteur = new Saboteur();
            spark.sparkContext().addSparkListener(saboteur);
            Dataset<Row> frame = Cases.frame(
                    spark,
                    Cases.cells(
                            900,
                            500,
                            0.2,
                            (user, item, entry, random) ->
                                    random.nextInt(20) == 0 ? 30 : entry + 0.3 * random.nextGaussian()));
            Rankfit estimator = new Rankfit().setNumBlocks(4).setMaxIter(8);

            RankfitModel undisturbed = estimator.fit(frame);
            spark.sparkContext().listenerBus().waitUntilEmpty();
            int jobs = saboteur.jobs.get();
            assertThat(saboteur.working).hasSize(2);
            assertThat(cluster.executors()).hasSize(2);

            saboteur.fatal = jobs + 3 * jobs / 4;
            RankfitModel disturbed = estimator.fit(frame);
            spark.sparkContext().listenerBus().waitUntilEmpty();
            assertThat(saboteur.lost).hasValue(1);

            // The first model has lived through the loss too.
            Fit expected = undisturbed.toFit();
            Fit actual = disturbed.toFit();
            assertThat(actual.leftFactor()).isEqualTo(expected.leftFactor());
            assertThat(actual.rightFactor()).isEqualTo(expected.rightFactor());
            assertThat(actual.outliers()).hasSameSizeAs(expected.outliers()).hasSizeGreaterThan(4000);
        }
    }

    /** Runs the page's commands in a folder of links, with the benchmark at a small size. */
    @Test
    void theManualsCommandsRun(@TempDir Path work) throws IOException, InterruptedException {
        Path root = Path.of("..").toRealPath();
        for (String name : List.of("examples", "spark", "rankfit")) {
            Files.createSymbolicLink(work.resolve(name), root.resolve(name));
        }
        String commands = Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(root.resolve("docs/spark.md")))
                .results()
                .map(block -> block.group(1).replace("&&", ";").replaceAll("--cells .*", SMALL_RACE))
                .collect(Collectors.joining());
        // Spark's own spark-submit is a script that only its archive has. It starts this class.
        String functions = """
                rankfit() { ./rankfit "$@"; }
                spark-submit() {
                  "$JAVA_HOME/bin/java" @spark/jvm.options $JAVA_OPTS -Dlog4j2.configurationFile=spark/log4j2.properties \\
                    -cp "$SPARK_HOME/jars/*" org.apache.spark.deploy.SparkSubmit "$@"
                }
                """;
        Path log = work.resolve("log");
        ProcessBuilder builder = new ProcessBuilder("bash", "-euxc", functions + commands)
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(Cluster.ENVIRONMENT);
        builder.environment().put("JAVA_OPTS", QUICK_START);
        builder.environment().put("MASTER", cluster.url);

        int status = builder.start().waitFor();

        assertThat(status).as(Files.readString(log)).isZero();
        assertThat(Files.readString(log))
                .containsPattern("\"backend\":\"(native|vector)\"")
                .contains("prediction", "ALS");
    }
}
