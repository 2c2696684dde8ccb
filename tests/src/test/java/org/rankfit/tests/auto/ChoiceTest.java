package org.rankfit.tests.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.rankfit.tests.auto.Tables.GAP;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Choice;
import org.rankfit.Fit;
import org.rankfit.Inspection;
import org.rankfit.Loss;
import org.rankfit.Outlier;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

class ChoiceTest {

    @ParameterizedTest
    @CsvSource({"true, one-sided", "false, bimodal", "false, outliers"})
    void theTrueRankIsFoundAndCostsLittleNotToKnow(boolean sensing, String name) {
        Noise noise = Noise.named(name);
        Simulation simulation = sensing
                ? Simulation.sensing(16, 16, 3, true, 10, noise, 0.1, 3)
                : Simulation.completion(80, 70, 3, 10, noise, 0.1, 3);
        Fit chosen = Recovery.builder().build().fit(simulation.problem());
        Fit told = Recovery.builder()
                .rank(3)
                .plain(true)
                .loss(Loss.adaptive())
                .build()
                .fit(simulation.problem());
        assertThat(chosen.rank()).isEqualTo(3);
        assertThat(chosen.loss()).isEqualTo("adaptive");
        assertThat(simulation.relativeError(chosen.leftFactor(), chosen.rightFactor()))
                .isLessThan(1.15 * simulation.relativeError(told.leftFactor(), told.rightFactor()));
    }

    @Test
    void anExactFitIsFoundUnaided() {
        Fit fit = Tables.fit(new double[][] {{1, 2, 4}, {2, 4, 8}, {3, 6, GAP}});
        assertThat(fit.predict(2, 2)).isCloseTo(12, within(1e-9));
        assertThat(fit.rank()).isOne();
    }

    @ParameterizedTest
    @ValueSource(doubles = {100, -1e30})
    void anExactFitThatRestsOnOneCellIsPassedOver(double outlier) {
        double[][] table = Tables.mapped(new double[8][8], (row, col, zero) -> 1);
        table[1][2] = outlier;
        table[4][5] = GAP;
        Fit fit = Tables.fit(table);
        assertThat(fit.predict(4, 5)).isCloseTo(1, within(1e-6));
        assertThat(fit.outliers()).extracting(Outlier::measurement).containsExactly(10);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-9, 3.7, 1e12})
    void unitsChangeNothingButTheUnits(double unit) {
        Tables table = new Tables(40, 25, 0.3, 1);
        Fit fit = Tables.fit(table.values);
        Fit scaled = Tables.fit(Tables.mapped(table.values, (row, col, value) -> unit * value));
        assertThat(scaled.rank()).isEqualTo(fit.rank());
        assertThat(scaled.loss()).isEqualTo(fit.loss());
        // Rounding alone moves an averaged model by 6e-6, as a unit of 1 + 1e-14 shows. The noise is 0.3.
        assertThat(table.overGaps(
                        (row, col, exact) -> Math.abs(scaled.predict(row, col) / unit - fit.predict(row, col))))
                .isLessThan(1e-4);
    }

    @Test
    void seriesOfVeryDifferentSizesMayLieInRowsOrColumns() {
        Tables table = new Tables(60, 30, 0.2, 2);
        double[][] wide = Tables.mapped(table.values, (row, col, value) -> value * Math.pow(10, col % 5));
        Fit fit = Tables.fit(wide);
        Fit turned = Tables.fit(Tables.mapped(new double[30][60], (row, col, zero) -> wide[col][row]));
        assertThat(table.overGaps((row, col, exact) -> Math.abs(fit.predict(row, col) / Math.pow(10, col % 5) - exact)))
                .isLessThan(0.1);
        assertThat(table.overGaps(
                        (row, col, exact) -> Math.abs(turned.predict(col, row) / Math.pow(10, col % 5) - exact)))
                .isLessThan(0.1);
    }

    @Test
    void noisyRowsCountForLess() {
        Tables table = new Tables(90, 60, 0, 3);
        Problem uneven = Problem.table(Tables.mapped(
                table.values, (row, col, value) -> value + (row % 3 == 0 ? 1 : 0.05) * table.gaussian()));
        Recovery.Builder plain = Recovery.builder().rank(3).plain(true);
        assertThat(table.error(plain.loss(Loss.adaptive()).build().fit(uneven)))
                .isLessThan(table.error(plain.loss(Loss.huber()).build().fit(uneven)));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1})
    void binaryDataGiveProbabilitiesAndNoIntervals(double no) {
        Tables table = new Tables(60, 50, 0.5, 4);
        Fit fit = Tables.fit(
                Tables.mapped(table.values, (row, col, value) -> Double.isNaN(value) ? GAP : value > 50 ? 1 : no));
        assertThat(fit.loss()).isEqualTo("logistic");
        assertThat(table.overGaps(
                        (row, col, exact) -> -Math.log(exact > 50 ? fit.predict(row, col) : 1 - fit.predict(row, col))))
                .isBetween(0.0, 0.25);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fit.interval(0, 0, 0.9))
                .withMessageContaining("probabilities");
    }

    @Test
    void whatTheUserSetsStands() {
        Fit fit = Recovery.builder()
                .rank(1)
                .loss(Loss.huber())
                .ridge(0.5)
                .build()
                .fit(Problem.table(new Tables(30, 20, 0.3, 5).values));
        assertThat(fit.rank()).isOne();
        assertThat(fit.loss()).isEqualTo("huber");
        assertThat(fit.choices())
                .filteredOn(choice -> choice.name().equals("ridge"))
                .extracting(Choice::used)
                .containsExactly("0.5");
    }

    @Test
    void aModelWithOffsetsIsInspectedAtItsOwnObjective() {
        Problem problem = Problem.table(Tables.mapped(
                new Tables(50, 30, 0.2, 6).values, (row, col, value) -> value * (1 + col % 4) + 1000 * (col % 3)));
        Fit fit = Recovery.builder()
                .rank(2)
                .loss(Loss.squared())
                .solver(Solver.lbfgs())
                .tolerance(1e-8)
                .build()
                .fit(problem);
        assertThat(fit.leftFactor()[0]).hasSize(4);
        Inspection inspection = Inspection.of(fit, problem);
        assertThat(inspection.objective()).isCloseTo(fit.objective(), withinPercentage(1e-6));
        assertThat(inspection.verdict()).endsWith("minimum");
    }
}
