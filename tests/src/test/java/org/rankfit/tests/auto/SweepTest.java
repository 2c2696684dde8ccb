package org.rankfit.tests.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.rankfit.tests.auto.Tables.GAP;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Choice;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.Start;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** The engine of the run with no options: its rank, its end, and what options may and may not change. */
class SweepTest {
    private static final Tables TABLE = new Tables(80, 40, 0.3, 11);
    private static final Problem PROBLEM = Problem.table(TABLE.values);
    private static final Fit DEFAULT = Recovery.builder().build().fit(PROBLEM);

    @ParameterizedTest
    @CsvSource({"300, 4", "300, 22"})
    void thePriorsFindTheRankAndTheWidthGrowsToIt(int size, int rank) {
        Simulation simulation = Simulation.completion(size, size, rank, 5, Noise.GAUSSIAN, 0.1, 1);
        Fit fit = Recovery.builder().build().fit(simulation.problem());
        assertThat(fit.rank()).isEqualTo(rank);
        assertThat(fit.converged()).isTrue();
        assertThat(simulation.relativeError(fit.leftFactor(), fit.rightFactor()))
                .isLessThan(0.065);
    }

    @Test
    void noiselessDataEndAtDoublePrecision() {
        Simulation simulation = Simulation.completion(200, 150, 3, 5, Noise.NONE, 0, 2);
        Fit fit = Recovery.builder().build().fit(simulation.problem());
        assertThat(fit.rank()).isEqualTo(3);
        assertThat(simulation.relativeError(fit.leftFactor(), fit.rightFactor()))
                .isLessThan(1e-12);
    }

    @Test
    void aComponentBeyondSinglePrecisionIsStillFound() {
        SplittableRandom random = new SplittableRandom(3);
        double[][] rows = new double[60][];
        Arrays.setAll(rows, row -> random.doubles(2, -1, 1).toArray());
        double[][] truth = Tables.mapped(
                new double[60][50],
                (row, col, zero) -> rows[row][0] * Math.sin(col) + 1e-5 * rows[row][1] * Math.cos(3 * col));
        Fit fit = Tables.fit(Tables.mapped(truth, (row, col, value) -> (row + 3 * col) % 7 == 0 ? GAP : value));
        assertThat(fit.predictRow(7)).containsExactly(truth[7], within(1e-10));
    }

