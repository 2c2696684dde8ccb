package org.rankfit.internal.choose;

import java.util.ArrayList;
import java.util.List;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.StartSpec;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.internal.operator.WhitenedOperator;
import org.rankfit.internal.operator.Whitening;

/** Takes a start into the bases of a whitened design, and the estimate back into the user's. */
public record WhitenedFit(Data data, WhitenedOperator operator) {

    /** A ridge, a penalty, a step or a nuclear norm that the user states is meant for the matrix as it stands. */
    public static boolean serves(Settings settings) {
        return settings.ridge().isEmpty()
                && settings.penalty().equals(GramPenalty.NONE)
                && settings.step().isEmpty()
                && !settings.solver().isMatrixSpace();
    }

    public Settings settings(Settings asked) {
        StartSpec start = asked.start().orElse(null);
        if (start instanceof StartSpec.Warm warm) {
            Model earlier = warm.model();
            return asked.withStart(new StartSpec.Warm(with(
                    earlier,
                    operator.rowBasis().fromUser(earlier.rows().factorFor(data.rows())),
                    operator.colBasis().fromUser(earlier.cols().factorFor(data.cols())))));
        }
        // Factors of another shape are refused where the start is made.
        if (start instanceof StartSpec.Given given
                && given.left().rows() == operator.rows()
                && given.right().rows() == operator.cols()) {
            return asked.withStart(new StartSpec.Given(
                    operator.rowBasis().fromUser(given.left()),
                    operator.colBasis().fromUser(given.right())));
        }
        return asked;
    }

    /** The factors stay balanced in the whitened bases. Mixing their components anew could lose the smaller lines. */
    public Estimate toUser(Estimate whitened) {
        Factor left = operator.rowBasis().toUser(whitened.model().rows().slots());
        Factor right = operator.colBasis().toUser(whitened.model().cols().slots());
        if (!Double.isFinite(Sizes.max(left.values()) * Sizes.max(right.values()))) {
            throw new IllegalArgumentException("the matrix is too large for double precision; change its units");
        }
        Report report = whitened.report();
        List<Decision> decisions = new ArrayList<>(report.decisions());
        decisions.add(Decision.chosen(
                Whitening.CHOICE, "whitened", "its rows or columns differ in size, or are nearly collinear"));
        return new Estimate(
                with(whitened.model(), left, right),
                whitened.criterion(),
                whitened.uncertainty(),
                report.withSingularValues(Svd.ofProductPrecisely(left, right).values())
                        .with(report.measurements(), decisions, report.trials(), report.warnings()),
                whitened.residuals(),
                whitened.outcome(),
                whitened.isBlind());
    }

    private Model with(Model model, Factor left, Factor right) {
        return new Model(
                new Side(data.rows(), left),
                new Side(data.cols(), right),
                model.semidefinite(),
                model.link(),
                model.linkScale(),
                model.columns(),
                right,
                null,
                null);
    }
}
