package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.Fit;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.internal.store.NpzWriter;

class ModelFileTest {

    private final Fit fit = Examples.plain("adaptive")
            .build()
            .fit(Examples.completion(Noise.OUTLIERS).problem().withLabels(labels("é ", 90), labels("00", 70)));

    @TempDir
    Path folder;

    @Test
    void aSavedFitComesBackWhole() throws IOException {
        Path file = folder.resolve("model.npz");
        fit.save(file);
        Fit loaded = Fit.load(file);
        assertThat(loaded.predictRow(7)).isEqualTo(fit.predictRow(7));
        assertThat(loaded.predict("é 3", "new")).isEqualTo(fit.predict("é 3", "new"));
        assertThat(loaded.summary()).isEqualTo(fit.summary());
        assertThat(Examples.saved(loaded)).isEqualTo(Files.readAllBytes(file));
    }

    @Test
    void damageIsRefusedOrHarmless() throws IOException {
        byte[] whole = Examples.saved(fit);
        Random random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            byte[] damaged = trial % 4 == 0 ? Arrays.copyOf(whole, random.nextInt(1, whole.length)) : whole.clone();
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
            Path file = Files.write(folder.resolve("damaged.npz"), damaged);
            try {
                assertThat(Examples.saved(Fit.load(file))).isEqualTo(whole);
            } catch (IOException e) {
                assertThat(e.getMessage()).containsAnyOf("damaged", "not a rankfit model", "array");
            }
        }
    }

    @Test
    void aNewerFormatAsksForAnUpgrade() throws IOException {
        Path file = folder.resolve("newer.npz");
        try (NpzWriter out = new NpzWriter(Files.newOutputStream(file))) {
            out.text("format", "rankfit-model");
            out.ints("version", new int[] {99});
        }
        assertThatThrownBy(() -> Fit.load(file)).isInstanceOf(IOException.class).hasMessageContaining("upgrade");
    }

    private static List<String> labels(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
    }
}
