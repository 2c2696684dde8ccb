package org.rankfit.bench.solvers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Fit;
import org.rankfit.Loss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.Solver;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

class HardProblemsTest {

    private static final int SIZE = 300;

    @ParameterizedTest
    @CsvSource({"gauss-newton, 10, 1.6", "gauss-newton, 1e5, 2", "auto, 10, 1.6", "auto, 1e5, 2"})
    void aRandomStartRecoversFromFewCells(String solver, double condition, double oversampling) {
        SparseMatrix truth = new SparseMatrix(SIZE, condition, oversampling, 1);
        Fit fit = Check.leastSquares(SparseMatrix.RANK, Solver.named(solver), 1)
                .build()
                .fit(truth.problem());
        assertThat(fit.converged()).isTrue();
        assertThat(truth.error(fit)).isLessThan(1e-10);
        assertThat(SparseMatrix.weakestError(fit)).isLessThan(1e-6);
        assertThat(solverOf(fit)).isEqualTo("gauss-newton");
    }

    @Test
    void autoMendsAFitThatLbfgsTakesForNoisy() {
        SparseMatrix truth = new SparseMatrix(500, 10, 1.4, 4);
        Recovery.Builder recovery = Check.plain(SparseMatrix.RANK, 4).loss(Loss.adaptive());
        assertThat(truth.error(recovery.build().fit(truth.problem()))).isLessThan(1e-10);
        Fit alone = recovery.solver(Solver.lbfgs()).build().fit(truth.problem());
        assertThat(alone.converged()).isTrue();
        assertThat(truth.error(alone)).isGreaterThan(1e-3);
    }

    @ParameterizedTest
    @ValueSource(ints = {50, 1001})
    void bothSolversShareTheIterations(int iterations) {
        Problem noisy =
                Simulation.completion(100, 100, 4, 1.2, Noise.GAUSSIAN, 0.5, 1).problem();
        Fit fit = Check.leastSquares(4, Solver.auto(), 1)
                .maxIterations(iterations)
                .build()
                .fit(noisy);
        assertThat(fit.iterations()).isLessThanOrEqualTo(iterations);
        assertThat(fit.objective()).isFinite();
    }

    @Test
    void aFitCanBeCancelledInTheSecondSolver() {
        Problem problem = new SparseMatrix(SIZE, 10, 1.6, 1).problem();
        Fit fit = Check.leastSquares(SparseMatrix.RANK, Solver.auto(), 1)
                .progress((stage, step, objective) -> !stage.equals("annealing"))
                .build()
                .fit(problem);
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("cancelled after 601 iterations"));
    }

    @Test
    void anOrdinaryFitStaysWithLbfgs() {
        Problem problem =
                Simulation.completion(SIZE, SIZE, 3, 4, Noise.GAUSSIAN, 0.1, 1).problem();
        List<String> stages = new ArrayList<>();
        Fit fit = Check.plain(3, 1)
                .loss(Loss.squared())
                .progress((stage, step, objective) -> stages.add(stage))
                .build()
                .fit(problem);
        assertThat(stages).containsOnly("squared loss");
        assertThat(solverOf(fit)).isEqualTo("lbfgs");
    }

    private static String solverOf(Fit fit) {
        return fit.choices().stream()
                .filter(choice -> choice.name().equals("solver"))
                .findFirst()
                .orElseThrow()
                .used();
    }
}
