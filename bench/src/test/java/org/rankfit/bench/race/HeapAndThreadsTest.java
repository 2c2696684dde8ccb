package org.rankfit.bench.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.Recovery;

/** The heap and the threads decide whether and how fast a table is fitted, and never what its model is. */
class HeapAndThreadsTest {

    private static final Pattern REFUSAL = Pattern.compile("needs about (\\d+) MB, but the Java heap holds \\d+ MB");

    @Test
    void theHeapThatARefusalNamesGivesOnOneThreadTheFileOfALargeHeapOnTwo(@TempDir Path folder) throws Exception {
        Path small = folder.resolve("small.npz");
        String output = fit(20, 1, small);
        Matcher refusal = REFUSAL.matcher(output);
        assertThat(refusal.find()).as(output).isTrue();
        assertThat(small).doesNotExist();
        int needed = Integer.parseInt(refusal.group(1));
        assertThat(needed).isBetween(21, 64);

        Path large = folder.resolve("large.npz");
        assertThat(fit(needed, 1, small)).isEmpty();
        assertThat(fit(1024, 2, large)).isEmpty();
        assertThat(small).hasSameBinaryContentAs(large);
    }

    private static String fit(int megabytes, int threads, Path model) throws IOException, InterruptedException {
        List<String> flags =
                List.of("--add-modules=jdk.incubator.vector", "-XX:+UseSerialGC", "-Xmx" + megabytes + "m");
        return Child.run(Child.java(flags, OneFit.class, threads, model)).output();
    }

    /** Takes the threads and the model's file, and prints nothing unless the fit is refused. */
    static final class OneFit {

        public static void main(String[] arguments) throws IOException {
            Recovery recovery =
                    Recovery.builder().threads(Integer.parseInt(arguments[0])).build();
            try {
                recovery.fit(Course.soft(2000, 1500, 200_000, 1).train().problem())
                        .save(Path.of(arguments[1]));
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }

        private OneFit() {}
    }
}
