package org.rankfit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.diagnose.Diagnosis;
import org.rankfit.internal.diagnose.Landscape;
import org.rankfit.internal.estimate.Refusals;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.model.LossKind;

/**
 * What kind of point a fit is: its gradient, its curvature and a verdict. All are those of the objective that the fit
 * minimised last, in the data's own units. Where the fit whitened a sensing design, they are in its whitened bases.
 * It is immutable.
 *
 * <pre>{@code
 * Inspection inspection = Inspection.of(fit, problem);
 * if (inspection.verdict().equals("saddle")) System.err.println(inspection.summary());
 * }</pre>
 */
public final class Inspection {

    private final Diagnosis diagnosis;

    private Inspection(Diagnosis diagnosis) {
        this.diagnosis = diagnosis;
    }

    /**
     * Inspects a fit on the problem that it was fitted to. Rows and columns are matched by label.
     *
     * @throws IllegalArgumentException if the problem has other rows, columns or a different number of measurements
     */
    public static Inspection of(Fit fit, Problem problem) {
        return of(fit, problem, Recovery.builder().build());
    }

    /** Inspects a fit with a recovery's backend, threads and seed, and with its loss if that is one of your own. */
    public static Inspection of(Fit fit, Problem problem, Recovery recovery) {
        if (fit.isImplicit() || fit.isNonnegative() || fit.result().hasTastes()) {
            throw new IllegalArgumentException(
                    "a model of clicks, of features or of nonnegative factors is no minimum of the objective that is inspected");
        }
        return run(
                problem,
                recovery,
                fit.result().criterion().loss().kind(),
                OptionalDouble.of(fit.objective()),
                machine -> Landscape.ofFit(fit.result(), problem.data(), recovery.settings(), machine));
    }

    /**
     * Inspects any factors, under the loss and penalties that a recovery names. An absent ridge is 0, the noise's scale
     * is that of the residuals, and an absent bandwidth is twice that. A semidefinite problem takes the left factor.
     */
    public static Inspection ofFactors(
            double[][] leftFactor, double[][] rightFactor, Problem problem, Recovery recovery) {
        int rank = Arguments.rectangle("leftFactor", leftFactor);
        Arguments.length(
                "each row of rightFactor", Arguments.rectangle("rightFactor", rightFactor), rank, "components");
        Arguments.length("leftFactor", leftFactor.length, problem.rows(), "rows");
        Arguments.length("rightFactor", rightFactor.length, problem.cols(), "columns");
        Refusals.checkRank(problem.data(), rank);
        Refusals.checkHeap(problem.data(), recovery.settings(), rank);
        Factor left = Factor.copyOf(leftFactor);
        Factor right = Factor.copyOf(rightFactor);
        return run(
                problem,
                recovery,
                recovery.settings().loss().kind(),
                OptionalDouble.empty(),
                machine -> Landscape.ofFactors(left, right, problem.data(), recovery.settings(), machine));
    }

    private static Inspection run(
            Problem problem,
            Recovery recovery,
            LossKind loss,
            OptionalDouble reported,
            Function<Machine, Landscape> build) {
        Refusals.checkValues(problem.data(), loss);
        return recovery.onMachine(machine -> {
            try (Landscape landscape = build.apply(machine)) {
                return new Inspection(Diagnosis.of(landscape, reported));
            }
        });
    }

    /**
     * Returns {@code global-minimum}, which is said only with a proof, {@code local-minimum}, {@code saddle} or
     * {@code not-stationary}.
     */
    public String verdict() {
        return diagnosis.verdict().name();
    }

    /** Returns a sentence or two on the grounds for the verdict. */
    public String reason() {
        return diagnosis.verdict().reason();
    }

    /** Returns the objective's value. */
    public double objective() {
        return diagnosis.objective();
    }

    /** Returns the Frobenius norm of the objective's gradient in the factors. */
    public double gradientNorm() {
        return diagnosis.gradientNorm();
    }

    /**
     * Returns the Hessian's smallest eigenvalue, from above. At a stationary point it leaves out the directions that
     * are flat only because many factors give one matrix.
     */
    public double smallestEigenvalue() {
        return diagnosis.smallestEigenvalue();
    }

    /** Returns ‖UᵀU − VᵀV‖ / ‖UᵀU + VᵀV‖, which is 0 for balanced factors and at most 1. */
    public double imbalance() {
        return diagnosis.imbalance();
    }

    /**
     * Returns further figures by name, such as {@code ripAtLeast} and {@code rowIncoherence}. One that does not apply
     * is absent. A name that ends in AtLeast or AtMost comes from a search, and bounds the true value on that side
     * only.
     */
    public Map<String, Double> figures() {
        Map<String, Double> figures = new LinkedHashMap<>();
        diagnosis.findings().figures().forEach(figure -> figures.put(figure.name(), figure.value()));
        return Collections.unmodifiableMap(figures);
    }

    /** Returns sentences on which published guarantees could apply to this problem. */
    public List<String> conditions() {
        return diagnosis.findings().conditions();
    }

    /** Returns sentences on what makes the findings doubtful. */
    public List<String> warnings() {
        return diagnosis.warnings();
    }

    /** Returns some lines for people: the verdict, each figure with its meaning, and the conditions. */
    public String summary() {
        List<String> lines = new ArrayList<>(List.of("Verdict: " + verdict() + ".", reason(), ""));
        lines.add(line("objective", objective(), "the loss and the penalties"));
        lines.add(line("gradientNorm", gradientNorm(), "in the factors"));
        lines.add(line("smallestEigenvalue", smallestEigenvalue(), "of the Hessian in the factors"));
        lines.add(line("imbalance", imbalance(), "0 if U'U = V'V, and at most 1"));
        diagnosis
                .findings()
                .figures()
                .forEach(figure -> lines.add(line(figure.name(), figure.value(), figure.meaning())));
        lines.add("");
        lines.addAll(conditions());
        return String.join("\n", lines);
    }

    @Override
    public String toString() {
        return verdict();
    }

    private static String line(String name, double value, String meaning) {
        return String.format(Locale.ROOT, "  %-23s %10s  %s", name, Figures.of(value), meaning);
    }
}
