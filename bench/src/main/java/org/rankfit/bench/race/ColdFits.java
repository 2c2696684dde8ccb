package org.rankfit.bench.race;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Times the command on one thread, in a fresh process each time. The time is its own {@code seconds.fit}. */
final class ColdFits implements Contender {

    private static final String HEADER = "row,col,value\n";

    private final List<String> command = new ArrayList<>();

    ColdFits(Path launcher, Course course, Path folder, String... options) throws IOException, InterruptedException {
        Path train = course.train().write(folder.resolve("train.csv"), HEADER, ',');
        Path test = course.test().write(folder.resolve("test.csv"), HEADER, ',');
        command.addAll(
                List.of(launcher.toString(), "fit", train.toString(), "--test=" + test, "--threads=1", "--json"));
        command.addAll(List.of(options));
        // The launcher may have to build first, which must not count.
        Child.run(List.of(launcher.toString(), "--version"));
    }

    @Override
    public Lap lap() throws IOException, InterruptedException {
        Child child = Child.run(command);
        JsonNode json = JsonMapper.shared().readTree(child.output());
        return new Lap(
                json.requiredAt("/seconds/fit").asDouble(),
                json.requiredAt("/test/rmse").asDouble(),
                json.required("rank").asInt(),
                json.required("iterations").asInt(),
                child);
    }
}
