package org.rankfit.tests.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.formats.Writers;
import org.rankfit.io.NpyWriter;

/** What is too large is refused at once with its size, and what is only large in name is served. */
class LimitsTest extends Workspace {
    private static final String SMALL_HEAP = "-Xmx64m";
    private static final String BANNER = "%%MatrixMarket matrix coordinate real general\n";

    /** The last line would be refused first if the reader got so far. */
    private static final String MANY = "row,col,value\n" + "1,2,3\n".repeat(3_000_000) + "oops,";

    private static final String SIZE_OF_MANY = "about (2.9|3.0) million measurements would take 13. MB.*-Xmx1g";

    @Test
    void aLongFileIsRefusedEarlyWithTheSizeOfAllOfIt() throws Exception {
        write("long.csv", MANY);
        Run run = runProcess(SMALL_HEAP, "", "fit @long.csv");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).containsPattern(SIZE_OF_MANY);
    }

    @Test
    void soIsALongPipe() throws Exception {
        assertThat(runProcess(SMALL_HEAP, MANY, "fit -").err()).containsPattern(SIZE_OF_MANY);
    }

    @Test
    void aHeaderThatClaimsMoreThanTheFileHoldsIsRefused() throws IOException {
        write("cut.mtx", BANNER + "9 9 1000000000\n1 1 1\n");
        write("array.mtx", BANNER.replace("coordinate", "array") + "100000 100000\n1\n");
        assertThat(run("fit @cut.mtx").err()).contains("line 2", "at least 6000000000 bytes");
        assertThat(run("fit @array.mtx").err()).contains("line 2", "at least 20000000000 bytes");
    }

    @Test
    void aPipedHeaderThatClaimsMoreThanTheHeapHoldsIsRefused() throws Exception {
        Run run = runProcess(SMALL_HEAP, BANNER + "9 9 1000000000\n1 1 1\n", "fit -");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("standard input", "1,000,000,000 measurements would take 45,777 MB");
    }

    @Test
    void emptyRowsTakeNoRoomInTheHeapOrTheModel() throws Exception {
        write("wide.mtx", BANNER + "1000000 1000000 3\n1 1 1\n1 1000000 2\n1000000 1 3\n");
        write("cells.csv", "row,col\n1000000,1000000\n0,1\n");
        runProcess(SMALL_HEAP, "", "fit @wide.mtx --model @m.npz" + EXACT).succeeded();
        assertThat(bytes("m.npz")).hasSizeLessThan(50_000);
        List<String> lines = run("predict @m.npz @cells.csv").lines();
        assertThat(field(lines.get(1), 3)).isCloseTo(6, within(1e-6));
        assertThat(lines.get(2)).endsWith("false");
    }

    @Test
    void gzipThatGrowsBeyondTheLimitIsRefused() throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(member)) {
            out.write((" ".repeat((1 << 20) - 1) + "\n").getBytes(UTF_8));
        }
        try (OutputStream out = Files.newOutputStream(folder.resolve("blanks.csv.gz"))) {
            for (int megabyte = 0; megabyte < 300; megabyte++) {
                member.writeTo(out);
            }
        }
        Run run = run("fit @blanks.csv.gz");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("blanks.csv.gz", "more than 200 times");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theNativeBackendTakesSensingMatricesLargerThanTheHeap(boolean columnMajor) throws Exception {
        int count = 2400;
        int side = 50;
        double[] entries = new SplittableRandom(1)
                .doubles((long) count * side * side, -1, 1)
                .toArray();
        double[] values = new double[count];
        for (int i = 0; i < entries.length; i++) {
            int row = columnMajor ? i / count % side : i / side % side;
            int col = columnMajor ? i / count / side : i % side;
            values[columnMajor ? i % count : i / side / side] += entries[i] * (row + 1) * (col - 7);
        }
        Writers.vector(folder.resolve("y.npy"), values);
        try (OutputStream out = Files.newOutputStream(folder.resolve("a.npy"))) {
            ByteArrayOutputStream header = new ByteArrayOutputStream();
            NpyWriter.startDoubles(header, count, side, side);
            out.write(header.toString(ISO_8859_1)
                    .replace("False", columnMajor ? "True " : "False")
                    .getBytes(ISO_8859_1));
            NpyWriter.append(out, entries);
        }
        String fit = "fit @y.npy --operator @a.npy --estimate @m.csv" + EXACT;

        Run refused = runProcess("-Xmx20m", "", fit + " --backend scalar");
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("a.npy", "46 MB", "-Xmx", "--backend native");

        runProcess("-Xmx20m", "", fit + " --backend native").succeeded();
        assertThat(field("m.csv", 3, 20)).isCloseTo(3 * 12, within(1e-6));
    }

    @Test
    void sensingMatricesThatFillMostOfTheHeapAreNotCopied() throws Exception {
        run("simulate --rows 50 --rank 1 --oversampling 20 --noise none --data @y.npy --operator @a.npy")
                .succeeded();
        assertThat(Files.size(folder.resolve("a.npy"))).isGreaterThan(36 << 20);
        runProcess(SMALL_HEAP, "", "fit @y.npy --operator @a.npy --max-iterations 1" + EXACT)
                .succeeded();
    }
}
