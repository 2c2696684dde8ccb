package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InspectCommandTest extends Workspace {

    /** Zhu, Li, Tang and Wakin, Remark 6. */
    @ParameterizedTest
    @CsvSource({"1, saddle", "3, local-minimum"})
    void theCounterexampleCanBePosed(double a, String verdict) throws IOException {
        write("ones.csv", "1,1\n1,1\n");
        write("w.csv", (1 + a) + ",1\n1," + (1 + a) + "\n");
        write("x.csv", Math.sqrt(a / (a + 2)) + "\n" + -Math.sqrt(a / (a + 2)) + "\n");
        Run run = run("inspect @x.csv @ones.csv --psd --weights @w.csv --loss squared --json");
        assertThat(run.json()).containsEntry("/verdict", verdict);
        assertThat(run.number("/gradientNorm")).isLessThan(1e-12);
        assertThat(run.number("/smallestEigenvalue")).isCloseTo(4 * (a - 2) * (a + 1) / (a + 2), within(1e-10));
    }

    @Test
    void aSensingModelIsInspectedWithItsOperator() {
        run("simulate --rows 6 --rank 1 --psd --noise none --data @y.npy --operator @a.npy")
                .succeeded();
        run("fit @y.npy --operator @a.npy --psd --model @m.npz" + EXACT).succeeded();
        Run run = run("inspect @m.npz @y.npy --operator @a.npy --json");
        assertThat(run.json()).containsEntry("/verdict", "global-minimum");
        assertThat(run.number("/ripAtLeast")).isBetween(0.1, 1.0);
    }

    @Test
    void aSemidefiniteModelFindsItsIdsInTriplets() throws IOException {
        write("d.csv", "row,col,value\na,b,2\na,c,3\nb,c,6\n");
        run("fit @d.csv --psd --model @m.npz" + EXACT).succeeded();
        assertThat(run("inspect @m.npz @d.csv").lines()).first().isEqualTo("Verdict: global-minimum.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @m.npz @two.csv                                      | m.npz on .*two.csv.*do not belong.*row '3'
            @t.csv @t.csv                                        | t.csv
            @m.npz @t.csv --ridge 1                              | --loss
            @m.npz @t.csv --psd                                  | semidefinite
            @two.csv @t.csv --loss squared                       | --right-factor or --psd
            @two.csv @t.csv --loss squared --psd                 | two.csv has 2 rows.*3 rows
            """)
    void whatDoesNotGoTogetherIsRefused(String arguments, String message) throws IOException {
        write("t.csv", TABLE);
        write("two.csv", "1,2,4\n2,4,8\n");
        run("fit @t.csv --model @m.npz" + EXACT).succeeded();
        Run run = run("inspect " + arguments);
        assertThat(run.status()).as(run.err()).isEqualTo(2);
        assertThat(run.err()).containsPattern(message);
    }
}
