package org.rankfit.tests.objective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Backend;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.ImplicitMatrix;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.objective.BlockPreconditioner;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.objective.Response;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.operator.Design;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.operator.Sensing;
import org.rankfit.internal.operator.WhitenedOperator;
import org.rankfit.spi.Kernels;

class OperatorTest {

    private final SplittableRandom random = new SplittableRandom(5);

    static Stream<Arguments> operators() {
        int[] rows = new Random(6).ints(100_000, 0, 5000).toArray();
        int[] cols = new Random(7).ints(100_000, 0, 4500).toArray();
        var tiled = org.junit.jupiter.api.Named.<Design>of(
                "tiled cells", new Cells(5000, 4500, rows.length, i -> rows[i], i -> cols[i], i -> i));
        return Parts.machines()
                .flatMap(machine -> Stream.of(Parts.designs(7, 4, 19), Parts.designs(30, 31, 700), Stream.of(tiled))
                        .flatMap(Function.identity())
                        .map(design -> Arguments.of(design, machine.kernels())));
    }

    /** ⟨A(U Vᵀ), y⟩ = ⟨U, A*(y) V⟩ = ⟨V, A*(y)ᵀ U⟩. */
    @ParameterizedTest
    @MethodSource("operators")
    void adjointMatchesTheOperator(Design design, Kernels kernels) {
        try (Workers workers = new Workers(2);
                Operator operator = design.open(new Machine(kernels, workers))) {
            for (int rank : new int[] {5, 1, 8, 7}) {
                Factor left = Factor.random(design.rows(), rank, random);
                Factor right = Factor.random(design.cols(), rank, random);
                double[] values =
                        Factor.random(design.measurements(), 1, random).values();
                double[] measured = new double[values.length];
                operator.measure(left, right, measured);
                double forward = IntStream.range(0, values.length)
                        .mapToDouble(i -> measured[i] * values[i])
                        .sum();

                ImplicitMatrix adjoint = operator.adjoint(values);
                assertThat(left.dot(adjoint.times(right), kernels)).isCloseTo(forward, within(1e-9));
                assertThat(right.dot(adjoint.transposeTimes(left), kernels)).isCloseTo(forward, within(1e-9));
            }
        }
    }

    /** The first design mixes both sides, and the second only scales its rows. */
    @ParameterizedTest
    @ValueSource(ints = {7, 300})
    void aWhitenedOperatorHasItsAdjointAndItsBasesTheirInverses(int rows) {
        Kernels kernels = Backend.scalar().kernels();
        double[][] matrices = new double[40][rows * 4];
        for (double[] matrix : matrices) {
            Arrays.setAll(matrix, cell -> (random.nextDouble() + 3) * (1 + cell % 5) * (1 + cell));
        }
        try (Operator users = Sensing.of(rows, 4, matrices).open(Machine.serial(kernels))) {
            WhitenedOperator operator =
                    WhitenedOperator.of(users, null, false, kernels).orElseThrow();
            Factor left = Factor.random(rows, 2, random);
            Factor right = Factor.random(4, 2, random);
            double[] values = Factor.random(40, 1, random).values();
            double[] measured = new double[40];
            operator.measure(left, right, measured);
            double forward = kernels.dot(measured, 0, values, 0, 40);

            ImplicitMatrix adjoint = operator.adjoint(values);
            assertThat(left.dot(adjoint.times(right), kernels)).isCloseTo(forward, within(1e-9));
            assertThat(right.dot(adjoint.transposeTimes(left), kernels)).isCloseTo(forward, within(1e-9));
            assertThat(operator.rowBasis()
                            .fromUser(operator.rowBasis().toUser(left))
                            .values())
                    .containsExactly(left.values(), within(1e-9));
        }
    }

