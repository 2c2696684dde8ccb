package org.rankfit.internal.objective;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Balancing;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.loss.SquaredLoss;
import org.rankfit.internal.operator.Operator;

/**
 * The one function that every fit minimises: the loss of the residuals of A(U Vᵀ), plus
 * ½ Σ ρ_c ‖column c of U and V‖², plus any {@link GramPenalty}.
 *
 * <p>It stands at one point at a time, and keeps that point's residuals and derivatives, so that the loss or the ridge
 * can change without the operator being applied again.
 */
public final class Objective {

    /** The relative error that a long sum gathers. */
    private static final double ROUNDING = 5e-14;

    /** Targets are under this in the fit's units, unless they share a level that dwarfs their spread. */
    private static final double USUAL_TARGET = 8;

    /** So many targets show that level. */
    private static final int LEVEL_SAMPLE = 256;

    private final Machine machine;
    private final Operator operator;
    private final Shape shape;
    private final Response response;
    private final double[] point;
    private final double[] residuals;
    private final double[] lossGradient;
    private final double[] ridge;

    /** How many times coarser than usual the predictions' rounding is. */
    private final double coarseness;

    /** Under the squared loss, this is the array of the residuals. */
    private double[] slopes;

    private double[] scratch = {};
    private LossTerm loss;
    private GramPenalty penalty = GramPenalty.NONE;
    private double lossValue;
    private boolean lossIsCurrent;
    private boolean gradientIsCurrent;

    /** Starts with the squared loss and no ridge, and stands nowhere until {@link #moveTo}. */
    public Objective(Machine machine, Operator operator, Shape shape, Response response) {
        this.machine = machine;
        this.operator = operator;
        this.shape = shape;
        this.response = response;
        point = new double[shape.size()];
        residuals = new double[operator.measurements()];
        slopes = residuals;
        lossGradient = new double[shape.size()];
        ridge = new double[shape.rank()];
        double[] targets = response.targets();
        double level = Sizes.median(Sizes.sample(targets.length, LEVEL_SAMPLE, i -> Math.abs(targets[i])));
        coarseness = Math.max(level / USUAL_TARGET, 1) * operator.cancellation();
        loss = new SquaredLoss(machine);
    }

    public Machine machine() {
        return machine;
    }

    public Operator operator() {
        return operator;
    }

    public Shape shape() {
        return shape;
    }

    public Response response() {
        return response;
    }

    public GramPenalty penalty() {
        return penalty;
    }

    /** Returns the current point, for reading only. */
    public double[] point() {
        return point;
    }

    /** Returns predicted minus measured at the current point, for reading only. */
    public double[] residuals() {
        return residuals;
    }

    /** Returns each component's ridge, for reading only. */
    public double[] ridge() {
        return ridge;
    }

    public void setLoss(LossTerm newLoss) {
        if (newLoss instanceof SquaredLoss) {
            if (loss instanceof SquaredLoss) {
                return;
            }
            slopes = residuals;
        } else if (slopes == residuals) {
            slopes = new double[residuals.length];
        }
        loss = newLoss;
        forget();
    }

    public void setRidge(IntToDoubleFunction ofComponent) {
        Arrays.setAll(ridge, ofComponent);
    }

    public void setPenalty(GramPenalty newPenalty) {
        penalty = newPenalty;
    }

    public void moveTo(double[] newPoint) {
        System.arraycopy(newPoint, 0, point, 0, point.length);
        operator.measure(shape.left(point), shape.right(point), residuals);
        machine.workers()
                .forChunks(
                        residuals.length, (from, to) -> response.toResiduals(residuals, from, to, machine.kernels()));
        forget();
    }

    /** Moves to where the gradient will be wanted. That of the plain squared loss comes from the same pass. */
    public void moveForGradient(double[] newPoint) {
        if (!isLeastSquares()) {
            moveTo(newPoint);
            return;
        }
        System.arraycopy(newPoint, 0, point, 0, point.length);
        Arrays.fill(lossGradient, 0);
        operator.leastSquares(
                shape.left(point),
                shape.right(point),
                response.targets(),
                residuals,
                shape.left(lossGradient),
                shape.right(lossGradient));
        lossIsCurrent = false;
        gradientIsCurrent = true;
    }

    /** Lends an array with an entry for each measurement. The objective then stands nowhere until its next move. */
    public double[] vacate() {
        return residuals;
    }

