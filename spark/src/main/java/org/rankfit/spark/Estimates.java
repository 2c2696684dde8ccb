package org.rankfit.spark;

import org.apache.spark.sql.api.java.UDF2;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Axis;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Side;
import scala.collection.Seq;

/** Turns a user's and an item's features into a prediction, through the model's link and within its limits. */
final class Estimates implements UDF2<@Nullable Seq<Double>, @Nullable Seq<Double>, Double> {
    private final Column column;
    private final Link link;

    /** A model with no factors, which each executor makes for itself. */
    private transient @Nullable Model rules;

    Estimates(Model model) {
        column = model.columns().get(0);
        link = model.link();
    }

    /** Returns NaN if either has no features. */
    @Override
    public Double call(@Nullable Seq<Double> user, @Nullable Seq<Double> item) {
        if (user == null || item == null) {
            return Double.NaN;
        }
        double entry = 0;
        for (int c = 0, width = user.length(); c < width; c++) {
            entry += user.apply(c) * item.apply(c);
        }
        return of(entry);
    }

    double of(double entry) {
        if (rules == null) {
            Side none = new Side(Axis.full(1), Factor.zeros(1, 1));
            rules = new Model(none, none, false, link, 1, Columns.shared(column, 1), none.slots(), null, null);
        }
        return rules.value(0, rules.linear(0, entry));
    }
}
