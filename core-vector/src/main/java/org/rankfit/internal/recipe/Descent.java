package org.rankfit.internal.recipe;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.model.Criterion;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.SolverKind;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.objective.DiagonalPreconditioner;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.internal.objective.Objective;
import org.rankfit.internal.solver.Lbfgs;
import org.rankfit.internal.solver.Minimizer;
import org.rankfit.internal.solver.Outcome;
import org.rankfit.internal.solver.Stopping;

/**
 * Runs the solves of one model. Before each it balances the factors and reads the noise's temperature
 * T = Σψ²/Σψ′ from the residuals. T sets both the ridge and the gain that is too small to matter, so both vanish as
 * the noise does.
 */
public final class Descent {

    /** Residuals below this share of the typical value are rounding. */
    private static final double SMALLEST_SCALE = 1e-12;

    /** The degrees of freedom count as at most this share of the measurements, so that leverage stays finite. */
    private static final double MAX_SHARE = 0.8;

    /** With fewer measurements than this for each degree of freedom, a fit may pass through half of them. */
    private static final double SCANT = 2.5;

    /** A component weaker than this share of the average gets no stronger a ridge, so that it can still grow. */
    private static final double WEAKEST_COMPONENT = 0.02;

    /** Far from a minimum the curvatures may cancel, so their sum counts as at least this share of their sizes. */
    private static final double LEAST_NET_CURVATURE = 0.05;

    /** How long one solve runs: at most so many steps, or until three gain less than a share of p·T/2. */
    record Effort(int steps, double gainShare) {
        /** Enough to see which way the residuals' size is going. */
        static final Effort ROUND = new Effort(10, 0.3);

        /** The same without a preconditioner, where some rows lag far behind and a narrowing loss would lose them. */
        static final Effort GRADIENT_ROUND = new Effort(10, 1e-2);

        /** Enough to judge a candidate, such as a bandwidth. */
        static final Effort STAGE = new Effort(50, 1e-4);

        /** p·T/2 is what fitting the noise gains, so this leaves an error of about 1% of the noise's. */
        static final Effort FULL = new Effort(Integer.MAX_VALUE, 1e-4);
    }

    /** Sets the ridge of the coming solve. */
    interface RidgeRule {
        IntToDoubleFunction at(double temperature);
    }

    private final Context context;
    private final Evidence evidence;
    private final Objective objective;
    private final Losses losses;
    private final Solvers solvers;
    private final double typical;
    private final double signal;
    private final double freedom;
    private final Lbfgs shortcut;
    private Tuned loss = Tuned.of(LossKind.SQUARED, 1);
    private Outcome outcome = Outcome.CONVERGED;

    public Descent(Context context, Evidence evidence, int rank) {
        this.context = context;
        this.evidence = evidence;
        LossSpec spec = context.settings().loss();
        objective =
                new Objective(context.machine(), evidence.operator(), evidence.shape(rank), evidence.response(spec));
        losses = new Losses(context, evidence);
        solvers = new Solvers(context);
        double[] guesses = evidence.guesses(spec);
        typical = Sizes.typical(guesses);
        signal = SignalSize.of(evidence, guesses, typical);
        freedom = Math.min(objective.shape().degreesOfFreedom(), MAX_SHARE * evidence.size());
        shortcut = new Lbfgs(context.settings().solver() == SolverKind.AUTO
                && context.settings().tolerance().isEmpty()
                && DiagonalPreconditioner.suits(evidence.operator(), objective.shape()));
    }

    public Context context() {
        return context;
    }

    public Evidence evidence() {
        return evidence;
    }

    public Objective objective() {
        return objective;
    }

    /** Returns the loss of the last solve. */
    public Tuned loss() {
        return loss;
    }

    /** Returns how the last solve ended. */
    public Outcome outcome() {
        return outcome;
    }

    /** Records how a solve ended that moved the objective from outside. */
    void end(Outcome reached) {
        outcome = reached;
    }

    /** Returns m/p. */
    double oversampling() {
        return evidence.size() / freedom;
    }

    /** Returns the square that a factor's entry needs, on average, to give measurements of the typical size. */
    double entryVariance() {
        Shape shape = objective.shape();
        return signal / (objective.operator().gain() * Math.sqrt((double) shape.rows() * shape.cols() * shape.rank()));
    }

    /** Returns the ridge that a Gaussian prior on the factors gives, T/v, divided by each component's strength. */
    RidgeRule noiseRidge(double boost) {
        return temperature -> {
            double[] squares = objective.shape().stacked(objective.point()).columnSquares();
            double mean = Arrays.stream(squares).average().orElseThrow();
            double ridge = boost * temperature / entryVariance();
            return c -> ridge / (mean > 0 ? Math.max(squares[c] / mean, WEAKEST_COMPONENT) : 1);
        };
    }

