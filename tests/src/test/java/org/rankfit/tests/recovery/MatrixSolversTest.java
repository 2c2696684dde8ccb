package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.rankfit.tests.recovery.Examples.GAP;
import static org.rankfit.tests.recovery.Examples.RANK;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Backend;
import org.rankfit.Choice;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.Start;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.solver.matrix.TruncatedSvd;

class MatrixSolversTest {

    private static final Simulation EXACT = Examples.completion(Noise.NONE);

    @ParameterizedTest
    @ValueSource(strings = {"svp", "svt", "nuclear"})
    void recoversExactDataWithItsOwnSteps(String solver) {
        for (Simulation simulation :
                List.of(EXACT, Examples.sensing(false, Noise.NONE), Examples.sensing(true, Noise.NONE))) {
            assertThat(Examples.error(simulation, using(solver).rank(RANK))).isLessThan(1e-5);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"svp", "svt", "nuclear"})
    void servesRankOneSensingAndSemidefiniteCompletion(String solver) {
        SplittableRandom random = new SplittableRandom(1);
        double[] u = random.doubles(40, 1, 2).toArray();
        double[][] left = new double[500][];
        double[][] right = new double[left.length][];
        double[] values = new double[left.length];
        for (int i = 0; i < values.length; i++) {
            left[i] = random.doubles(u.length, -1, 1).toArray();
            right[i] = random.doubles(u.length, -1, 1).toArray();
            values[i] = dot(left[i], u) * dot(right[i], u);
        }
        double[][] table = new double[u.length][u.length];
        for (int i = 0; i < u.length; i++) {
            for (int j = 0; j < u.length; j++) {
                table[i][j] = i + j > 0 && random.nextBoolean() ? u[i] * u[j] : GAP;
            }
        }
        for (Problem problem : List.of(
                Problem.rankOneSensing(left, right, values),
                Problem.table(table).asPositiveSemidefinite())) {
            assertThat(using(solver).rank(1).build().fit(problem).predict(0, 0)).isCloseTo(u[0] * u[0], within(1e-4));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"svt", "nuclear"})
    void findsTheRankAndSaysSo(String solver) {
        Fit fit = using(solver).build().fit(EXACT.problem());
        assertThat(fit.rank()).isEqualTo(RANK);
        assertThat(fit.loss()).isEqualTo("squared");
        assertThat(fit.warnings()).isEmpty();
        assertThat(fit.choices())
                .filteredOn(choice -> choice.name().equals("rank"))
                .extracting(Choice::asked)
                .containsExactly("auto");
    }

    /** Below x = 4, the nuclear norm of [1 2; 2 x] is √((x − 1)² + 16). A semidefinite one needs x ≥ 4. */
    @Test
    void findsTheLeastNuclearNormWhereThatIsNotTheLeastRank() {
        Problem problem = Problem.table(new double[][] {{1, 2}, {2, GAP}});
        Recovery nuclear = using("nuclear").build();
        assertThat(nuclear.fit(problem).predict(1, 1)).isCloseTo(1, within(1e-5));
        assertThat(nuclear.fit(problem.asPositiveSemidefinite()).predict(1, 1)).isCloseTo(4, within(1e-5));
    }

    @ParameterizedTest
    @CsvSource({"squared, 3", "logistic, 5", "probit, 8"})
    void withARidgeNuclearAgreesWithFactorsOfAmpleRank(String loss, double ridge) {
        Problem problem =
                loss.equals("squared") ? Examples.completion(Noise.GAUSSIAN).problem() : signs();
        Fit convex =
                using("nuclear").loss(Loss.named(loss)).ridge(ridge).build().fit(problem);
        Fit factored = Examples.plain(loss)
                .rank(convex.rank() + 1)
                .ridge(ridge)
                .tolerance(1e-6)
                .build()
                .fit(problem);
        assertThat(convex.converged()).isTrue();
        assertThat(convex.objective()).isCloseTo(factored.objective(), withinPercentage(1e-3));
    }

    @Test
    void aRadiusGivesTheAnswerOfTheRidgeThatLeadsToIt() {
        Recovery.Builder logistic = using("nuclear").loss(Loss.logistic());
        Fit penalised = logistic.build().fit(signs());
        double radius = Arrays.stream(penalised.singularValues()).sum();
        Fit limited =
                logistic.solver(Solver.nuclear().withRadius(radius)).build().fit(signs());
        assertThat(radius).isPositive();
        assertThat(limited.predictRow(3)).containsExactly(penalised.predictRow(3), within(1e-3));
    }

