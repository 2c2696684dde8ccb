package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.io.NpzWriter;

/** Each kind of problem and of loss, through the command. A slash in a file's text is a line end. */
class ProblemKindsCommandTest extends Workspace {

    private static final String ESTIMATE = EXACT + " --estimate @e.csv";

    /** In each table the last cell is wrong, and would be 12. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,2,4/2,4,8/3,6,99               | 1,1,1/1,1,1/1,1,0
            ,x,y,z/a,1,2,4/b,2,4,8/c,3,6,99  | 1,1,1/1,1,1/1,1,0
            ,x,y,z/a,1,2,4/b,2,4,8/c,3,6,99  | ,z,y,x/c,0,1,1/b,1,1,1/a,1,1,1
            ,x,y/a,1,4/c,3,99                | row,col,weight/c,y,0/a,x,1/a,y,2/c,x,1
            row,col,value/a,x,1/a,y,4/c,x,3/c,y,99 | 1/2/1/0
            row,col,value/a,x,1/a,y,4/c,x,3/c,y,99 | c,y,0/a,x,1/a,y,2/c,x,1/d,x,5
            row,col,value/a,x,1/a,y,4/c,x,3/c,y,99/c,y,12 | a,x,1/a,y,2/c,x,1/c,y,0/c,y,3
            """)
    void weightsFindTheirMeasurements(String data, String weights) throws IOException {
        lines("d.csv", data);
        lines("w.csv", weights);
        run("fit @d.csv --weights @w.csv" + ESTIMATE).succeeded();
        assertThat(lastEstimate()).isCloseTo(12, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,2/2,4              | 1,1/-2,1  | --weights @w.csv | w.csv.*row '2', column '1' is -2
            ,x,y/a,1,2/b,2,4     | 1,1/1,    | --weights @w.csv | w.csv.*no weight for row 'b', column 'y'
            1,2/2,4              | 1,1       | --weights @w.csv | w.csv.*1 rows.*have 2
            1,2/2,4              | 0,0/0,0   | --weights @w.csv | every weight is zero
            a,x,1/a,y,2/b,x,2    | 1/2       | --weights @w.csv | w.csv.*2 weights.*3 measurements
            1,2/2,4              | 1,1/1,1   | --weights @w.csv --filled @w.csv | w.csv.*input
            ,x,y/a,1,0/b,2,1     | 1         | --loss logistic  | d.csv.*row b, column x is 2
            ,x,y/a,1,0/b,4,-3    | 1         | --loss poisson   | d.csv.*row b, column y is -3
            1,2/2,4              | 1         | --loss huber --sigma 2 | --loss probit
            1,2/2,4              | 1         | --loss huber --mix 0.5 | combined
            1,2/2,4              | 1         | --loss huber --solver lbfgs --step 1 | gradient
            1/2/3                | 1,2/3,4   | --loss huber --psd --left-vectors @w.csv | d.csv has 3.*w.csv has 2
            1/2                  | 1,2/3,    | --loss huber --psd --left-vectors @w.csv | w.csv.*row '2', column '2'
            1/2                  | 1,2/3,4   | --loss huber --left-vectors @w.csv | --right-vectors
            """)
    void whatCannotBeFittedIsRefusedWithItsPlace(String data, String other, String options, String message)
            throws IOException {
        lines("d.csv", data);
        lines("w.csv", other);
        Run run = run("fit @d.csv --rank 1 --plain " + options);
        assertThat(run.status()).as(run.err()).isEqualTo(2);
        assertThat(run.err()).containsPattern(message);
    }

    @Test
    void oneArchiveHoldsValuesAndWeights() throws IOException {
        try (NpzWriter archive = new NpzWriter(Files.newOutputStream(folder.resolve("both.npz")))) {
            archive.doubles("M", new double[] {1, 4, 3, 99}, 2, 2);
            archive.doubles("W", new double[] {1, 1, 1, 0}, 2, 2);
        }
        run("fit @both.npz --variable M --weights @both.npz --weights-variable W" + ESTIMATE)
                .succeeded();
        assertThat(lastEstimate()).isCloseTo(12, within(1e-6));
    }

    /** The vectors measure (1, 2)ᵀ(3, 4), and the last value is wrong. */
    @Test
    void rankOneSensingTakesVectorsAndWeights() throws IOException {
        lines("a.csv", "1,0/0,1/1,1/1,0/2,1/1,3");
        lines("b.csv", "1,0/1,0/1,1/0,1/1,-1/1,1");
        lines("y.csv", "3/6/21/4/-4/0");
        lines("w.csv", "1/1/1/1/1/0");
        run("fit @y.csv --left-vectors @a.csv --right-vectors @b.csv --weights @w.csv" + ESTIMATE)
                .succeeded();
        assertThat(lastEstimate()).isCloseTo(8, within(1e-6));
    }