    @Test
    void anExactTableWithOffsetsKeepsTheRankThatWasGiven() {
        Tables table = new Tables(60, 30, 0, 4);
        Fit fit = Recovery.builder().rank(2).build().fit(Problem.table(table.values));
        assertThat(fit.rank()).isEqualTo(2);
        assertThat(table.error(fit)).isLessThan(1e-8);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1e-6, 1e6})
    void oneWrongCellOfAnExactTableIsPassedOver(double unit) {
        double[][] truth = Tables.mapped(new double[7][9], (row, col, zero) -> unit * (1 + row % 4) * (3 - col % 3));
        Fit fit = Tables.fit(Tables.mapped(truth, (row, col, value) -> row == 2 && col == 4 ? 90 * value : value));
        assertThat(fit.predictRow(2)).containsExactly(truth[2], within(1e-6 * unit));
        assertThat(fit.outliers()).hasSize(1);
    }

    @Test
    void smoothCurvesWithoutNoiseAreFilled() {
        SplittableRandom random = new SplittableRandom(5);
        double[][] shapes = new double[60][];
        Arrays.setAll(shapes, row -> random.doubles(3).toArray());
        double[][] truth = Tables.mapped(
                new double[60][20],
                (row, col, zero) -> (1 + shapes[row][0])
                        * Math.tanh((0.1 + 0.2 * shapes[row][1]) * (col - 6 - 6 * shapes[row][2])));
        Fit fit = Tables.fit(Tables.mapped(truth, (row, col, value) -> random.nextInt(5) == 0 ? GAP : value));
        double[] errors = IntStream.range(0, 60 * 20)
                .mapToDouble(at -> fit.predict(at / 20, at % 20) - truth[at / 20][at % 20])
                .toArray();
        // The worst cell lies at a curve's end, and depends on which faint component outlives the noise.
        assertThat(errors).containsExactly(new double[errors.length], within(0.06));
        assertThat(Math.sqrt(Arrays.stream(errors).map(error -> error * error).sum() / errors.length))
                .isLessThan(0.007);
    }

    @Test
    void aFitThatIsCutShortSaysSo() {
        assertThat(DEFAULT.converged()).isTrue();
        Fit cut = Recovery.builder().maxIterations(2).build().fit(PROBLEM);
        assertThat(cut.converged()).isFalse();
        assertThat(cut.warnings()).anyMatch(warning -> warning.contains("--max-iterations"));
        Fit cancelled = Recovery.builder()
                .progress((stage, step, objective) -> step < 3)
                .build()
                .fit(PROBLEM);
        assertThat(cancelled.converged()).isFalse();
    }

    @Test
    void convergedMeansThatGoingOnChangesLittle() {
        Fit longer = Recovery.builder().tolerance(0).build().fit(PROBLEM);
        assertThat(longer.converged()).isTrue();
        assertThat(longer.iterations()).isGreaterThan(DEFAULT.iterations());
        assertThat(distance(longer)).isLessThan(0.15 * TABLE.error(DEFAULT));
    }

    @Test
    void howItIsSolvedLeavesTheModel() {
        for (Recovery.Builder builder : List.of(
                Recovery.builder().tolerance(1e-6),
                Recovery.builder().start(Start.random()).seed(9),
                Recovery.builder().start(Start.spectral()),
                Recovery.builder().restarts(2))) {
            Fit fit = builder.build().fit(PROBLEM);
            assertThat(used(fit, "model")).isEqualTo(used(DEFAULT, "model"));
            assertThat(used(fit, "solver")).isEqualTo("sweep");
            assertThat(distance(fit)).isLessThan(0.2 * TABLE.error(DEFAULT));
        }
    }

    @Test
    void aNamedSolverKeepsTheOffsetsAndTheAccuracy() {
        Fit fit = Recovery.builder().solver(Solver.lbfgs()).build().fit(PROBLEM);
        assertThat(used(fit, "solver")).isEqualTo("lbfgs");
        assertThat(fit.rank()).isEqualTo(DEFAULT.rank());
        assertThat(TABLE.error(fit)).isLessThan(1.1 * TABLE.error(DEFAULT));
    }

    @Test
    void aWarmStartKeepsTheAccuracyAndSavesSweeps() {
        Simulation simulation = Simulation.completion(200, 200, 18, 4, Noise.LAPLACE, 0.3, 8);
        Fit cold = Recovery.builder().build().fit(simulation.problem());
        Fit warm = Recovery.builder().start(Start.from(cold)).build().fit(simulation.problem());
        assertThat(used(warm, "start")).isEqualTo("warm");
        assertThat(warm.iterations()).isLessThan(cold.iterations());
        assertThat(simulation.relativeError(warm.leftFactor(), warm.rightFactor()))
                .isLessThan(1.03 * simulation.relativeError(cold.leftFactor(), cold.rightFactor()));
    }

    @Test
    void fixedLossesAndYourOwnGetOffsetsAndPriorsToo() {
        Loss logCosh = Loss.of((residuals, gradient) -> {
            Arrays.setAll(gradient, i -> Math.tanh(residuals[i]));
            return Arrays.stream(residuals).map(r -> Math.log(Math.cosh(r))).sum();
        });
        for (Loss loss : List.of(Loss.squared(), Loss.huber(), Loss.cauchy(), Loss.l1(), logCosh)) {
            Fit fit = Recovery.builder().loss(loss).build().fit(PROBLEM);
            assertThat(fit.loss()).isEqualTo(loss.name());
            assertThat(used(fit, "solver")).isEqualTo("sweep");
            assertThat(TABLE.error(fit)).as(loss.name()).isLessThan(1.25 * TABLE.error(DEFAULT));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "huber", "l1"})
    void aLossThatRejectsNothingSurvivesAHugeOutlier(String loss) {
        Problem spiked =
                Problem.table(Tables.mapped(TABLE.values, (row, col, value) -> row == 3 && col == 5 ? 1e9 : value));
        Fit fit = Recovery.builder().loss(Loss.named(loss)).build().fit(spiked);
        assertThat(fit.predictRow(20)).containsExactly(TABLE.truth[20], within(loss.equals("squared") ? 1e9 : 1));
    }

    @Test
    void theDensityOfLeftOutErrorsLearnsBimodalNoise() {
        Simulation simulation = Simulation.completion(150, 150, 3, 10, Noise.BIMODAL, 0.1, 6);
        Fit learned = Recovery.builder().build().fit(simulation.problem());
        Fit gaussian = Recovery.builder().loss(Loss.squared()).build().fit(simulation.problem());
        assertThat(simulation.relativeError(learned.leftFactor(), learned.rightFactor()))
                .isLessThan(0.3 * simulation.relativeError(gaussian.leftFactor(), gaussian.rightFactor()));
    }

    @Test
    void aFewRowsOfFarLargerNoiseAreNotAllOutliers() {
        Tables table = new Tables(90, 60, 0, 7);
        Fit fit = Tables.fit(Tables.mapped(
                table.values, (row, col, value) -> value + (row % 9 == 0 ? 1 : 0.02) * table.gaussian()));
        assertThat(fit.outliers()).hasSizeLessThan(10);
        assertThat(table.overGaps((row, col, exact) -> row % 9 == 0 ? 0 : Math.abs(fit.predict(row, col) - exact)))
                .isLessThan(0.01);
    }

    private static double distance(Fit fit) {
        return Math.sqrt(
                TABLE.overGaps((row, col, exact) -> Math.pow(fit.predict(row, col) - DEFAULT.predict(row, col), 2)));
    }

    private static String used(Fit fit, String name) {
        return fit.choices().stream()
                .filter(choice -> choice.name().equals(name))
                .map(Choice::used)
                .findFirst()
                .orElseThrow();
    }
}
