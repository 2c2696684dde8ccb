package org.rankfit.spark.command;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where Spark runs. */
final class SessionOptions {
    @Option(names = "--master", paramLabel = "URL", description = "Spark's master; local[*] by default.")
    private @Nullable String master;

    @Option(
            names = "--conf",
            paramLabel = "KEY=VALUE",
            description = "A setting of Spark, such as spark.executor.memory=8g. May be repeated.")
    private Map<String, String> settings = new LinkedHashMap<>();

    /** A session that the command opened, and stops, or one that was there before. */
    record Session(SparkSession spark, boolean isOwn) implements AutoCloseable {
        @Override
        public void close() {
            if (isOwn) {
                spark.stop();
            }
        }
    }

    /** What spark-submit has set stays. A local session listens on the loopback address alone. */
    Session open() {
        SparkConf conf = new SparkConf();
        settings.forEach(conf::set);
        conf.setMaster(master == null ? conf.get("spark.master", "local[*]") : master)
                .setIfMissing("spark.app.name", "rankfit")
                .setIfMissing("spark.ui.enabled", "false");
        if (conf.get("spark.master").startsWith("local")) {
            conf.setIfMissing("spark.driver.host", "127.0.0.1").setIfMissing("spark.driver.bindAddress", "127.0.0.1");
        } else {
            conf.setIfMissing("spark.jars", String.join(",", JavaSparkContext.jarOfClass(Main.class)))
                    .setIfMissing("spark.executor.extraJavaOptions", "--add-modules=jdk.incubator.vector");
        }
        boolean isOwn = SparkSession.getDefaultSession().isEmpty();
        return new Session(SparkSession.builder().config(conf).getOrCreate(), isOwn);
    }
}
