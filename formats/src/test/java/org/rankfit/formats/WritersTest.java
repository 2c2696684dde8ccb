package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankfit.formats.Samples.read;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.Fit;
import org.rankfit.Recovery;

class WritersTest {
    @TempDir
    Path folder;

    private static String filled(String text) {
        Measurements data = read(text);
        double[] nines = new double[data.cols()];
        Arrays.fill(nines, 9);
        return new String(
                Samples.written(".csv", file -> Writers.filled(file, data, row -> nines)), StandardCharsets.UTF_8);
    }

    @Test
    void aFitOfAFilesProblemFillsItOnItsOwnScale() {
        Measurements votes = read("id,a,b,c,d\n" + "yes,1,1,1,-1\nno,-1,-1,-1,1\n".repeat(10) + "late,-1,-1,,1\n");
        Fit fit = Recovery.builder().build().fit(votes.problem());
        String filled =
                new String(Samples.written(".csv", file -> Writers.filled(file, votes, fit)), StandardCharsets.UTF_8);
        assertThat(filled).containsPattern("\nlate,-1,-1,-(1|0\\.[5-9]\\d*),1\n");
        assertThat(fit.knows("late", "c")).isTrue();
    }

    @Test
    void fillingChangesOnlyTheGaps() {
        assertThat(filled("1,2\n3,NA")).isEqualTo("1,2\n3,9\n");
        assertThat(filled("n,region,x,x,notes\nb,north,0.1,,\"so, so\"\na,north,,-2,ok"))
                .isEqualTo("n,region,x,x,notes\nb,north,0.1,9,\"so, so\"\na,north,9,-2,ok\n");
        assertThat(filled("a,x,1\na,x,5\nb,y,4")).isEqualTo(",x,y\na,3,9\nb,9,4\n");
    }

    @Test
    void labelsThatStartLikeFormulasStayText() {
        assertThat(filled("n,@x,y\n=1+1,1.5,2\n-5,3,4\n-a,5,6")).isEqualTo("n,'@x,y\n'=1+1,1.5,2\n-5,3,4\n'-a,5,6\n");
    }

    @Test
    void aFailedWriteLeavesTheOlderFileAndNoDraft() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv"), "older");
        assertThatThrownBy(() -> Writers.csv(file, rows -> {
                    rows.label("newer").endRow().flush();
                    throw new UncheckedIOException(new IOException("No space left on device"));
                }))
                .hasMessageContaining("out.csv: No space left on device");
        assertThat(file).hasContent("older");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void outputsAreCheckedBeforeAnyWork() throws IOException {
        Path input = Files.writeString(folder.resolve("in.csv"), "1");
        Outputs outputs =
                Outputs.besides(input, null).matrix(folder.resolve("out.NPY")).rows(null);
        assertThatThrownBy(() -> outputs.matrix(folder.resolve("./in.csv"))).hasMessageContaining("also an input");
        assertThatThrownBy(() -> outputs.file(folder.resolve("./out.NPY"))).hasMessageContaining("two outputs");
        assertThatThrownBy(() -> outputs.file(folder.resolve("no/model"))).hasMessageContaining("does not exist");
        assertThatThrownBy(() -> outputs.rows(folder.resolve("x.npy"))).hasMessageContaining("must end in");
        assertThatThrownBy(() -> outputs.file(folder)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> outputs.file(folder.resolve("x".repeat(300)))).hasMessageContaining("too long");
        assertThatThrownBy(() -> Outputs.checkRoom(input, Limits.SIDE, Limits.SIDE))
                .hasMessageContaining("the disk has");
    }
}