    @ParameterizedTest
    @MethodSource("operators")
    void thePullbackIsTheAdjointOfTheChange(Design design, Kernels kernels) {
        Machine machine = Machine.serial(kernels);
        try (Operator operator = design.open(machine)) {
            Shape shape = new Shape(design.rows(), design.cols(), 3, false);
            double[] point = Factor.random(shape.size(), 1, random).values();
            double[] direction = Factor.random(shape.size(), 1, random).values();
            double[] values = Factor.random(design.measurements(), 1, random).values();
            double[] change = new double[values.length];
            double[] pullback = new double[point.length];
            operator.measureChange(shape, point, direction, change);
            operator.addPullback(shape, point, values, pullback);
            assertThat(machine.dot(direction, pullback)).isCloseTo(machine.dot(change, values), within(1e-9));
        }
    }

    @ParameterizedTest
    @MethodSource("operators")
    void aSelectionMeasuresItsPartAndHasItsAdjoint(Design design, Kernels kernels) {
        try (Operator whole = design.open(Machine.serial(kernels))) {
            int[] positions = IntStream.range(0, design.measurements())
                    .filter(i -> i % 3 == 1)
                    .toArray();
            Factor left = Factor.random(design.rows(), 2, random);
            Factor right = Factor.random(design.cols(), 2, random);
            double[] all = new double[design.measurements()];
            double[] some = new double[positions.length];
            whole.measure(left, right, all);
            Operator part = whole.select(positions);
            part.measure(left, right, some);

            assertThat(some)
                    .isEqualTo(Arrays.stream(positions).mapToDouble(i -> all[i]).toArray());
            assertThat(left.dot(part.adjoint(some).times(right), kernels))
                    .isCloseTo(Arrays.stream(some).map(x -> x * x).sum(), withinPercentage(1e-9));
        }
    }

    @ParameterizedTest
    @MethodSource("operators")
    void theFusedPassAndBalancingGiveTheGradientOfTheSeparatePasses(Design design, Kernels kernels) {
        try (Workers workers = new Workers(2);
                Operator operator = design.open(new Machine(kernels, workers))) {
            Shape shape = new Shape(design.rows(), design.cols(), 3, false);
            Response response =
                    Response.of(Factor.random(design.measurements(), 1, random).values());
            Objective objective = new Objective(new Machine(kernels, workers), operator, shape, response);
            objective.setRidge(component -> component + 1);
            double[] point = Factor.random(shape.stackedRows(), 3, random).values();
            double[] fused = new double[shape.size()];
            objective.moveForGradient(point);
            objective.gradient(fused);
            double value = objective.value();

            double[] separate = new double[shape.size()];
            objective.moveTo(point);
            objective.gradient(separate);
            assertThat(value).isCloseTo(objective.value(), withinPercentage(1e-10));
            assertThat(fused).containsExactly(separate, within(1e-9));

            // Balancing carries the gradient along, where a move computes it afresh.
            double[] carried = new double[shape.size()];
            objective.balance();
            objective.gradient(carried);
            objective.moveTo(objective.point().clone());
            objective.gradient(separate);
            assertThat(carried).containsExactly(separate, within(1e-8));
        }
    }

    /** With one factor held, the squared loss has a block-diagonal Hessian, which the preconditioner must invert. */
    @Test
    void preconditionerInvertsTheHessianOfOneFactor() {
        Machine machine = Machine.serial(Backend.auto().kernels());
        Design design = Parts.designs(6, 20, 200).findFirst().orElseThrow().getPayload();
        Shape shape = new Shape(6, 20, 3, false);
        Objective objective = new Objective(machine, design.open(machine), shape, Response.of(new double[200]));
        objective.setRidge(component -> component + 1);
        objective.moveTo(Factor.random(26, 3, random).values());
        double[] direction = shape.stack(Factor.random(6, 3, random), Factor.zeros(20, 3));
        double[] product = new double[shape.size()];
        objective.hessianProduct(direction, product);

        double[] restored = new double[shape.size()];
        new BlockPreconditioner(objective).apply(product, restored);

        assertThat(Arrays.copyOf(restored, 18)).containsExactly(Arrays.copyOf(direction, 18), within(1e-3));
    }
}