    /** Sets the objective without moving, and returns the temperature. */
    double aim(Tuned newLoss, RidgeRule ridge) {
        loss = newLoss;
        objective.setLoss(losses.term(loss));
        // The user's penalties are in the units of the user's loss, so a pilot goes without.
        GramPenalty asked = loss.kind() == context.settings().loss().kind()
                ? context.settings().penalty()
                : GramPenalty.NONE;
        objective.setPenalty(scaled(asked));
        double temperature = temperature();
        objective.setRidge(ridge.at(temperature));
        return temperature;
    }

    /** Sets the objective that a fit reported, without moving, and returns the gain at which a full solve stops. */
    public double resume(Criterion criterion) {
        Units units = context.units();
        LossKind kind = criterion.loss().kind();
        double temperature = aim(
                criterion.loss().times(1 / units.residual()),
                ignored -> c -> units.fromUser(criterion.ridge()[c], kind, 2));
        objective.setPenalty(scaled(criterion.penalty()));
        return Effort.FULL.gainShare * freedom * temperature / 2;
    }

    private GramPenalty scaled(GramPenalty users) {
        Units units = context.units();
        return new GramPenalty(
                units.fromUser(users.matrixRidge(), loss.kind(), 4), units.fromUser(users.balance(), loss.kind(), 4));
    }

    /** Solves from the current point, unless the fit has ended; the objective is set either way. */
    void solve(Tuned newLoss, RidgeRule ridge, Effort effort) {
        objective.balance();
        double share = context.budget().acceptsRoughFit() ? Effort.ROUND.gainShare : effort.gainShare;
        double smallGain = share * freedom * aim(newLoss, ridge) / 2;
        minimize(new Stopping(context.budget(), effort.steps, Math.max(smallGain, objective.resolution()), 0));
    }

    /** Goes on with the same objective until its gradient is a share of what it is at {@code start}. */
    void polish(double[] start, double tolerance) {
        double[] reached = objective.point().clone();
        double[] gradient = new double[start.length];
        objective.moveTo(start);
        objective.gradient(gradient);
        objective.moveTo(reached);
        minimize(new Stopping(
                context.budget(),
                Integer.MAX_VALUE,
                0,
                tolerance * objective.machine().norm(gradient)));
    }

    /** Returns γ of {@link Leverage} under the current loss. */
    public double leverage() {
        return Leverage.of(objective.curvature(), 1 / oversampling());
    }

    /** Returns the MAD of the residuals as they stand. */
    double residualScale() {
        return floored(Sizes.mad(objective.residuals()));
    }

    /** Returns the MAD of the residuals that the measurements would have if each were left out of the fit. */
    double noiseScale() {
        double gamma = leverage();
        double[] residuals = objective.residuals();
        double[] slopes = objective.slopes();
        double scale = Sizes.mad(residuals.length, i -> residuals[i] + gamma * slopes[i]);
        return floored(oversampling() < SCANT ? Math.max(scale, spareResidual() / 2) : scale);
    }

    /**
     * Returns the median size of the residuals beyond the p smallest, which a robust loss can make zero whatever the
     * noise.
     */
    private double spareResidual() {
        double[] residuals = objective.residuals();
        double[] sizes = Sizes.sample(residuals.length, i -> Math.abs(residuals[i]));
        Arrays.sort(sizes);
        return sizes[(int) (sizes.length * (1 + 1 / oversampling()) / 2)];
    }

    /** Returns the residuals' root mean square. */
    double residualRms() {
        return floored(objective.machine().norm(objective.residuals()) / Math.sqrt(evidence.size()));
    }

    /**
     * A likelihood's temperature is 1 by definition. Measured, it would vanish on separable data, and the ridge with
     * it.
     */
    private double temperature() {
        if (loss.kind().isLikelihood()) {
            return 1;
        }
        double squares = objective.slopeSquares();
        if (loss.kind() == LossKind.SQUARED) {
            return squares / evidence.size();
        }
        double[] curvature = objective.curvature();
        Workers workers = objective.machine().workers();
        double sum = workers.sumChunks(curvature.length, (from, to) -> Sizes.sum(curvature, from, to));
        double absoluteSum = workers.sumChunks(curvature.length, (from, to) -> Sizes.absoluteSum(curvature, from, to));
        return absoluteSum > 0 ? squares / Math.max(sum, LEAST_NET_CURVATURE * absoluteSum) : 0;
    }

    private double floored(double scale) {
        return Math.max(scale, SMALLEST_SCALE * typical);
    }

    private void minimize(Stopping stopping) {
        if (outcome.endsFit()) {
            return;
        }
        if (!Double.isFinite(objective.value())) {
            throw new IllegalArgumentException("the loss is " + objective.value() + " at the starting point");
        }
        Minimizer solver = shortcut.isEasy() ? shortcut : solvers.factored(loss.kind());
        outcome = solver.minimize(objective, stopping);
    }
}