    /** Lets go of the array of {@link #curvature}, until it is next wanted. */
    public void freeScratch() {
        scratch = new double[0];
    }

    /** Moves to the balanced factors of the same matrix. */
    public void balance() {
        Balancing balancing = Balancing.of(shape, point, machine.kernels());
        balancing.apply(point, machine.kernels());
        if (gradientIsCurrent) {
            balancing.ofGradient().apply(lossGradient, machine.kernels());
        }
    }

    /**
     * Returns whether the loss is half the sum of squares of the outputs less the targets, so that all weights are 1.
     */
    public boolean isLeastSquares() {
        return loss instanceof SquaredLoss && response.isPlain();
    }

    public double value() {
        evaluateLoss();
        return lossValue
                + machine.dot(ridge, shape.stacked(point).columnSquares()) / 2
                + penalty.value(shape, point, machine.kernels());
    }

    /** Returns the smallest change of the value that rounding, in the sum and in the predictions, cannot cause. */
    public double resolution() {
        return ROUNDING * (Math.abs(value()) + coarseness * Math.sqrt(slopeSquares()));
    }

    /** Returns Σψ². */
    public double slopeSquares() {
        evaluateLoss();
        return loss instanceof SquaredLoss ? 2 * lossValue : machine.dot(slopes, slopes);
    }

    /** Returns the loss's slope ψ in each residual, for reading only. */
    public double[] slopes() {
        evaluateLoss();
        return slopes;
    }

    /** Returns the loss's curvature ψ′ in each residual, in an array that the next call of any kind may reuse. */
    public double[] curvature() {
        evaluateLoss();
        loss.curvature(residuals, scratch());
        return scratch;
    }

    /** Returns positive stand-ins for the curvature in each of the operator's outputs, in the same array. */
    public double[] weights() {
        evaluateLoss();
        loss.weights(residuals, scratch());
        return response.timesRate(response.timesRate(scratch, scratch), scratch);
    }

    /** Returns the loss's slope in each of the operator's outputs, for reading only, perhaps in that same array. */
    public double[] outputSlopes() {
        return response.isPlain() ? slopes() : response.timesRate(slopes(), scratch());
    }

    /** With G = A*(ψ): ∇U = G V + ρU and ∇V = Gᵀ U + ρV. */
    public void gradient(double[] out) {
        if (!gradientIsCurrent) {
            Arrays.fill(lossGradient, 0);
            operator.addPullback(shape, point, outputSlopes(), lossGradient);
            gradientIsCurrent = true;
        }
        timesRidge(point, out);
        machine.axpy(1, lossGradient, out);
        penalty.addGradient(shape, point, out, machine.kernels());
    }

    /** The derivative of the gradient along (D, E): G′ V + G E + ρD for U, where G′ = A*(H·A(D Vᵀ + U Eᵀ)). */
    public void hessianProduct(double[] direction, double[] out) {
        double[] change = new double[residuals.length];
        operator.measureChange(shape, point, direction, change);
        timesRidge(direction, out);
        operator.addPullback(shape, point, outputHessianProduct(change), out);
        operator.addPullback(shape, direction, outputSlopes(), out);
        penalty.addHessianProduct(shape, point, direction, out, machine.kernels());
    }

    /**
     * Returns the loss's Hessian in the operator's outputs times a change of them, in the array of {@link #curvature}.
     */
    public double[] outputHessianProduct(double[] change) {
        evaluateLoss();
        loss.hessianProduct(
                residuals,
                response.isPlain() ? change : response.timesRate(change, new double[change.length]),
                scratch());
        response.addBending(slopes, change, response.timesRate(scratch, scratch));
        return scratch;
    }

    private void timesRidge(double[] in, double[] out) {
        System.arraycopy(in, 0, out, 0, in.length);
        shape.stacked(out).scaleColumns(c -> ridge[c]);
    }

    private double[] scratch() {
        if (scratch.length == 0) {
            scratch = new double[residuals.length];
        }
        return scratch;
    }

    private void forget() {
        lossIsCurrent = false;
        gradientIsCurrent = false;
    }

    private void evaluateLoss() {
        if (!lossIsCurrent) {
            lossValue = loss.evaluate(residuals, slopes);
            lossIsCurrent = true;
        }
    }
}
