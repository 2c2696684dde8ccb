package org.rankfit.internal.recipe;

import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.gauss.LogDensity;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.BinnedAdaptiveTerm;
import org.rankfit.internal.loss.CauchyLoss;
import org.rankfit.internal.loss.CombinedLoss;
import org.rankfit.internal.loss.CovarianceLoss;
import org.rankfit.internal.loss.ExponentialLoss;
import org.rankfit.internal.loss.HuberLoss;
import org.rankfit.internal.loss.KernelTerm;
import org.rankfit.internal.loss.LogisticLoss;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.loss.PinnedOffset;
import org.rankfit.internal.loss.PoissonLoss;
import org.rankfit.internal.loss.ProbitLoss;
import org.rankfit.internal.loss.SmoothedL1Loss;
import org.rankfit.internal.loss.SquaredLoss;
import org.rankfit.internal.loss.UsersLoss;
import org.rankfit.internal.loss.WarpedKernelTerm;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Tuned;

/**
 * Builds the term of a tuned loss for one set of measurements, and keeps the kernel losses' workspace between terms.
 */
public final class Losses {

    /** The widths of the Cauchy loss, and of the rounded corner of the L1 loss, in noise scales. */
    static final double CAUCHY_WIDTH = 2;

    private static final double L1_WIDTH = 0.1;

    /** The adaptive loss's warp bends at so many times the noise's scale. */
    private static final double KNEE_PER_SCALE = 3;

    /** Added to each Sᵢ of the adaptive loss, so that a few stray residuals gain nothing by huddling together. */
    private static final double DENSITY_FLOOR = 5;

    /**
     * The pin's scale is at least this share of the bandwidth, or it would be far stiffer than the loss that it pins.
     */
    private static final double PIN_PER_BANDWIDTH = 0.25;

    /** The solver needs few digits of the kernel sums, unless it is asked for a gradient near zero. */
    private static final double SOLVER_ACCURACY = 1e-5;

    private static final double FULL_ACCURACY = 1e-12;

    /** Bins follow the slopes only this closely, but without bias: a fit's error is the same to five digits. */
    private static final double BINNED_ACCURACY = 5e-3;

    /** An adaptive fit of fewer measurements would end before the vector code for its sums was compiled. */
    private static final int VECTOR_SIZE = 1 << 17;

    private final Context context;
    private final Machine machine;
    private final Evidence evidence;
    private final double accuracy;
    private @Nullable LogDensity density;
    private @Nullable WarpedKernelTerm warped;

    public Losses(Context context, Evidence evidence) {
        this.context = context;
        this.evidence = evidence;
        machine = context.machine();
        accuracy = context.settings().tolerance().isPresent() ? FULL_ACCURACY : SOLVER_ACCURACY;
    }

    /** Returns the term, which makes earlier ones stale. */
    public LossTerm term(Tuned loss) {
        double scale = loss.scale();
        double unit = context.units().residual();
        LossSpec spec = context.settings().loss();
        return switch (loss.kind()) {
            case SQUARED -> new SquaredLoss(machine);
            case HUBER -> new HuberLoss(machine, HuberLoss.USUAL_WIDTH * scale);
            case L1 -> new SmoothedL1Loss(machine, L1_WIDTH * scale);
            case AUTO, ADAPTIVE -> adaptive(loss);
            case KERNEL -> pinned(loss, new KernelTerm(density(loss)));
            case COMBINED ->
                new CombinedLoss(
                        machine, loss.mix() * unit * unit, 1 - loss.mix(), pinned(loss, new KernelTerm(density(loss))));
            case COVARIANCE -> pinned(loss, new CovarianceLoss(machine, loss.bandwidth()));
            case EXPONENTIAL -> pinned(loss, new ExponentialLoss(machine, evidence.size(), loss.bandwidth(), accuracy));
            case LOGISTIC -> new LogisticLoss(machine, signedWeights());
            case PROBIT ->
                new ProbitLoss(
                        machine,
                        signedWeights(),
                        spec.deviation() / context.units().value());
            case POISSON -> new PoissonLoss(machine, evidence.values(), evidence::weight);
            case CUSTOM ->
                new UsersLoss(
                        Objects.requireNonNull(spec.function()), evidence.userIndex(), evidence.userCount(), unit);
            // Cauchy's, which also stands in for a loss that only the sweep has.
            default -> new CauchyLoss(machine, CAUCHY_WIDTH * scale);
        };
    }

    private PinnedOffset pinned(Tuned loss, LossTerm term) {
        return new PinnedOffset(machine, term, Math.max(loss.scale(), PIN_PER_BANDWIDTH * loss.bandwidth()));
    }

    private LossTerm adaptive(Tuned loss) {
        LogDensity sums = density(loss);
        if (warped == null) {
            warped = new WarpedKernelTerm(sumsMachine(loss), sums);
        }
        double knee = KNEE_PER_SCALE * loss.scale();
        warped.setKnee(knee);
        double tolerance = accuracy == FULL_ACCURACY ? accuracy : BINNED_ACCURACY;
        return new BinnedAdaptiveTerm(machine, pinned(loss, warped), knee, loss.bandwidth(), DENSITY_FLOOR, tolerance);
    }
    /** One fit uses either the adaptive loss or the published one, never both, so one floor serves. */
    private LogDensity density(Tuned loss) {
        if (density == null) {
            density = LogDensity.fastest(
                    sumsMachine(loss),
                    loss.bandwidth(),
                    loss.kind() == LossKind.ADAPTIVE ? DENSITY_FLOOR : 0,
                    accuracy);
        }
        density.setBandwidth(loss.bandwidth());
        return density;
    }

    private Machine sumsMachine(Tuned loss) {
        return loss.kind() == LossKind.ADAPTIVE && evidence.size() < VECTOR_SIZE ? machine.scalar() : machine;
    }

    private double[] signedWeights() {
        return IntStream.range(0, evidence.size())
                .mapToDouble(i -> evidence.values()[i] > 0 ? evidence.weight(i) : -evidence.weight(i))
                .toArray();
    }
}