    @Test
    void semidefiniteTripletsShareTheirIds() throws IOException {
        lines("d.csv", "row,col,value/a,b,2/a,c,3/b,c,6");
        run("fit @d.csv --psd" + ESTIMATE).succeeded();
        assertThat(read("e.csv").get(0)).isEqualTo(",a,b,c");
        assertThat(lastEstimate()).isCloseTo(9, within(1e-6));
    }

    @Test
    void theSparsePartHoldsTheSpike() throws IOException {
        lines("d.csv", "1,2,3,4,5,6/2,4,6,8,10,12/3,6,9,62,15,18/4,8,12,16,20,24/5,10,,20,25,30/6,12,18,24,30,36");
        run("fit @d.csv --rank 1 --plain --loss adaptive --sparse @s.csv").succeeded();
        assertThat(field("s.csv", 3, 4)).isCloseTo(50, within(1e-6));
        assertThat(field("s.csv", 5, 3)).isZero();
    }

    /** One cell, measured as 1 three times and as "no" once. */
    @ParameterizedTest
    @CsvSource({"logistic, 0", "logistic, -1", "probit --sigma 3, -1", "squared, 0", "squared, -1"})
    void binaryDataGetAccuracyAndLogLoss(String loss, int no) throws IOException {
        lines("d.csv", "row,col,value/a,x,1/a,x,1/a,x,1/a,x," + no);
        Run run = run("fit @d.csv --test @d.csv --rank 1 --plain --ridge 0 --tolerance 1e-9 --json --loss " + loss);
        assertThat(run.number("/test/accuracy")).isEqualTo(0.75);
        assertThat(run.number("/test/logLoss")).isCloseTo(-0.75 * Math.log(0.75) - 0.25 * Math.log(0.25), within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"bits, logistic, 0.15", "counts, poisson, 0.5"})
    void simulatedDrawsGiveTheirMeans(String kind, String loss, double error) {
        run("simulate --rows 60 --rank 1 --oversampling 25 --data @d.csv --truth @t.npy --observe " + kind)
                .succeeded();
        Run run = run("fit @d.csv --rank 1 --plain --test @t.npy --json --loss " + loss);
        assertThat(run.number("/test/mae")).isLessThan(error);
        assertThat(run.json()).doesNotContainKey("/test/accuracy");
    }

    /** With every cell measured, ½‖M − Y‖² + ½η‖M‖² is least at Y/(1 + η). */
    @Test
    void penaltiesStepsAndRestartsReachTheFit() throws IOException {
        lines("d.csv", "1,2/2,4");
        Map<String, String> json = run("fit @d.csv --matrix-ridge 3 --balance 1 --solver gradient --step 0.02"
                        + " --restarts 2 --tolerance 1e-9 --json" + ESTIMATE)
                .json();
        assertThat(lastEstimate()).isCloseTo(1, within(1e-6));
        assertThat(json).containsValues("restarts", "gradient");
        assertThat(run("fit @d.csv --solver gradient --step 50 --start random" + EXACT)
                        .err())
                .contains("diverged");
    }

    /** The logits are (1, 2)ᵀ(1, 2)·log 2. */
    @Test
    void aLogisticLinkFitsTheLogits() throws IOException {
        lines("d.csv", 2.0 / 3 + ",0.8/0.8,");
        assertThat(run("fit @d.csv --logistic-link" + ESTIMATE).succeeded().err())
                .doesNotContain("outside");
        assertThat(lastEstimate()).isCloseTo(16.0 / 17, within(1e-6));
    }

    @Test
    void percentagesBehindALogisticLinkGetAWarning() throws IOException {
        lines("d.csv", "67,80/80,94");
        assertThat(run("fit @d.csv --logistic-link --max-iterations 20" + EXACT)
                        .succeeded()
                        .err())
                .contains("outside 0 to 1");
    }

    private void lines(String name, String text) throws IOException {
        write(name, text.replace('/', '\n') + "\n");
    }

    private double lastEstimate() throws IOException {
        String text = Files.readString(folder.resolve("e.csv")).strip();
        return Double.parseDouble(text.substring(text.lastIndexOf(',') + 1));
    }
}
