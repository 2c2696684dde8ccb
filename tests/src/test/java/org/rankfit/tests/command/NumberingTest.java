package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.formats.Writers;

/** One matrix in formats that count from 0 and from 1. */
class NumberingTest extends Workspace {

    private static final double[][] CELLS = {{2, 9, 4}, {4, 18, 8}, {6, 27, 12}, {10, 45, 20}};

    @BeforeEach
    void writeEveryFormat() throws IOException {
        for (String name : new String[] {"m.npy", "m.npz", "m.mtx", "m.mat", "m.csv"}) {
            Writers.matrix(folder.resolve(name), 4, 3, row -> CELLS[row]);
        }
        write("labelled.csv", "id,a,b,c\nw,2,9,4\nx,4,18,8\ny,6,27,12\nz,10,45,20\n");
        write("from0.csv", triplets(0, 4));
        write("from1.csv", triplets(1, 4));
        write("short1.csv", triplets(1, 3));
    }

    @ParameterizedTest
    @CsvSource({
        "m.mtx, m.npy",
        "m.npy, m.mtx",
        "m.mat, m.npz",
        "m.csv, m.npy",
        "labelled.csv, m.npy",
        "from1.csv, m.npy",
        "from0.csv, m.mat"
    })
    void aTestMatrixIsMatchedByPlace(String data, String test) {
        Run run = run("fit @" + data + " --test @" + test + " --json" + EXACT);
        assertThat(run.number("/test/rmse")).isLessThan(1e-6);
        assertThat(run.number("/test/unknown")).isZero();
    }

    @Test
    void aSmallerTestMatrixStartsAtTheFirstCell() {
        Writers.matrix(folder.resolve("corner.npy"), 2, 2, row -> new double[] {CELLS[row][0], CELLS[row][1]});
        assertThat(run("fit @m.mtx --test @corner.npy --json" + EXACT).number("/test/rmse"))
                .isLessThan(1e-6);
        assertThat(run("fit @from1.csv --test @corner.npy --json" + EXACT).number("/test/rmse"))
                .isLessThan(1e-6);
    }

    @Test
    void idsThatCouldCountEitherWayAreNamed() throws IOException {
        write("inner.csv", "row,col,value\n1,1,18\n1,2,8\n2,1,27\n2,2,12\n");
        assertThat(run("fit @inner.csv --test @m.npy" + EXACT).succeeded().err())
                .contains("count from 0", "off by one");
        assertThat(run("fit @inner.csv --weights @m.npy" + EXACT).status()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"m.npy, 2, 2", "m.mtx, 3, 3"})
    void bestLeavesOutTheSameCell(String data, String row, String second) throws IOException {
        run("fit @" + data + " --model @model.npz" + EXACT).succeeded();
        for (String seen : new String[] {"seen.npy", "seen.mtx"}) {
            Writers.matrix(
                    folder.resolve(seen), 4, 3, i -> new double[] {Double.NaN, i == 2 ? 27 : Double.NaN, Double.NaN});
            assertThat(run("best @model.npz " + row + " --top 1 --except @" + seen)
                            .lines()
                            .get(1))
                    .startsWith(row + "," + second + ",");
        }
    }

    @ParameterizedTest
    @CsvSource({"from1.csv, w.npy", "short1.csv, w.npy", "from0.csv, w.mtx", "m.npy, w.mtx"})
    void aWeightOfZeroLeavesOutItsOwnCell(String data, String weights) {
        Writers.matrix(folder.resolve(weights), 4, 3, row -> new double[] {1, row == 2 ? 0 : 1, 1});
        Run run = run("fit @" + data + " --weights @" + weights + " --json" + EXACT);
        assertThat(run.number("/measurements")).isEqualTo(data.startsWith("short") ? 8 : 11);
    }

    @ParameterizedTest
    @CsvSource({"m.npy, m.mtx", "m.mtx, m.npy"})
    void aModelServesItsDataInAnotherFormat(String fitted, String data) {
        run("fit @" + fitted + " --model @model.npz" + EXACT).succeeded();
        String oneTinyStep = " --solver gradient --step 1e-9 --max-iterations 1 --json";
        assertThat(run("fit @" + data + " --start @model.npz" + oneTinyStep + EXACT)
                        .number("/trainRmse"))
                .isLessThan(1e-4);
        assertThat(run("inspect @model.npz @" + data + " --json").json()).containsEntry("/verdict", "global-minimum");
    }

    @Test
    void transformTakesTheColumnNumbersOfPandasForPlaces() throws IOException {
        run("fit @m.mtx --model @model.npz" + EXACT).succeeded();
        write("new.csv", ",0,1,2\nnew,20,90,\n");
        run("transform @model.npz @new.csv --filled @out.csv").succeeded();
        assertThat(field("out.csv", 2, 4)).isCloseTo(40, within(1e-3));
    }

    @Test
    void writtenIdsStayAndAShiftIsNamed() {
        assertThat(run("fit @m.mtx --test @from0.csv --model @model.npz" + EXACT)
                        .succeeded()
                        .err())
                .contains("count from 1", "off by one");
        assertThat(run("predict @model.npz @from0.csv").succeeded().err()).contains("off by one");
        assertThat(run("best @model.npz --except @from0.csv").succeeded().err()).contains("off by one");
        assertThat(run("predict @model.npz @from1.csv").succeeded().err()).isEmpty();
    }

    private static String triplets(int first, int rows) {
        StringBuilder text = new StringBuilder("row,col,value\n");
        for (int cell = 0; cell < 3 * rows; cell++) {
            text.append(first + cell / 3 + "," + (first + cell % 3) + "," + CELLS[cell / 3][cell % 3] + "\n");
        }
        return text.toString();
    }
}
