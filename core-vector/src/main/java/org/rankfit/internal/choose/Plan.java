package org.rankfit.internal.choose;

import java.util.Optional;
import java.util.function.Function;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.bayes.NoiseShape;
import org.rankfit.internal.family.Averaging;
import org.rankfit.internal.family.Fitted;
import org.rankfit.internal.family.Minimum;
import org.rankfit.internal.family.Scaling;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Descent;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.Starts;

/** How to fit a chosen model again, on all the measurements. */
interface Plan {

    LossKind loss();

    /** Returns the plan that goes on from a minimum, under some loss. */
    static Plan from(Fitted reached, LossKind loss) {
        Shape shape = reached.shape();
        return new OfMinimum(loss, reached.frame().scaling(), shape.rank(), Starts.resized(shape, reached.point()));
    }

    /** Takes a context whose settings name the plan's loss, and the start that the user asked for, if any. */
    Fitted fit(Context context, Evidence evidence, Optional<Function<Descent, double[]>> start);

    /** A minimum of the objective. */
    record OfMinimum(LossKind loss, Scaling scaling, int rank, Function<Descent, double[]> from) implements Plan {
        @Override
        public Fitted fit(Context context, Evidence evidence, Optional<Function<Descent, double[]>> start) {
            return Minimum.fit(context, evidence, scaling, rank, start.orElse(from));
        }
    }

    /**
     * A posterior's mean.
     *
     * @param width how many components are swept, of which the leading {@code rank} are kept
     * @param adaptiveSweeps how many sweeps under the adaptive loss follow the others
     */
    record OfMean(
            LossKind loss,
            Scaling scaling,
            NoiseShape noise,
            int width,
            int sweeps,
            int adaptiveSweeps,
            int rank,
            double confidence)
            implements Plan {
        OfMean keeping(int newRank, double newConfidence) {
            return new OfMean(loss, scaling, noise, width, sweeps, adaptiveSweeps, newRank, newConfidence);
        }

        @Override
        public Fitted fit(Context context, Evidence evidence, Optional<Function<Descent, double[]>> start) {
            context.budget().enter("averaging");
            Averaging averaging = new Averaging(context, evidence, scaling, noise, width);
            averaging.sweep(sweeps);
            if (loss == LossKind.ADAPTIVE) {
                context.budget().enter("adaptive loss");
                averaging.adapt();
                averaging.sweep(adaptiveSweeps);
            }
            return averaging.mean(rank, confidence);
        }
    }
}
