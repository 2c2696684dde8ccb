package org.rankfit.internal.estimate;

import org.jspecify.annotations.Nullable;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.FeatureTable;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Schema;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Traits;

/** Refuses what cannot go with clicks, features or nonnegative factors. */
final class TraitRefusals {
    private TraitRefusals() {}

    /** Returns the data as they are to be fitted: columns that features describe are all of one kind. */
    static Data checked(Data data, Settings settings) {
        Traits traits = data.schema().traits();
        if (traits.equals(Traits.NONE)) {
            return data;
        }
        boolean ownEngine = traits.implicit() || traits.nonnegative();
        String what = traits.implicit() ? "clicks" : traits.nonnegative() ? "nonnegative factors" : "features";
        refuseIf(
                traits.nonnegative() && (traits.implicit() || traits.hasFeatures()),
                "nonnegative factors cannot go with clicks or features");
        refuseIf(
                data.semidefinite() || settings.asksForMinimum(),
                what
                        + " cannot go with a semidefinite model, a named solver, a ridge or penalty, a link, or the kernel,"
                        + " combined, covariance or exponential loss");
        refuseIf(traits.hasFeatures() && !ownEngine && settings.plain(), "features cannot go with a plain model");
        LossKind loss = settings.loss().kind();
        refuseIf(
                ownEngine && loss != LossKind.AUTO && loss != LossKind.SQUARED,
                what + " are fitted by squared errors, and cannot go with the " + loss.label() + " loss");
        refuseIf(
                ownEngine
                        && (settings.steersSolver()
                                || settings.loss().bandwidth().isPresent()),
                what + " cannot go with a start, restarts, a tolerance or a bandwidth");
        checkIds(traits.rowFeatures(), data.rows(), "row");
        checkIds(traits.colFeatures(), data.cols(), "column");
        if (traits.implicit()) {
            Refusals.checkValues(data, LossKind.POISSON);
            refuseIf(data.first(value -> value > 0).isEmpty(), "every count is 0, so there are no clicks");
        }
        if (!ownEngine && traits.colFeatures() == null) {
            return data;
        }
        data.schema().firstSpecial().ifPresent(col -> {
            throw new IllegalArgumentException("column " + data.cols().label(col)
                    + " has a kind of its own, which cannot go with " + (ownEngine ? what : "features of the columns"));
        });
        return data.withSchema(Schema.MATRIX.with(traits));
    }

    private static void checkIds(@Nullable FeatureTable features, Axis axis, String noun) {
        if (features != null && features.ids().stream().allMatch(id -> axis.slotOf(id) < 0)) {
            throw new IllegalArgumentException(
                    "the " + noun + " features have no id in common with the data: their first is '"
                            + features.ids().get(0) + "', and the data's first " + noun + " is '"
                            + axis.label(axis.indexOfSlot(0)) + "'");
        }
    }

    private static void refuseIf(boolean fault, String sentence) {
        if (fault) {
            throw new IllegalArgumentException(sentence);
        }
    }
}
