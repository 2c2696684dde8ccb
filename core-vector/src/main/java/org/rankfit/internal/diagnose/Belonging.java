package org.rankfit.internal.diagnose;

import java.util.Arrays;
import java.util.Locale;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Result;

/** Refuses data that a model was not fitted to. Their rows and columns may come in another order. */
final class Belonging {

    private Belonging() {}

    /** Returns the data as the fit saw them, which is positive semidefinite if the model is. */
    static Data checked(Result fit, Data given) {
        Model model = fit.model();
        if (given.semidefinite() && !model.semidefinite()) {
            throw refusal("they are of a positive semidefinite matrix, and the model is not one");
        }
        if (model.semidefinite() && given.rows().size() != given.cols().size()) {
            throw refusal("they are not square, and the model is positive semidefinite");
        }
        Data data = model.semidefinite() && !given.semidefinite() ? given.asSemidefinite() : given;
        requireSame(model.rows().axis(), data.rows(), "row");
        requireSame(model.cols().axis(), data.cols(), "column");
        double[] weights = data.weights();
        long counted = weights == null
                ? data.values().length
                : Arrays.stream(weights).filter(weight -> weight > 0).count();
        if (counted != fit.report().measurements()) {
            throw refusal(String.format(
                    Locale.ROOT,
                    "they have %s, and it was fitted to %,d",
                    Figures.count(counted, "measurement"),
                    fit.report().measurements()));
        }
        return data;
    }

    private static void requireSame(Axis fitted, Axis measured, String noun) {
        for (int slot = 0; slot < measured.slots(); slot++) {
            String label = measured.label(measured.indexOfSlot(slot));
            if (fitted.slotOf(label) < 0) {
                throw refusal("it has no measured " + noun + " '" + label + "'");
            }
        }
        for (int slot = 0; slot < fitted.slots(); slot++) {
            String label = fitted.label(fitted.indexOfSlot(slot));
            if (measured.slotOf(label) < 0) {
                throw refusal("they have nothing in its " + noun + " '" + label + "'");
            }
        }
    }

    private static IllegalArgumentException refusal(String cause) {
        return new IllegalArgumentException(
                "the data do not belong to the model: " + cause + "; give the data and weights that it was fitted to");
    }
}
