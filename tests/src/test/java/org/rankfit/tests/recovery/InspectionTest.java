package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.Inspection;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

class InspectionTest {

    private static final double[][] DIAGONAL = {{5, 0, 0}, {0, 3, 0}, {0, 0, 1}};

    private final Simulation noisy = Simulation.completion(24, 20, 2, 4, Noise.GAUSSIAN, 0.1, 5);

    /** Zhu, Li, Tang and Wakin, Remark 6. */
    @ParameterizedTest
    @CsvSource({"1, saddle", "1.99, saddle", "2.01, local-minimum", "3, local-minimum"})
    void theCounterexampleHasItsStatedEigenvalue(double a, String verdict) {
        Problem problem = Problem.table(new double[][] {{1, 1}, {1, 1}})
                .withWeights(new double[] {1 + a, 1, 1, 1 + a})
                .asPositiveSemidefinite();
        double x = Math.sqrt(a / (a + 2));
        Inspection spurious = at(problem, 0, new double[][] {{x}, {-x}});
        assertThat(spurious.verdict()).isEqualTo(verdict);
        assertThat(spurious.gradientNorm()).isLessThan(1e-12);
        assertThat(spurious.smallestEigenvalue()).isCloseTo(4 * (a - 2) * (a + 1) / (a + 2), within(1e-10));
        assertThat(spurious.figures().get("smoothnessAtLeast")).isCloseTo(1 + a, within(1e-10));
        assertThat(spurious.figures().get("convexityAtMost")).isCloseTo(1, within(1e-10));
        assertThat(spurious.conditions()).anyMatch(sentence -> sentence.contains("Corollary 2 fails"));
        assertThat(at(problem, 0, new double[][] {{1}, {1}}).verdict()).isEqualTo("global-minimum");
    }

    /** With every cell measured, the best matrix of any rank lowers each singular value by the ridge. */
    @ParameterizedTest
    @CsvSource({
        "4,   1,   0, 0,    global-minimum",
        "2,   3,   1, 0,    global-minimum",
        "6,   0,   0, 0,    global-minimum",
        "0.5, 4.5, 2.5, 0,  local-minimum",
        "2,   3,   0, 0,    saddle",
        "2,   3,   1e-9, 0, saddle",
        "2,   0,   0, 0,    saddle",
        "0.5, 4.5, 0, 0.5,  saddle",
        "2,   2,   1, 0,    not-stationary"
    })
    void theGlobalMinimumNeedsItsCertificate(double ridge, double first, double second, double third, String verdict) {
        double[][] factor = {{Math.sqrt(first), 0}, {0, Math.sqrt(second)}, {0, Math.sqrt(third)}};
        Problem problem = Problem.table(DIAGONAL);
        assertThat(at(problem, ridge, factor).verdict()).isEqualTo(verdict);
        // One factor carries the ridge once, so it takes twice as much.
        assertThat(at(problem.asPositiveSemidefinite(), 2 * ridge, factor).verdict())
                .isEqualTo(verdict);
    }

    @Test
    void zeroIsASaddleAsSteepAsTheLargestSingularValue() {
        assertThat(at(Problem.table(DIAGONAL), 2, new double[3][2]).smallestEigenvalue())
                .isCloseTo(2 - 5, within(1e-10));
    }

    @Test
    void aCertifiedFitIsAsGoodAsOneOfAnyRank() {
        Recovery.Builder recovery = Examples.plain("squared").ridge(2);
        Fit fit = recovery.rank(3).build().fit(noisy.problem());
        assertThat(Inspection.of(fit, noisy.problem()).verdict()).isEqualTo("global-minimum");
        assertThat(recovery.rank(8).build().fit(noisy.problem()).objective())
                .isCloseTo(fit.objective(), withinPercentage(0.01));
        assertThat(Inspection.of(recovery.rank(1).build().fit(noisy.problem()), noisy.problem())
                        .reason())
                .contains("a higher rank may do better");
    }

