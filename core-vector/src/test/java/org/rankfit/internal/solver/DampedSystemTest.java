package org.rankfit.internal.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.Backend;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.objective.Response;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Operator;

/** Where the residuals vanish, the Gauss-Newton matrix is the Hessian, so an undamped step must solve H δ = −g. */
class DampedSystemTest {

    private static final Machine MACHINE = Machine.serial(Backend.auto().kernels());
    private static final int RANK = 3;

    /** Enough that rows have several batches of cells, and that many cells are measured twice. */
    private static final int CELLS = 2500;

    private final SplittableRandom random = new SplittableRandom(1);

    @ParameterizedTest
    @CsvSource({
        "matrix, 14, 30",
        "matrix, 30, 14",
        "reduced, 14, 30",
        "reduced, 30, 14",
        "joint, 14, 30",
        "semidefinite, 20, 20"
    })
    void solvesNewtonsEquation(String kind, int rows, int cols) {
        int[] rowIndex = random.ints(CELLS, 0, rows).toArray();
        int[] colIndex = random.ints(CELLS, 0, cols).toArray();
        try (Operator operator =
                new Cells(rows, cols, CELLS, i -> rowIndex[i], i -> colIndex[i], i -> i).open(MACHINE)) {
            Objective objective = exactAtItsPoint(operator, new Shape(rows, cols, RANK, kind.equals("semidefinite")));
            double[] gradient = random.doubles(objective.shape().size(), -1, 1).toArray();
            double[] miss = new double[gradient.length];
            objective.hessianProduct(system(kind, objective, gradient).step(0).orElseThrow(), miss);
            MACHINE.axpy(1, gradient, miss);
            assertThat(MACHINE.norm(miss) / MACHINE.norm(gradient)).isLessThan(kind.equals("matrix") ? 1e-10 : 0.1);
        }
    }

    /** Balanced factors leave the balance term no residual either. */
    @ParameterizedTest
    @CsvSource({"false, 0", "false, 7", "true, 0"})
    void aWholeStepSolvesItAndKnowsItsGain(boolean semidefinite, double balance) {
        int[] rowIndex = random.ints(CELLS, 0, 20).toArray();
        int[] colIndex = random.ints(CELLS, 0, 20).toArray();
        try (Operator operator = new Cells(20, 20, CELLS, i -> rowIndex[i], i -> colIndex[i], i -> i).open(MACHINE)) {
            Objective objective = exactAtItsPoint(operator, new Shape(20, 20, RANK, semidefinite));
            objective.balance();
            objective.setPenalty(new GramPenalty(0, balance));
            double[] direction = random.doubles(objective.shape().size(), -1, 1).toArray();
            double[] expected = new double[direction.length];
            double[] product = new double[direction.length];
            objective.hessianProduct(direction, expected);
            double curvature = new Linearization(objective).multiply(direction, product);
            assertThat(product).containsExactly(expected, within(1e-8));
            assertThat(curvature).isCloseTo(MACHINE.dot(direction, expected), withinPercentage(1e-8));

            double[] gradient = new double[direction.length];
            objective.gradient(gradient);
            NewtonStep step = NewtonStep.of(objective, 0);
            objective.hessianProduct(step.change(), product);
            MACHINE.axpy(1, gradient, product);
            assertThat(MACHINE.norm(product) / MACHINE.norm(gradient)).isLessThan(0.1);
            assertThat(step.gain()).isCloseTo(-MACHINE.dot(gradient, step.change()) / 2, withinPercentage(1e-6));
        }
    }

    private Objective exactAtItsPoint(Operator operator, Shape shape) {
        double[] point = Factor.random(shape.stackedRows(), RANK, random).values();
        double[] targets = new double[CELLS];
        operator.measure(shape.left(point), shape.right(point), targets);
        Objective objective = new Objective(MACHINE, operator, shape, Response.of(targets));
        objective.setRidge(component -> 20 + 10 * component);
        objective.moveTo(point);
        return objective;
    }

    private static DampedSystem system(String kind, Objective objective, double[] gradient) {
        ConjugateGradients iteration = new ConjugateGradients();
        if (kind.equals("joint") || kind.equals("semidefinite")) {
            return new JointSystem(objective, gradient, iteration);
        }
        Elimination sides = Elimination.of(objective).orElseThrow();
        return new ReducedSystem(
                objective,
                gradient,
                sides,
                iteration,
                kind.equals("matrix") ? new ReducedMatrix(objective, sides) : null);
    }
}
