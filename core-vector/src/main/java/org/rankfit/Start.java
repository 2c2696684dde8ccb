package org.rankfit;

import java.util.List;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Side;
import org.rankfit.internal.model.StartSpec;

/** Where a fit begins. Immutable. */
public final class Start {

    private final StartSpec spec;

    private Start(StartSpec spec) {
        this.spec = spec;
    }

    /** Returns the default: the leading singular vectors of the measurements, with gross outliers left out. */
    public static Start spectral() {
        return new Start(new StartSpec.Spectral());
    }

    /** Returns random factors of the data's size, drawn from the recovery's seed. */
    public static Start random() {
        return new Start(new StartSpec.Random());
    }

    /** Returns a warm start. Rows and columns are matched by label, and the shape and the rank may differ. */
    public static Start from(Fit earlier) {
        return new Start(new StartSpec.Warm(earlier.result().model()));
    }

    /** Returns a warm start for data that name the earlier fit's rows and columns by these labels, in its order. */
    public static Start from(Fit earlier, List<String> rowLabels, List<String> colLabels) {
        Model model = earlier.result().model();
        return new Start(new StartSpec.Warm(new Model(
                new Side(model.rows().axis().withLabels(rowLabels), model.rows().slots()),
                new Side(model.cols().axis().withLabels(colLabels), model.cols().slots()),
                model.semidefinite(),
                model.link(),
                model.linkScale())));
    }

    /**
     * Returns a start at exactly these factors, of the problem's shape and the fit's rank. A semidefinite fit takes the
     * left.
     */
    public static Start from(double[][] leftFactor, double[][] rightFactor) {
        Arguments.rectangle("leftFactor", leftFactor);
        Arguments.rectangle("rightFactor", rightFactor);
        return new Start(new StartSpec.Given(Factor.copyOf(leftFactor), Factor.copyOf(rightFactor)));
    }

    /** Returns the start named {@code spectral} or {@code random}. */
    public static Start named(String name) {
        return Names.find("start", name, List.of(spectral(), random()), Start::toString);
    }

    /** Returns {@code spectral}, {@code random}, {@code warm} or {@code given}. */
    @Override
    public String toString() {
        return spec.label();
    }

    StartSpec spec() {
        return spec;
    }
}
