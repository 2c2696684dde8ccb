package org.rankfit.bench.race;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Times the command, in a fresh process each time. The time is its own {@code seconds.fit}. */
public final class ColdFits {

    private static final String HEADER = "row,col,value\n";

    private final String launcher =
            Path.of(System.getProperty("rankfit.root", "."), "rankfit").toString();
    private final Path train;
    private final Path test;
    private final Path model;

    public ColdFits(Course course, Scratch scratch) throws IOException, InterruptedException {
        train = course.train().write(scratch.file("train.csv"), HEADER, ',');
        test = course.test().write(scratch.file("test.csv"), HEADER, ',');
        model = scratch.file("model.npz");
        // The launcher may have to build first, which must not count.
        Child.run(List.of(launcher, "--version"));
    }

    /** The lap's fingerprint is that of the model's file. */
    public Lap lap(int threads, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(launcher, "fit", train.toString(), "--test=" + test));
        command.addAll(List.of("--model=" + model, "--threads=" + threads, "--json"));
        command.addAll(List.of(options));
        Child child = Child.run(command);
        JsonNode json = JsonMapper.shared().readTree(child.output());
        return new Lap(
                json.requiredAt("/seconds/fit").asDouble(),
                json.requiredAt("/test/rmse").asDouble(),
                json.required("rank").asInt(),
                json.required("iterations").asInt(),
                Arrays.hashCode(Files.readAllBytes(model)),
                child.peakMegabytes());
    }
}
