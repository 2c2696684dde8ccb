package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The commands that use a model read and write files with the same care as fit. */
class ModelUsersTest extends Workspace {
    @BeforeEach
    void fit() throws IOException {
        write("t.csv", "id,=x,@y,-z\n=a,1,2,4\n+b,2,4,8\n-3,3,6,\n");
        run("fit @t.csv --model @m.npz --filled @filled.csv" + EXACT).succeeded();
    }

    @Test
    void idsAreEscapedInFilesAndComeBackTheSame() throws IOException {
        assertThat(read("filled.csv")).startsWith("id,'=x,'@y,'-z", "'=a,1,2,4", "'+b,2,4,8");
        assertThat(run("transform @m.npz @filled.csv --estimate @again.tsv")
                        .succeeded()
                        .err())
                .isEmpty();
        assertThat(read("again.tsv").get(1)).startsWith("'=a\t");
        assertThat(run("inspect @m.npz @t.csv --json").json().get("/input")).startsWith("Read as a table");

        write("cells.csv", "row,col\n'=a,'@y\n=a,@y\n");
        assertThat(run("predict @m.npz @cells.csv --interval 0.5").lines().subList(1, 3))
                .allMatch(line -> line.startsWith("'=a,'@y,") && line.endsWith(",true"));
        write("seen.csv", "row,col,value\n'=a,'-z,4\n");
        assertThat(run("best @m.npz =a --top 1 --except @seen.csv").lines().get(1))
                .startsWith("'=a,'@y,");
    }

    @Test
    void bestSaysWhenItsExceptionsMissTheModel() throws IOException {
        write("seen.csv", "row,col,value\nA,Z,4\n=a,-z,4\n");
        assertThat(run("best @m.npz --except @seen.csv").succeeded().err()).contains("seen.csv: 1 of its 2 cells");
    }

    @Test
    void aNewRowOfGapsAloneGetsTheMeanRow() throws IOException {
        write("new.csv", "id,=x,@y,-z\nnew,,,\n");
        run("transform @m.npz @new.csv --filled @out.csv").succeeded();
        assertThat(field("out.csv", 2, 4)).isCloseTo(8, within(1e-6));
    }

    @Test
    void transformChecksItsPathsBeforeItReads() {
        assertThat(run("transform @m.npz @absent.csv --filled @no/out.csv").err())
                .contains("does not exist");
        assertThat(run("transform @m.npz @absent.csv --filled @m.npz").err()).contains("also an input");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void transformWritesAllOfItsFilesOrNone() throws IOException {
        write("old.csv", "older");
        Files.createSymbolicLink(folder.resolve("full.csv"), Path.of("/dev/full"));
        List<String> before = files();
        Run run = run("transform @m.npz @t.csv --filled @old.csv --estimate @full.csv");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("full.csv");
        assertThat(files()).isEqualTo(before);
        assertThat(read("old.csv")).containsExactly("older");
    }
}
