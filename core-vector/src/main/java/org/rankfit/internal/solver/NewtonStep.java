package org.rankfit.internal.solver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.Objective;

/**
 * The undamped Gauss-Newton step, −C⁻¹g, solved to the end. Its gain ½ gᵀC⁻¹g is the same under any linear change of the
 * unknowns, so it shows what is left along directions that the measurements barely see. The gradient's norm and the
 * gains of a few cheap steps do not.
 *
 * @param gain what the model promises
 * @param resolved false if the steps ran out, so that the model may promise more
 */
@SuppressWarnings("ArrayRecordComponent")
public record NewtonStep(double[] change, double gain, boolean resolved) {

    /** After scaling, a direction whose curvature is under this share of the usual one is lost in rounding. */
    private static final double FLATTEST = 1e-16;

    /** A step that gains may leave this share of its gain to the next. */
    private static final double LEFT_FOR_LATER = 1e-2;

    /** Each step costs a product, and is orthogonalised against all earlier ones. */
    private static final int MAX_STEPS = 400;

    /** The earlier steps may take a quarter of the heap. */
    private static final int HEAP_PER_BASIS = 4;

    /** Solves in both factors, as exactly as it takes to tell whether the gain is above {@code negligible}. */
    public static NewtonStep of(Objective objective, double negligible) {
        return within(objective, 0, objective.shape().size(), negligible);
    }

    /**
     * Moves the objective downhill, and returns the fall. Each factor first moves alone: the outputs are linear in it,
     * so its step is good however long it is, while a long step in both leaves the valley that it follows.
     */
    static double advance(Objective objective, double negligible) {
        Shape shape = objective.shape();
        double before = objective.value();
        if (!shape.semidefinite()) {
            int leftSize = shape.rows() * shape.rank();
            within(objective, 0, leftSize, negligible).take(objective);
            within(objective, leftSize, shape.size(), negligible).take(objective);
        }
        of(objective, negligible).take(objective);
        return before - objective.value();
    }

    /**
     * Returns what is left to gain at the objective's point, which is kept. A direction that gains nothing may spoil
     * this step and hide one that does, so a promise that is large but not credible is put to the test.
     */
    public double gainLeft(Objective objective, double negligible) {
        double credible = credibleGain(objective);
        if (credible > negligible || gain <= negligible) {
            return credible;
        }
        double[] point = objective.point().clone();
        double fall = advance(objective, negligible);
        objective.moveTo(point);
        return Math.max(credible, fall);
    }

    /**
     * Returns the gain along this step under the whole Hessian, if that is less. Beside a component of zero, J is
     * singular and the model promises what no step can give.
     */
    double credibleGain(Objective objective) {
        double[] product = new double[change.length];
        objective.hessianProduct(change, product);
        double curvature = objective.machine().dot(change, product);
        return curvature > 2 * gain ? 2 * gain * gain / curvature : gain;
    }

    private void take(Objective objective) {
        if (gain > objective.resolution()) {
            new LineSearch(objective).search(objective.value(), -2 * gain, change, 1, new double[change.length]);
        }
    }

    /** Conjugate gradients in a range of the unknowns. Rounding would stall them, so residuals are kept orthogonal. */
    private static NewtonStep within(Objective objective, int from, int to, double negligible) {
        Machine machine = objective.machine();
        int size = objective.shape().size();
        Linearization model = new Linearization(objective);
        double[] residual = new double[size];
        objective.gradient(residual);
        double[] change = new double[size];
        double[] direction = new double[size];
        double[] product = new double[size];
        List<Residual> earlier = new ArrayList<>();
        long affordable = Runtime.getRuntime().maxMemory() / HEAP_PER_BASIS / (2L * Double.BYTES * size);
        double gain = 0;
        for (int step = 0; step < to - from; step++) {
            Budget.checkInterrupt();
            Arrays.fill(residual, 0, from, 0);
            Arrays.fill(residual, to, size, 0);
            for (Residual old : earlier) {
                machine.axpy(-machine.dot(old.solved, residual) / old.squares, old.values, residual);
            }
            double[] solved = new double[size];
            model.apply(residual, solved);
            double squares = machine.dot(residual, solved);
            double mostLeft = Math.min(model.mostGain(residual), squares / (2 * FLATTEST));
            if (!(mostLeft > Math.max(negligible - gain, LEFT_FOR_LATER * gain))) {
                break;
            }
            if (step >= Math.min(MAX_STEPS, affordable)) {
                return new NewtonStep(change, gain, false);
            }
            double turn = step == 0 ? 0 : squares / earlier.get(step - 1).squares;
            earlier.add(new Residual(residual.clone(), solved, squares));
            Arrays.setAll(direction, i -> turn * direction[i] - solved[i]);
            double curvature = model.multiply(direction, product);
            if (!(curvature > 0)) {
                break;
            }
            machine.axpy(squares / curvature, direction, change);
            machine.axpy(squares / curvature, product, residual);
            gain += squares * squares / (2 * curvature);
        }
        return new NewtonStep(change, gain, true);
    }

    /** A residual r, with the preconditioner's P·r and rᵀP·r. */
    private record Residual(double[] values, double[] solved, double squares) {}
}
