package org.rankfit.internal.choose;

import java.util.Optional;
import java.util.function.Function;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.bayes.NoiseShape;
import org.rankfit.internal.family.Averaging;
import org.rankfit.internal.family.Fitted;
import org.rankfit.internal.family.Minimum;
import org.rankfit.internal.family.PosteriorMean;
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
        OfMean ofWidth(int all) {
            return new OfMean(loss, scaling, noise, all, sweeps, adaptiveSweeps, all, confidence);
        }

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

    /** A posterior's mean whose rank was chosen on a part of the table. It also keeps what only the whole shows. */
    record OfRicherMean(OfMean ofPart) implements Plan {

        /** Components may go if together they add under this share of the noise's variance, as in a search. */
        private static final double NEGLIGIBLE = 2e-3;

        @Override
        public LossKind loss() {
            return ofPart.loss();
        }

        @Override
        public Fitted fit(Context context, Evidence evidence, Optional<Function<Descent, double[]>> start) {
            // A sweep's time grows as the square of its width, so the rank is only given room to double.
            int width = Math.min(ofPart.width(), 2 * ofPart.rank() + 2);
            PosteriorMean full = (PosteriorMean) ofPart.ofWidth(width).fit(context, evidence, start);
            Shape shape = full.shape();
            // The factors are balanced, so these are the singular values.
            double[] values = shape.left(full.point()).columnSquares();
            double spare = NEGLIGIBLE * full.loss().scale() * full.loss().scale() * shape.rows() * shape.cols();
            int rank = shape.rank();
            while (rank > ofPart.rank() && values[rank - 1] * values[rank - 1] < spare) {
                rank--;
                spare -= values[rank] * values[rank];
            }
            return full.leading(rank);
        }
    }
}