    @ParameterizedTest
    @CsvSource({
        "adaptive, 1",
        "kernel, 1e-9",
        "covariance, 1e3",
        "exponential, 1",
        "squared, 1e-30",
        "huber, 1e30",
        "cauchy, 70",
        "l1, 0.01"
    })
    void aDefaultFitIsStationaryInAnyUnitsAndOneStepIsNot(String loss, double unit) {
        Problem problem = cells(value -> unit * value);
        Fit fit = Examples.plain(loss).rank(2).build().fit(problem);
        Inspection inspection = Inspection.of(fit, problem);
        assertThat(inspection.verdict()).isEqualTo("local-minimum");
        assertThat(inspection.smallestEigenvalue()).isPositive();
        assertThat(inspection.objective()).isCloseTo(fit.objective(), withinPercentage(0.01));
        assertThat(inspection.warnings()).isEmpty();
        Fit early = Examples.plain(loss).rank(2).maxIterations(1).build().fit(problem);
        assertThat(Inspection.of(early, problem).verdict()).isEqualTo("not-stationary");
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "probit", "poisson", "link", "combined", "own"})
    void everyPartOfTheObjectiveIsBuiltAgain(String name) {
        Loss loss = switch (name) {
            case "probit" -> Loss.probit(20);
            case "link" -> Loss.squared().withLogisticLink();
            case "combined" -> Loss.combined().withMix(0.3);
            case "own" ->
                Loss.of((residuals, gradient) -> {
                    Arrays.setAll(gradient, i -> Math.sinh(residuals[i]));
                    return Arrays.stream(residuals).map(Math::cosh).sum();
                });
            default -> Loss.named(name);
        };
        Problem problem = cells(value -> name.equals("combined") ? 9 * value : value > 0 ? 1 : 0)
                .withWeights(new Random(1).doubles(noisy.values().length, 4, 9).toArray());
        Recovery recovery = Examples.plain("squared")
                .rank(2)
                .loss(loss)
                .ridge(0.1)
                .matrixRidge(0.001)
                .balance(0.002)
                .tolerance(1e-8)
                .build();
        Fit fit = recovery.fit(problem);
        Inspection inspection = Inspection.of(fit, problem, recovery);
        assertThat(inspection.objective()).isCloseTo(fit.objective(), withinPercentage(1e-7));
        assertThat(inspection.gradientNorm()).isLessThan(1e-4);
        assertThat(inspection.verdict()).endsWith("minimum");
    }

    @Test
    void rowsAreMatchedByLabelAndOtherDataAreRefused() {
        List<String> cols = List.of("x", "y", "z");
        Fit fit = Examples.exact().build().fit(Problem.table(Examples.TABLE).withLabels(List.of("a", "b", "c"), cols));
        Problem reversed = Problem.table(new double[][] {Examples.TABLE[2], Examples.TABLE[1], Examples.TABLE[0]});
        assertThat(Inspection.of(fit, reversed.withLabels(List.of("c", "b", "a"), cols))
                        .verdict())
                .isEqualTo("global-minimum");
        assertThatThrownBy(() -> Inspection.of(fit, reversed.withLabels(List.of("c", "b", "d"), cols)))
                .hasMessageContaining("do not belong")
                .hasMessageContaining("row 'd'");
        assertThatThrownBy(() -> Inspection.of(fit, Problem.table(DIAGONAL).withLabels(List.of("a", "b", "c"), cols)))
                .hasMessageContaining("9 measurements");
        Inspection otherValues = Inspection.of(fit, reversed.withLabels(List.of("a", "b", "c"), cols));
        assertThat(otherValues.verdict()).isEqualTo("not-stationary");
        assertThat(otherValues.warnings()).anyMatch(sentence -> sentence.contains("not the ones"));
    }

    /** Each measurement is one cell times its own gain, so ‖A(E)‖² runs from 900 to 1,600 times ‖E‖². */
    @Test
    void theSearchFindsAKnownIsometryConstantFromBelow() {
        double[][] matrices = new double[20][20];
        Arrays.setAll(
                matrices,
                i -> IntStream.range(0, 20)
                        .mapToDouble(cell -> cell != i ? 0 : i == 3 ? 30 : i == 11 ? 40 : 35)
                        .toArray());
        Map<String, Double> figures = Inspection.ofFactors(
                        new double[][] {{1}, {0}, {0}, {0}},
                        new double[][] {{1}, {1}, {1}, {1}, {1}},
                        Problem.sensing(4, 5, matrices, new double[20]),
                        Examples.exact().build())
                .figures();
        assertThat(figures.get("ripAtLeast")).isBetween(0.275, 0.28);
        assertThat(figures.get("convexityAtMost")).isBetween(900.0, 905.0);
        assertThat(figures.get("smoothnessAtLeast")).isBetween(1590.0, 1600.0);
        assertThat(figures.get("rowIncoherence")).isCloseTo(4, within(1e-12));
        assertThat(figures.get("colIncoherence")).isCloseTo(1, within(1e-12));
    }

    /** For ½‖M − Y‖², δ and ζ₂ are 0, and noise of low rank moves the gradient by its own norm, so ζ₁ is 1. */
    @Test
    void theNoiseConstantsOfPlainApproximationAreKnown() {
        double[][] table = {{900, 0, 0}, {0, 30, 0}, {0, 0, 40}};
        Map<String, Double> figures =
                at(Problem.table(table), 0, new double[][] {{30}, {0}, {0}}).figures();
        assertThat(figures.get("deltaAtLeast")).isCloseTo(0, within(1e-12));
        assertThat(figures.get("zeta1AtLeast")).isCloseTo(1, within(1e-12));
        assertThat(figures.get("globalBoundAtLeast")).isCloseTo(2 * 50, within(1e-9));
        assertThat(figures.get("basinAtMost")).isCloseTo(2 * (Math.sqrt(2) - 1) * 900, within(1e-9));
        assertThat(figures.get("stepLimitAtMost")).isCloseTo(2.0 / 1800, within(1e-12));
    }

    private Problem cells(DoubleUnaryOperator change) {
        return Problem.completion(
                24,
                20,
                noisy.rowIndex(),
                noisy.colIndex(),
                Arrays.stream(noisy.values()).map(change).toArray());
    }

    private static Inspection at(Problem problem, double ridge, double[][] factor) {
        return Inspection.ofFactors(
                factor, factor, problem, Examples.exact().ridge(ridge).build());
    }
}
