package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class SafeOutputsTest extends Workspace {

    @Test
    void printedLabelsAreNoFormulasAndStillMatch() throws IOException {
        write("t.csv", "id,@SUM(1),\u0001=y,-z\n=1+1,1,2,4\n+b,2,4,8\n'=c,3,6,\n");
        run("fit @t.csv --model @m.npz" + EXACT).succeeded();
        String best = run("best @m.npz").succeeded().out();
        assertThat(best).doesNotContainPattern("(?m)(^|,)\"?\\p{Cntrl}*[-=+@]");
        write("best.csv", best);
        assertThat(run("predict @m.npz @best.csv").lines().stream().skip(1))
                .containsExactlyElementsOf(
                        best.lines().skip(1).map(line -> line + ",true").toList());
        assertThat(run("best @m.npz '=1+1").lines())
                .isEqualTo(run("best @m.npz =1+1").lines());
    }

    @Test
    void aLeadingControlCodeSurvivesFilled() throws IOException {
        write("t.csv", "id,\u001bx,y,z\n\u0001a,1,2,4\na,2,4,8\n c ,3,6,\n");
        run("fit @t.csv --filled @f.csv" + EXACT).succeeded();
        assertThat(read("f.csv")).startsWith("id,\u001bx,y,z", "\u0001a,1,2,4", "a,2,4,8");
        assertThat(read("f.csv").get(3)).startsWith("c,");
    }

    @Test
    void aFigureThatOverflowsIsNull() throws IOException {
        write("t.csv", "1e160,2e160,4e160\n2e160,5e160,8e160\n3e160,6e160,9e160\n");
        assertThat(run("fit @t.csv --layout table --json --model @m.npz" + EXACT)
                        .succeeded()
                        .out())
                .contains("\"objective\":null");
        assertThat(run("inspect @m.npz @t.csv --layout table --json")
                        .succeeded()
                        .out())
                .contains("\"objective\":null");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void outputsAreNoMoreOpenThanTheInputs() throws IOException {
        write("t.csv", TABLE);
        write("new.csv", TABLE);
        write("old.csv", "older");
        setMode("t.csv", "rw-------");
        setMode("old.csv", "rw-r--r--");
        run("fit @t.csv --model @m.npz --report @r.html --filled @old.csv" + EXACT)
                .succeeded();
        run("transform @m.npz @new.csv --filled @out.csv").succeeded();
        for (String name : new String[] {"m.npz", "r.html", "old.csv", "out.csv"}) {
            assertThat(mode(name)).as(name).isEqualTo("rw-------");
        }

        setMode("t.csv", "rw-r-----");
        setMode("old.csv", "rw-rw-r--");
        run("fit @t.csv --filled @old.csv" + EXACT).succeeded();
        assertThat(mode("old.csv")).isEqualTo("rw-rw----");

        run("fit @new.csv --filled @open.csv" + EXACT).succeeded();
        assertThat(mode("open.csv")).isEqualTo(mode("new.csv"));
    }

    private void setMode(String name, String mode) throws IOException {
        Files.setPosixFilePermissions(folder.resolve(name), PosixFilePermissions.fromString(mode));
    }

    private String mode(String name) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name)));
    }
}
