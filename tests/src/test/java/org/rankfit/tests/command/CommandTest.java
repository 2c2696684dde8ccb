package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** The commands' main paths. */
class CommandTest extends Workspace {

    private static final String SMALL = "simulate --rows 60 --cols 40 --rank 2 --oversampling 6 ";

    @Test
    void findsHistorysOutliersInLifeExpectancy() {
        Run run = run("fit ../examples/life-expectancy.csv --rank 3").succeeded();
        assertThat(run.out()).containsPattern("Rwanda.*1992").containsPattern("Cambodia.*1977");
    }

    @Test
    void printsTheJsonKeysThatProgramsRelyOn() throws IOException {
        write("t.csv", "id,x,y,z\na,1,2,4\nb,2,4,8\nc,3,6,\n");
        // The errors are 3 on the gap, and 4 on a new row, which gets the column's mean.
        write("test.csv", "row,col,value\nc,z,15\nd,x,6\n");
        Run run = run("fit @t.csv --test @test.csv --backend scalar --json" + EXACT);
        assertThat(run.json())
                .containsEntry("/rows", "3")
                .containsEntry("/cols", "3")
                .containsEntry("/measurements", "8")
                .containsEntry("/rank", "1")
                .containsEntry("/loss", "squared")
                .containsEntry("/backend", "scalar")
                .containsEntry("/converged", "true")
                .containsEntry("/test/unknown", "1")
                .containsKeys("/iterations", "/objective", "/trainRmse", "/seconds/read", "/seconds/fit")
                .containsKeys("/input", "/choices/0/name", "/choices/0/used");
        assertThat(run.number("/test/mae")).isCloseTo(3.5, within(1e-6));
        assertThat(run.number("/test/rmse")).isCloseTo(Math.sqrt(12.5), within(1e-6));
        assertThat(run.err()).contains("1 of 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "npy"})
    void recoversASimulatedCompletionProblem(String extension) throws IOException {
        run(SMALL + "--noise outliers --level 0.01 --truth @truth." + extension + " --data @d." + extension)
                .succeeded();
        Run run = run("fit @d." + extension + " --rank 2 --json --test @truth." + extension);
        assertThat(run.number("/test/cells")).isEqualTo(2400);
        assertThat(run.number("/test/rmse")).isBetween(1e-4, 0.05);
    }

    @Test
    void recoversASimulatedSensingProblem() throws IOException {
        run("simulate --rows 10 --rank 2 --psd --noise none --seed 5 --data @y.npy --operator @a.npy")
                .succeeded();
        run("fit @y.npy --operator @a.npy --psd --rank 2 --model @m.npz --estimate @e.npy")
                .succeeded();
        Fit fit = Fit.load(folder.resolve("m.npz"));
        Simulation truth = Simulation.sensing(10, 10, 2, true, 10, Noise.NONE, 0, 5);
        assertThat(truth.relativeError(fit.leftFactor(), fit.rightFactor())).isLessThan(1e-8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"svp --plain --rank 2 --loss squared", "svt", "nuclear", "nuclear --rank 2 --radius 1e6"})
    void runsTheMatrixSpaceSolvers(String solver) throws IOException {
        run("simulate --rows 10 --rank 2 --psd --noise none --seed 5 --data @y.npy --operator @a.npy")
                .succeeded();
        run("fit @y.npy --operator @a.npy --model @m.npz --solver " + solver).succeeded();
        Fit fit = Fit.load(folder.resolve("m.npz"));
        Simulation truth = Simulation.sensing(10, 10, 2, true, 10, Noise.NONE, 0, 5);
        assertThat(truth.relativeError(fit.leftFactor(), fit.rightFactor())).isLessThan(1e-5);
    }

    @Test
    void numbersTheOutliersOfASensingProblem() throws IOException {
        run("simulate --rows 6 --rank 1 --noise none --data @y.csv --operator @a.npy")
                .succeeded();
        List<String> values = read("y.csv");
        values.set(values.size() - 1, "5000");
        Files.write(folder.resolve("y.csv"), values);
        run("fit @y.csv --operator @a.npy --rank 1 --outliers @odd.csv").succeeded();
        assertThat(read("odd.csv").get(1)).startsWith("109,,5000");
    }

    @Test
    void goesOnFromAModelAndMayReplaceIt() {
        run(SMALL + "--data @d.csv").succeeded();
        String fit = "fit @d.csv --rank 2 --plain --loss squared --ridge 0 --json ";
        double best = run(fit + "--tolerance 1e-9 --model @m.npz").number("/objective");
        assertThat(run(fit + "--max-iterations 1").number("/objective")).isGreaterThan(1.1 * best);
        assertThat(run(fit + "--max-iterations 1 --start @m.npz --model @m.npz").number("/objective"))
                .isCloseTo(best, within(1e-6 * best));
    }

    @Test
    void theSeedDecidesARandomStart() {
        run(SMALL + "--data @d.csv").succeeded();
        String fit = "fit @d.csv --rank 2 --ridge auto --start random --max-iterations 2 --json --seed ";
        assertThat(run(fit + 1).number("/trainRmse"))
                .isEqualTo(run(fit + 1).number("/trainRmse"))
                .isNotEqualTo(run(fit + 2).number("/trainRmse"));
    }

    @Test
    void readsNumbersAsLabelsWhenTold() throws IOException {
        write("t.csv", "lot,x,y,z\n10,1,2,4\n20,2,4,8\n30,3,6,\n");
        assertThat(run("fit @t.csv --json" + EXACT).number("/cols")).isEqualTo(4);
        assertThat(run("fit @t.csv --row-labels --json" + EXACT).number("/cols"))
                .isEqualTo(3);
        write("three.csv", "1,1,4\n1,2,8\n2,1,3\n2,2,6\n");
        assertThat(run("fit @three.csv --layout table --json" + EXACT).number("/rows"))
                .isEqualTo(4);
        assertThat(run("fit @three.csv --layout triplets --json" + EXACT).number("/rows"))
                .isEqualTo(2);
    }

    @Test
    void readsATextFileAsTold() throws IOException {
        String text = "Export\nv!j!i\n1,5!x!é\n3!y!é\n3!x!b\n";
        Files.writeString(folder.resolve("t.txt"), text, Charset.forName("windows-1252"));
        write("cells.csv", "b,y\né,x\n");
        run("fit @t.txt --skip-lines 1 --header --columns i,j,v --delimiter ! --decimal comma "
                        + "--encoding windows-1252 --model @m.npz" + EXACT)
                .succeeded();
        List<String> lines = run("predict @m.npz @cells.csv --no-header").lines();
        assertThat(field(lines.get(1), 3)).isCloseTo(6, within(1e-6));
        assertThat(field(lines.get(2), 3)).isCloseTo(1.5, within(1e-6));
        assertThat(run("predict @m.npz @cells.csv --header").lines()).hasSize(2);
    }

    @Test
    void pairsRowsAndColumnsByIdWhenSemidefinite() throws IOException {
        // Cells of x xᵀ with x = (a: 1, b: 2, c: 3). No row is called c.
        write("t.csv", "row,col,value\nb,c,6\na,b,2\na,a,1\n");
        write("cells.csv", "row,col\nc,c\n");
        run("fit @t.csv --psd --model @m.npz" + EXACT).succeeded();
        assertThat(field(run("predict @m.npz @cells.csv").lines().get(1), 3)).isCloseTo(9, within(1e-6));
        write("crossed.csv", "id,b,a\na,2,1\nb,4,2\n");
        assertThat(run("fit @crossed.csv --psd" + EXACT).err()).contains("different orders");
    }

    @Test
    void labelsCannotControlTheTerminal() throws Exception {
        String label = "a\033[2J\u009b";
        write("t.csv", "id,x,y," + label + "\nr,1,2,\ns,2,4,\nt,3,6,\n");
        Run run = run("fit @t.csv --json --model @m.npz" + EXACT).succeeded();
        assertThat(run.out() + run.err()).doesNotContain("\033", "\u009b");
        assertThat(run.err()).contains("a\\u001b[2J\\u009b");
        write("cells.csv", "row,col\n=SUM(1)," + label + "\n");
        assertThat(run("predict @m.npz @cells.csv").lines().get(1)).startsWith("'=SUM(1)," + label);
        assertThat(runProcess("-Drankfit.terminal.out=true", "", "predict @m.npz @cells.csv")
                        .succeeded()
                        .out())
                .doesNotContain("\033");
    }

    @Test
    void showsProgressOnlyOnATerminalAndErasesIt() throws Exception {
        run(SMALL + "--data @d.csv").succeeded();
        assertThat(run("fit @d.csv --rank 2").succeeded().err()).doesNotContain("\r", "\033");
        Run run = runProcess("-Drankfit.terminal.err=true", "", "fit @d.csv --rank 2 --json");
        assertThat(run.err()).containsPattern("step \\d+, objective [^\r]*\r\033\\[K(?!.*objective)");
        assertThat(run.json()).containsEntry("/rank", "2");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskLeavesEveryOutputAsItWas() throws IOException {
        write("t.csv", TABLE);
        write("m.npz", "an older model");
        Files.createSymbolicLink(folder.resolve("full.csv"), Path.of("/dev/full"));
        Run run = run("fit @t.csv --model @m.npz --estimate @e.npy --outliers @full.csv" + EXACT);
        assertThat(run.status()).isNotZero();
        assertThat(run.err()).contains("full.csv");
        assertThat(files()).containsExactly("full.csv", "m.npz", "t.csv");
        assertThat(read("m.npz")).containsExactly("an older model");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "fit", "predict", "simulate", "info"})
    void helpHasAnExample(String command) {
        assertThat(run(command + " --help").succeeded().out()).contains("Examples:", "  rankfit " + command);
    }

    @Test
    void tellsItsVersionAndBackends() {
        assertThat(run("--version").lines()).singleElement().asString().startsWith("rankfit ");
        assertThat(run("info").succeeded().out()).contains("scalar", "vector", "auto");
    }
}
