package org.rankfit.tests.objective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Backend;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.objective.Response;
import org.rankfit.internal.operator.Design;
import org.rankfit.internal.operator.Operator;

class ObjectiveTest {

    private static final int RANK = 2;

    private final Random random = new Random(2);

    static Stream<Arguments> objectives() {
        return Parts.machines()
                .flatMap(machine -> Parts.losses(machine)
                        .flatMap(loss -> Stream.of(false, true)
                                .flatMap(semidefinite -> Parts.designs(
                                                Parts.SIZE,
                                                semidefinite ? Parts.SIZE : Parts.SIZE - 1,
                                                Parts.MEASUREMENTS)
                                        .map(design -> Arguments.of(loss, design, semidefinite, machine)))));
    }

    @ParameterizedTest(name = "{0}, {1}, semidefinite: {2}")
    @MethodSource("objectives")
    void derivativesMatchDifferences(LossTerm loss, Design design, boolean semidefinite, Machine machine) {
        double[] targets = Derivatives.gaussians(design.measurements(), random);
        double[] rootWeights = random.doubles(targets.length, 0.2, 1.5).toArray();
        check(loss, design, semidefinite, machine, Response.of(targets), GramPenalty.NONE);
        check(loss, design, semidefinite, machine, new Response(targets, rootWeights, false), new GramPenalty(0.4, 0));
        check(loss, design, semidefinite, machine, new Response(targets, rootWeights, true), new GramPenalty(0.1, 0.7));
    }

    private void check(
            LossTerm loss,
            Design design,
            boolean semidefinite,
            Machine machine,
            Response response,
            GramPenalty penalty) {
        try (Operator operator = design.open(machine)) {
            Shape shape = new Shape(design.rows(), design.cols(), RANK, semidefinite);
            Objective objective = new Objective(machine, operator, shape, response);
            objective.setPenalty(penalty);

            objective.setLoss(loss);
            objective.setRidge(component -> 0.3 + component);
            Derivatives.Smooth function = (point, gradient) -> {
                objective.moveTo(point);
                objective.gradient(gradient);
                return objective.value();
            };
            double[] point = Factor.random(shape.stackedRows(), RANK, new SplittableRandom(4))
                    .scaleColumns(c -> 0.5)
                    .values();
            Derivatives.checkGradient(function, point);

            double[] direction = Derivatives.gaussians(shape.size(), random);
            double[] product = new double[shape.size()];
            objective.moveTo(point);
            objective.hessianProduct(direction, product);
            Derivatives.checkHessianProduct(function, point, direction, product);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1e-6, 0})
    void balancingKeepsTheMatrixAndEvensTheFactors(double secondComponent) {
        Machine machine = Machine.serial(Backend.auto().kernels());
        Design design = Parts.designs(9, 7, 40).findFirst().orElseThrow().getPayload();
        Shape shape = new Shape(9, 7, RANK, false);
        Objective objective = new Objective(machine, design.open(machine), shape, Response.of(new double[40]));
        double[] point = Derivatives.gaussians(shape.size(), random);
        shape.left(point).scaleColumns(c -> c == 0 ? 100 : secondComponent);
        objective.moveTo(point);
        double[] before = objective.residuals().clone();

        objective.balance();
        objective.moveTo(objective.point().clone());

        assertThat(objective.residuals()).containsExactly(before, within(1e-11));
        assertThat(shape.left(objective.point()).gram(machine.kernels()).values())
                .containsExactly(
                        shape.right(objective.point()).gram(machine.kernels()).values(), within(1e-5));
    }
}
