package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;

class ModelFileTest {

    @TempDir
    Path folder;

    @Test
    void aSavedFitComesBackWhole() throws IOException {
        Fit fit = Examples.plain("adaptive")
                .build()
                .fit(Examples.completion(Noise.OUTLIERS).problem().withLabels(labels("é ", 90), labels("00", 70)));
        Path file = folder.resolve("model.npz");
        fit.save(file);
        Fit loaded = Fit.load(file);
        assertThat(loaded.predictRow(7)).isEqualTo(fit.predictRow(7));
        assertThat(loaded.predict("é 3", "new")).isEqualTo(fit.predict("é 3", "new"));
        assertThat(loaded.summary()).isEqualTo(fit.summary());
        assertThat(Examples.saved(loaded)).isEqualTo(Files.readAllBytes(file));
    }

    @Test
    void labelsThatOnlyCountComeBackWithoutBeingStored() throws IOException {
        Problem problem = Problem.table(new double[][] {{1, 2}, {2, 4}});
        Recovery recovery = Examples.plain("squared").rank(1).build();
        Path file = folder.resolve("model.npz");
        recovery.fit(problem.withLabels(List.of("1999", "2000"), List.of("1", "02")))
                .save(file);
        Fit loaded = Fit.load(file);
        assertThat(loaded.rowLabels()).containsExactly("1999", "2000");
        assertThat(loaded.knows("2000", "02")).isTrue();
        assertThat(List.of("1", "1998", "2001", "02000", "-1")).noneMatch(row -> loaded.knows(row, "1"));
        assertThat(loaded.knows("2000", "2")).isFalse();
        assertThatThrownBy(() -> problem.withLabels(List.of("a", "a\0"), List.of("x", "y")))
                .hasMessageContaining("NUL");
    }

    private static List<String> labels(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
    }
}
