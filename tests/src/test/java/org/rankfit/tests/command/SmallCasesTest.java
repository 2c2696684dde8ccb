package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Backend;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;

/** Small awkward inputs, each standing for a kind of fault that users of such tools have met. */
class SmallCasesTest extends Workspace {

    @ParameterizedTest
    @ValueSource(strings = {EXACT, " --rank 1"})
    void findsAnExactFit(String options) throws IOException {
        write("t.csv", TABLE);
        run("fit @t.csv --filled @out.csv" + options).succeeded();
        assertThat(field("out.csv", 3, 3)).isCloseTo(12, within(1e-6));
    }

    @Test
    void takesNanForAGap() throws IOException {
        write("t.csv", "1,2,4\n2,4,8\n3,6,NaN\n");
        run("fit @t.csv --filled @out.csv" + EXACT).succeeded();
        assertThat(field("out.csv", 3, 3)).isCloseTo(12, within(1e-6));
    }

    @Test
    void namesAnEmptyColumnAndGivesItTheRowsMean() throws IOException {
        write("t.csv", "id,x,y,zed\na,1,2,\nb,2,4,\nc,3,,\n");
        Run run = run("fit @t.csv --filled @out.csv" + EXACT).succeeded();
        assertThat(run.err()).contains("zed");
        assertThat(field("out.csv", 4, 3)).isCloseTo(6, within(1e-6));
        assertThat(field("out.csv", 4, 4)).isCloseTo(4.5, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "adaptive", "kernel", "squared", "huber", "cauchy", "l1"})
    void fitsZerosWithoutNan(String loss) throws IOException {
        write("t.csv", "0,0,0\n0,0,0\n0,0,\n");
        Run run = run("fit @t.csv --rank 1 --json --filled @out.csv --loss " + loss);
        assertThat(run.json()).containsEntry("/converged", "true");
        assertThat(run.out()).doesNotContain("NaN", "Infinity");
        assertThat(field("out.csv", 3, 3)).isCloseTo(0, within(0.0));
    }

    @Test
    void survivesAnEffectiveRankOfZero() throws IOException {
        write("t.csv", TABLE);
        write("cells.csv", "row,col\n2,2\n");
        assertThat(run("fit @t.csv --rank 2 --ridge 1e6 --json --model @m.npz").number("/effectiveRank"))
                .isZero();
        assertThat(field(run("predict @m.npz @cells.csv").lines().get(1), 3)).isFinite();
    }

    @Test
    void saysThatItDidNotConvergeAndHowToGoOn() throws IOException {
        write("t.csv", "1,2,4\n2,4.5,8\n3,6,\n");
        Run run = run("fit @t.csv --rank 1 --max-iterations 1 --tolerance 1e-14 --json");
        assertThat(run.json()).containsEntry("/converged", "false").containsEntry("/iterations", "1");
        assertThat(run.err()).contains("max-iterations");
        assertThat(run.json().values()).anyMatch(text -> text.contains("max-iterations"));
    }

    @Test
    void marksUnknownIdsAndGivesThemTheMean() throws IOException {
        write("t.csv", "row,col,value\na,x,1\na,y,3\nb,x,3\nb,y,5\n");
        write("cells.csv", "row,col\nc,z\na,y\n");
        run("fit @t.csv --rank 2 --plain --loss squared --ridge 0 --model @m.npz")
                .succeeded();
        List<String> lines = run("predict @m.npz @cells.csv").lines();
        assertThat(lines).hasSize(3).startsWith("row,col,prediction,known");
        assertThat(lines.get(1)).startsWith("c,z,").endsWith(",false");
        assertThat(field(lines.get(1), 3)).isCloseTo(3, within(1e-6));
        assertThat(lines.get(2)).startsWith("a,y,").endsWith(",true");
    }

    @Test
    void keepsIdsAsText() throws IOException {
        write("t.csv", "row,col,value\n007,x,1\n007,y,2\n008,x,2\n008,y,4\n");
        write("numbers.csv", "row,col\n7,x\n8,x\n");
        write("text.csv", "row,col\n007,y\n");
        run("fit @t.csv --model @m.npz" + EXACT).succeeded();
        assertThat(run("predict @m.npz @numbers.csv").succeeded().err()).contains("2 of 2");
        Run known = run("predict @m.npz @text.csv");
        assertThat(known.lines().get(1)).startsWith("007,y,").endsWith(",true");
        assertThat(known.err()).isEmpty();
    }

