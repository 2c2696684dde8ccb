package org.rankfit.internal.recipe;

import java.util.OptionalDouble;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.solver.GaussNewton;
import org.rankfit.internal.solver.GradientDescent;
import org.rankfit.internal.solver.Lbfgs;
import org.rankfit.internal.solver.Minimizer;
import org.rankfit.internal.solver.PerturbedDescent;
import org.rankfit.internal.solver.TrustRegion;

/** Makes the solver of the factors that the settings ask for. */
final class Solvers {

    private final Context context;

    /** It learns its damping from one solve to the next. */
    private final GaussNewton gaussNewton = new GaussNewton();

    /** Serves the solves of one objective. */
    Solvers(Context context) {
        this.context = context;
    }

    /** A fixed step is meant for the user's loss, so a pilot under another loss searches along the line instead. */
    Minimizer factored(LossKind loss) {
        Settings settings = context.settings();
        OptionalDouble step = settings.step().isPresent()
                        && loss == settings.loss().kind()
                ? OptionalDouble.of(context.units().toUser(settings.step().getAsDouble(), loss, 2))
                : OptionalDouble.empty();
        return switch (settings.solver()) {
            case AUTO, LBFGS -> new Lbfgs();
            case GRADIENT -> new GradientDescent(step);
            case PERTURBED_GRADIENT -> new PerturbedDescent(step, context.random());
            case TRUST_REGION -> new TrustRegion(context.random());
            case GAUSS_NEWTON -> gaussNewton;
            case SVP, SVT, NUCLEAR -> throw new IllegalStateException(settings.solver() + " does not move factors");
        };
    }
}
