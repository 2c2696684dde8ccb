package org.rankfit.internal.family;

import java.util.Arrays;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.solver.Outcome;

/** A fitted model of some measurements, in the fit's units: a low-rank part inside a frame. */
public interface Fitted {

    /** Returns the context of the fit, whose settings name the loss. */
    Context context();

    /** Returns the measurements, as they were before the frame. */
    Evidence evidence();

    Frame frame();

    /** Returns the shape of the low-rank part. */
    Shape shape();

    /** Returns the factors of the low-rank part, for reading only. */
    double[] point();

    Tuned loss();

    double[] ridge();

    /** Returns the objective in the user's units. */
    double objective();

    Outcome outcome();

    Noise noise();

    /** Returns the left factor of the whole model. */
    default Factor left() {
        return frame().foldLeft(shape().left(point()));
    }

    default Factor right() {
        return frame().foldRight(shape().right(point()));
    }

    /** Returns the expected value of each of some measurements. */
    default double[] predict(Evidence others) {
        double[] outputs = new double[others.size()];
        others.operator().measure(left(), right(), outputs);
        Arrays.setAll(outputs, i -> context().mean(outputs[i]));
        return outputs;
    }

    /** Returns the error on each of some measurements, as {@link Noise} defines it. */
    default double[] errors(Evidence others) {
        LossKind kind = loss().kind();
        double[] errors = predict(others);
        Arrays.setAll(errors, i -> Math.sqrt(others.weight(i)) * kind.error(others.values()[i], errors[i]));
        return errors;
    }
}
