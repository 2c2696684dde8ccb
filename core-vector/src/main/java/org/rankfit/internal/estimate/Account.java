package org.rankfit.internal.estimate;

import java.util.ArrayList;
import java.util.List;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.CellCounts;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Report;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.Uncertainty;
import org.rankfit.internal.recipe.Units;

/** Completes an engine's estimate with what every fit gets: its outliers, its warnings and its backend. */
final class Account {
    /** A fit with less noise than this share of the values' size is right whatever their units. */
    private static final double EXACT = 1e-6;

    private final Result result;
    private final OutlierSearch outliers;

    private Account(Result result, OutlierSearch outliers) {
        this.result = result;
        this.outliers = outliers;
    }

    /** Returns the result with its outliers. Let go of the estimate first, so that they can take its room. */
    Result result() {
        return result.with(outliers.described());
    }

    /** Takes the data as given, and as fitted without their copies. */
    static Account of(Data given, Data data, Settings asked, Estimate estimate, Decision backend, Machine machine) {
        Report report = estimate.report();
        boolean averaged = estimate.criterion().averaged();
        Warnings warnings = new Warnings();
        warnings.aboutOutcome(estimate.outcome(), report.iterations());
        if (data.function() == null) {
            warnings.aboutData(
                    data, data.shape(report.rank()), averaged, estimate.model().timeline());
            warnings.aboutCopies(given.values().length - data.values().length);
        }
        if (asked.loss().logisticLink()) {
            warnings.aboutProbabilities(data.values());
        }
        boolean isNoisy = report.noiseScale()
                > EXACT * Units.size(Sizes.sample(data.values().length, Uncertainty.SAMPLE, i -> data.values()[i]));
        if (isNoisy && estimate.model().rows().slots().rank() == report.rank()) {
            Giant.of(data).ifPresent(giant -> warnings.aboutGiant(data, giant));
        }
        List<String> sentences = new ArrayList<>(warnings.sentences());
        sentences.addAll(report.warnings());
        sentences.addAll(Doubts.of(data, estimate, isNoisy));
        if (report.effectiveRank() < report.rank()) {
            sentences.add("The effective rank is " + report.effectiveRank() + ", not " + report.rank()
                    + ": the data do not need the rest, or the " + (averaged ? "prior" : "ridge") + " removed it.");
        }
        List<Decision> decisions = new ArrayList<>();
        report.decisions().forEach(decision -> decisions.add(asAsked(decision, asked)));
        decisions.add(backend);
        Result result = new Result(
                estimate.model(),
                estimate.criterion(),
                estimate.uncertainty(),
                report.with(
                        report.measurements() + given.values().length - data.values().length,
                        decisions,
                        report.trials(),
                        sentences),
                Outliers.NONE,
                CellCounts.of(data),
                null,
                data.schema().traits().nonnegative());
        return new Account(result, new OutlierSearch(data, estimate, machine));
    }

    /** An engine takes as given what the problem or an earlier stage settled for it. */
    private static Decision asAsked(Decision decision, Settings asked) {
        if (decision.asked().equals(decision.used())) {
            if (decision.name().equals("rank") && asked.rank().isEmpty()) {
                return Decision.chosen(
                        "rank",
                        decision.used(),
                        asked.start().filter(start -> start.rank().isPresent()).isPresent()
                                ? "that of the start"
                                : "the components that a sweep left alive");
            }
            if (decision.name().equals("loss") && asked.loss().kind() == LossKind.AUTO) {
                return Decision.chosen(
                        "loss",
                        decision.used(),
                        decision.used().equals("logistic")
                                ? "the values are binary"
                                : "the problem's or the solver's own");
            }
        }
        return decision;
    }
}
