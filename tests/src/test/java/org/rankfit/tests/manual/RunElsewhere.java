package org.rankfit.tests.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;

/**
 * Commands of the manual that build, install or take minutes, with the test or the step of {@code .ci/run} that runs them.
 *
 * @param commands a regular expression
 * @param evidence the text in that file which runs them
 */
record RunElsewhere(String commands, String file, String evidence) {

    private static final String STEPS = ".ci/run";
    private static final String INSTALLING = ".ci/installing.sh";

    private static final List<RunElsewhere> ALL = List.of(
            new RunElsewhere("mvn (verify|package -DskipTests)", STEPS, "maven verify"),
            new RunElsewhere("mvn spotless:apply", STEPS, "spotless:check"),
            new RunElsewhere("mvn install -DskipTests", INSTALLING, "-Dmaven.test.skip=true install"),
            new RunElsewhere("tar -xzf cli/target/rankfit-\\S+ -C \\S+", INSTALLING, "tar --extract --gzip"),
            new RunElsewhere("ln -s \\S+/bin/rankfit \\S+", INSTALLING, "ln -s \"$home/bin/rankfit\""),
            new RunElsewhere("mvn -f examples compile", INSTALLING, "maven --quiet \"$repository\" compile"),
            new RunElsewhere("jlink .*", INSTALLING, "grep '^jlink ' docs/library.md"),
            new RunElsewhere(
                    "examples/target/image/bin/java .*", INSTALLING, "run_example examples/target/image/bin/java"),
            // These steps' tests find the lines themselves, and fail on one that they cannot run.
            new RunElsewhere("(spark/run|spark-submit) .*", STEPS, "ClusterIT"),
            new RunElsewhere("bench/run .*", STEPS, "tagged bench manual"));

    static boolean covers(String command) throws IOException {
        if (command.matches("\\.ci/run( .*)?")) {
            String steps = read(STEPS) + read(INSTALLING);
            return Arrays.stream(command.split(" ")).skip(1).allMatch(step -> steps.contains("step_" + step + "()"));
        }
        for (RunElsewhere runner : ALL) {
            if (command.matches(runner.commands) && read(runner.file).contains(runner.evidence)) {
                return true;
            }
        }
        return false;
    }

    private static String read(String name) throws IOException {
        return Files.readString(Page.ROOT.resolve(name));
    }
}
