package org.rankfit.tests.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Input past a limit is refused from its start, whatever the heap. Each file has a fault a little way in, which would be
 * named instead if the reader got so far.
 */
@DisabledOnOs(OS.WINDOWS)
@ParameterizedClass
@ValueSource(strings = {"-Xmx256m", "-Xmx4g"})
class QuickRefusalsTest extends Installation {
    private static final int MILLION = 1_000_000;

    private final String heap;

    QuickRefusalsTest(String heap) {
        this.heap = heap;
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(member)) {
            out.write(text.getBytes(UTF_8));
        }
        return member.toByteArray();
    }

    private void writeRepeated(String part, int times, int faultAfter) throws IOException {
        byte[] member = gzip(part);
        try (OutputStream out = Files.newOutputStream(folder.resolve("large.csv.gz"))) {
            for (int i = 0; i < times; i++) {
                out.write(i == faultAfter ? gzip("1,2,3\n") : member);
            }
        }
    }

    private void assertRefused(String data, String message) throws Exception {
        Run run = sh("JAVA_OPTS=" + heap + " rankfit fit " + data);
        assertThat(run.status()).as(run.err()).isEqualTo(2);
        assertThat(run.err()).containsPattern(message).doesNotContain("Exception", "\tat ");
    }

    @Test
    void aGzipOfNothingButGaps() throws Exception {
        writeRepeated("NA\n".repeat(MILLION), 300, 1);
        assertRefused("- <large.csv.gz", "more than 200 times");
    }

    @Test
    void tooManyRows() throws Exception {
        Random random = new Random(1);
        writeRepeated(
                random.ints(MILLION, 0, 30)
                        .mapToObj(i -> i == 0 ? "?\n" : "NA\n")
                        .collect(Collectors.joining()),
                300,
                2);
        assertRefused("large.csv.gz", "million rows or more, but the limit is 100000000");
    }

    @Test
    void aMillionColumns() throws Exception {
        Random random = new Random(2);
        writeRepeated(
                random.ints(MILLION, 0, 2).mapToObj(Integer::toString).collect(Collectors.joining(",", "", "\n")),
                100,
                13);
        assertRefused("large.csv.gz", "million measurements would take [\\d,]+ MB.*-Xmx");
    }
}