    @Test
    void takesARepeatedCellAsTwoMeasurements() throws IOException {
        write("t.csv", "row,col,value\na,x,1\na,x,5\na,y,3\nb,x,3\n");
        write("cells.csv", "row,col\na,x\n");
        Run run = run("fit @t.csv --model @m.npz --json" + EXACT);
        assertThat(run.number("/measurements")).isEqualTo(4);
        assertThat(run.err()).containsPattern("lines 2\\D+3");
        assertThat(field(run("predict @m.npz @cells.csv").lines().get(1), 3)).isCloseTo(3, within(1e-3));
    }

    @Test
    void writesTheSameModelOnAnyNumberOfThreads() throws IOException {
        run("simulate --rows 400 --cols 300 --rank 4 --oversampling 15 --noise outliers --data @d.csv")
                .succeeded();
        for (int threads : new int[] {1, 2, 7}) {
            run("fit @d.csv --rank 4 --threads " + threads + " --model @" + threads + ".npz")
                    .succeeded();
        }
        assertThat(bytes("1.npz")).isEqualTo(bytes("2.npz")).isEqualTo(bytes("7.npz"));
    }

    @Test
    void givesOneResultFromAFileFromStandardInputAndFromJava() throws Exception {
        write("t.csv", TABLE);
        run("fit @t.csv --rank 1 --backend scalar --model @file.npz").succeeded();
        runProcess("-Xmx256m", TABLE, "fit - --rank 1 --backend scalar --model @piped.npz")
                .succeeded();
        Fit fromJava = Recovery.builder()
                .rank(1)
                .backend(Backend.scalar())
                .build()
                .fit(Problem.table(new double[][] {{1, 2, 4}, {2, 4, 8}, {3, 6, Double.NaN}}));
        assertThat(bytes("piped.npz")).isEqualTo(bytes("file.npz"));
        assertThat(Fit.load(folder.resolve("file.npz")).predict(2, 2)).isEqualTo(fromJava.predict(2, 2));
    }

    @Test
    void predictsTheSameBitsInANewProcess() throws Exception {
        write("t.csv", "id,x,y,z\né,101,102,104\nb,102,104,108\n中,103,106,\n");
        run("fit @t.csv --rank 1 --model @m.npz --filled @out.csv").succeeded();
        Run run = runProcess("-Xmx256m", "row,col\n中,z\n", "predict @m.npz -");
        assertThat(run.lines().get(1)).startsWith("中,z,");
        assertThat(field(run.lines().get(1), 3)).isEqualTo(field("out.csv", 4, 4));
    }

    @Test
    void fitsAWideTableWithSigns() throws IOException {
        write("t.csv", "1,-2,3\n-2,4,\n");
        run("fit @t.csv --filled @out.csv" + EXACT).succeeded();
        assertThat(field("out.csv", 2, 3)).isCloseTo(-6, within(1e-6));
    }

    @Test
    void fillsAGapBesideAnOutlier() throws IOException {
        StringBuilder table = new StringBuilder("id,c1,c2,c3,c4,c5,c6,c7,c8");
        for (int row = 1; row <= 8; row++) {
            table.append("\nr").append(row);
            for (int col = 1; col <= 8; col++) {
                table.append(row == 2 && col == 3 ? ",100" : row == 5 && col == 6 ? "," : ",1");
            }
        }
        write("t.csv", table + "\n");
        run("fit @t.csv --rank 1 --filled @out.csv --outliers @odd.csv").succeeded();
        assertThat(field("out.csv", 6, 7)).isCloseTo(1, within(1e-6));
        assertThat(field("out.csv", 3, 4)).isEqualTo(100);
        assertThat(read("odd.csv")).hasSize(2).startsWith("row,col,value,expected,score");
        assertThat(read("odd.csv").get(1)).startsWith("r2,c3,100");
        assertThat(field("odd.csv", 2, 4)).isCloseTo(1, within(1e-6));
    }

    @Test
    void findsTheOffsetThatTheKernelLossCannotSee() throws IOException {
        StringBuilder table = new StringBuilder();
        for (int row = 0; row < 20; row++) {
            for (int col = 0; col < 20; col++) {
                table.append(col == 0 ? "" : ",").append((row + 3 * col) % 7 == 0 ? "" : offsetTruth(row, col));
            }
            table.append('\n');
        }
        write("t.csv", table.toString());
        run("fit @t.csv --rank 2 --plain --loss kernel --model @m.npz").succeeded();
        Fit fit = Fit.load(folder.resolve("m.npz"));
        for (int cell = 0; cell < 400; cell++) {
            assertThat(fit.predict(cell / 20, cell % 20)).isCloseTo(offsetTruth(cell / 20, cell % 20), within(1e-8));
        }
    }

    private static double offsetTruth(int row, int col) {
        return 2 + Math.cos(col) + Math.sin(3.0 * row) * Math.cos(2.0 * col + 1);
    }
}