    @Test
    void svpWeighsMeasurements() {
        Problem twice = Problem.completion(1, 1, new int[2], new int[2], new double[] {1, 5});
        Fit fit = using("svp").rank(1).build().fit(twice.withWeights(new double[] {3, 1}));
        assertThat(fit.predict(0, 0)).isCloseTo(2, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"svt", "nuclear"})
    void saysWhenNoMatrixMeetsTheMeasurements(String solver) {
        Problem twice = Problem.completion(2, 1, new int[] {0, 0, 1}, new int[3], new double[] {1, 3, 7});
        Fit fit = using(solver).build().fit(twice);
        assertThat(fit.converged()).isFalse();
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("--ridge"));
        assertThat(fit.predict(0, 0)).isCloseTo(2, within(0.01));
    }

    @ParameterizedTest
    @ValueSource(strings = {"svp", "svt", "nuclear"})
    void takesZerosExtremeUnitsAndAToleranceOfZero(String solver) {
        for (double unit : new double[] {0, 1e-200, 1e200}) {
            Problem problem = Problem.table(new double[][] {{unit, 2 * unit, 0}, {2 * unit, 4 * unit, 0}});
            Fit fit = using(solver).rank(2).tolerance(0).build().fit(problem);
            assertThat(fit.converged()).as(fit.summary()).isTrue();
            assertThat(fit.predict(1, 1)).isCloseTo(4 * unit, within(1e-9 * unit));
        }
    }

    @Test
    void aFixedStepConvergesOrIsReportedToDiverge() {
        Recovery.Builder svp = using("svp").rank(RANK);
        assertThat(Examples.error(EXACT, svp.solver(Solver.svp().withStep(1)))).isLessThan(1e-5);
        for (double step : new double[] {4, 1e300}) {
            Fit fit = svp.solver(Solver.svp().withStep(step)).build().fit(EXACT.problem());
            assertThat(fit.warnings()).anyMatch(warning -> warning.contains("diverged"));
            assertThat(fit.predict(0, 0)).isFinite();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"svp", "svt", "nuclear"})
    void stopsWhenAsked(String solver) {
        Recovery.Builder recovery = using(solver).rank(RANK);
        Fit cancelled =
                recovery.progress((stage, step, value) -> step < 5).build().fit(EXACT.problem());
        assertThat(cancelled.iterations()).isEqualTo(5);
        assertThat(cancelled.converged()).isFalse();
        recovery.progress((stage, step, value) -> {
            Thread.currentThread().interrupt();
            return true;
        });
        assertThatThrownBy(() -> recovery.build().fit(EXACT.problem())).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void refusesWhatItCannotServe() {
        assertRefused(using("svt").loss(Loss.huber()), "svt solver cannot serve the huber loss; auto, lbfgs");
        assertRefused(using("svp").loss(Loss.logistic()), "logistic loss; nuclear, auto");
        assertRefused(using("svt").ridge(1), "a ridge; nuclear");
        assertRefused(using("nuclear").start(Start.random()), "a random start");
        assertRefused(using("nuclear").loss(Loss.logistic()).ridge(0), "no minimum");
        assertRefused(using("svp"), "needs a rank");
    }

    @Test
    void refusesABlockThatWillNotFitInMemory() {
        Shape huge = new Shape(10_000_000, 10_000_000, 1000, false);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new TruncatedSvd(huge, Backend.scalar().kernels(), new SplittableRandom(0)))
                .withMessageContaining("at rank 1000 needs about 2,288,819 MB");
    }

    private static void assertRefused(Recovery.Builder recovery, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> recovery.build().fit(EXACT.problem()))
                .withMessageContaining(message);
    }

    private static Recovery.Builder using(String solver) {
        return Recovery.builder().plain(true).solver(Solver.named(solver));
    }

    private static Problem signs() {
        double[] signs = Arrays.stream(EXACT.values()).map(Math::signum).toArray();
        return Problem.completion(90, 70, EXACT.rowIndex(), EXACT.colIndex(), signs);
    }

    private static double dot(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }
}
