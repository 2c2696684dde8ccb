package org.rankfit.tests.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankfit.tests.store.SampleModelsTest.SAMPLES;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.rankfit.Fit;
import org.rankfit.io.NpzReader;
import org.rankfit.io.NpzWriter;
import org.rankfit.io.WholeFile;

/** A damaged model is refused in a sentence, or else is the model that was saved. */
class DamagedModelTest {
    private static final Path SAMPLE = SAMPLES.resolve("offsets.npz");

    @Property(tries = 300, seed = "1")
    void damagedBytesAreRefusedOrHarmless(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] bytes = Files.readAllBytes(SAMPLE);
        for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
            bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
        }
        Fit loaded;
        try {
            loaded = load(random.nextInt(4) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
        } catch (IOException refusal) {
            assertThat(refusal.getMessage()).containsAnyOf("damaged", "not a rankfit model");
            return;
        }
        assertThat(saved(loaded)).isEqualTo(saved(Fit.load(SAMPLE)));
    }

    /** These pass every checksum, as a file does that was edited in NumPy. */
    @Property(tries = 300, seed = "2")
    void aWrongArrayIsRefusedOrStillPredicts(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        String name;
        int[] shape;
        try (NpzReader sample = new NpzReader(SAMPLE)) {
            name = sample.names().get(random.nextInt(sample.names().size()));
            shape = random.nextInt(4) > 0
                    ? sample.shape(name)
                    : random.ints(random.nextInt(3), 0, 4).toArray();
        }
        double[] values = new double[Arrays.stream(shape).reduce(1, Math::multiplyExact)];
        Arrays.fill(
                values, new double[] {-1, 0, 1, 2.5, 1000, Double.NaN, Double.POSITIVE_INFINITY}[random.nextInt(7)]);
        Fit loaded;
        try {
            loaded = load(with(name, out -> out.doubles(name, values, shape)));
        } catch (IOException refusal) {
            assertThat(refusal.getMessage()).containsAnyOf("damaged", "upgrade");
            return;
        }
        assertThat(loaded.summary()).isNotBlank();
        assertThat(Arrays.stream(loaded.predictRow(0))).allMatch(Double::isFinite);
    }

    @Test
    void aNewerModelAsksForAnUpgrade() {
        assertThatThrownBy(() -> load(with("version", out -> out.ints("version", new int[] {3}))))
                .hasMessage("it has model format 3, but this rankfit reads up to 2; upgrade rankfit");
        assertThatThrownBy(() -> load(with("loss", out -> out.text("loss", "tukey"))))
                .hasMessage("its loss 'tukey' is unknown to this rankfit; upgrade rankfit");
    }

    @Test
    void aMissingArrayIsNamedAndAFurtherOneIsPassedOver() throws IOException {
        assertThatThrownBy(() -> load(with("left", out -> {}))).hasMessageContainingAll("damaged", "'left'");
        assertThatThrownBy(() -> load(with("format", out -> {}))).hasMessage("it is not a rankfit model");
        assertThat(saved(load(with("later", out -> out.text("later", "new"))))).isEqualTo(saved(Fit.load(SAMPLE)));
    }

    /** Returns the sample, compressed, with other arrays in place of one. */
    private static byte[] with(String name, WholeFile.IOConsumer<NpzWriter> replacement) throws IOException {
        ByteArrayOutputStream added = new ByteArrayOutputStream();
        try (NpzWriter out = new NpzWriter(added)) {
            replacement.accept(out);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            copy(Files.readAllBytes(SAMPLE), name + ".npy", out);
            copy(added.toByteArray(), "", out);
        }
        return bytes.toByteArray();
    }

    private static void copy(byte[] archive, String except, ZipOutputStream out) throws IOException {
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(archive))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                if (!entry.getName().equals(except)) {
                    out.putNextEntry(new ZipEntry(entry.getName()));
                    in.transferTo(out);
                }
            }
        }
    }

    private static Fit load(byte[] bytes) throws IOException {
        Path file = Files.createTempFile("rankfit", ".npz");
        try {
            return Fit.load(Files.write(file, bytes));
        } finally {
            Files.delete(file);
        }
    }

    private static byte[] saved(Fit fit) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        fit.save(bytes);
        return bytes.toByteArray();
    }
}
