package org.rankfit.internal.diagnose;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Lanczos;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.algebra.Svd;
import org.rankfit.internal.model.Figures;
import org.rankfit.internal.objective.Objective;
import org.rankfit.spi.Kernels;

/** All that an inspection finds, in the user's units. */
public record Diagnosis(
        Verdict verdict,
        double objective,
        double gradientNorm,
        double smallestEigenvalue,
        double imbalance,
        Findings findings,
        List<String> warnings) {

    /** A component below this share of the largest has no direction to speak of. */
    private static final double DEAD = 1e-6;

    /** The relative change of the objective that another backend or order of the data may cause. */
    private static final double SAME_OBJECTIVE = 1e-6;

    /** A fit takes the kernel losses' sums to about a tenth of this, for each measurement. */
    private static final double KERNEL_ACCURACY = 1e-4;

    /** Takes the objective that a fit reported, if the point is a fit's. */
    public static Diagnosis of(Landscape landscape, OptionalDouble reported) {
        Objective objective = landscape.objective();
        Shape shape = objective.shape();
        Kernels kernels = objective.machine().kernels();
        double[] gradient = new double[shape.size()];
        objective.gradient(gradient);
        Gains gains = Gains.of(landscape);
        Lanczos.Lowest lowest = Spectrum.ofHessian(objective, gains.stationary(), landscape.random());
        Verdict verdict = Verdict.of(landscape, gains, lowest);

        Findings findings = new Findings();
        findings.add(
                "eigenvalueError",
                landscape.toUser(lowest.error(), 2),
                "an eigenvalue lies within this of the smallest found");
        findings.add(
                "stepLimitAtMost",
                2 / landscape.toUser(lowest.norm(), 2),
                "the fixed step beyond which gradient descent cannot settle here");
        Svd matrix = Svd.ofProduct(shape.left(objective.point()), shape.right(objective.point()), kernels);
        int alive = Sizes.countAbove(matrix.values(), DEAD * matrix.values()[0]);
        addIncoherence(matrix, alive, findings);
        double unit = landscape.units().factor();
        double[] singularValues =
                Arrays.stream(matrix.values()).map(value -> value * unit * unit).toArray();
        Geometry.describe(landscape, Arrays.copyOf(singularValues, alive), findings);
        NoiseBounds.describe(landscape, singularValues, findings);

        return new Diagnosis(
                verdict,
                landscape.toUser(objective.value(), 0),
                landscape.toUser(Sizes.rms(gradient) * Math.sqrt(gradient.length), 1),
                landscape.toUser(lowest.value(), 2),
                imbalance(shape, objective.point(), kernels),
                findings,
                warnings(landscape, gains, lowest, reported));
    }

    /** Returns ‖UᵀU − VᵀV‖ / ‖UᵀU + VᵀV‖. */
    private static double imbalance(Shape shape, double[] point, Kernels kernels) {
        Factor right = shape.right(point).gram(kernels);
        double difference = Sizes.rms(
                shape.left(point).gram(kernels).add(-1, right, kernels).values());
        double sum =
                Sizes.rms(shape.left(point).gram(kernels).add(1, right, kernels).values());
        return sum > 0 ? difference / sum : 0;
    }

    private static void addIncoherence(Svd matrix, int alive, Findings findings) {
        if (alive > 0 && Sizes.max(matrix.left().values()) > 0) {
            Svd kept = matrix.leading(alive);
            findings.add("rowIncoherence", incoherence(kept.left()), "1 if all rows weigh alike, up to rows/rank");
            findings.add("colIncoherence", incoherence(kept.right()), "the same for the columns");
        }
    }

    /** Returns (n/k)·max‖row‖² of an orthonormal basis. */
    private static double incoherence(Factor basis) {
        double largest = IntStream.range(0, basis.rows())
                .mapToDouble(row -> Sizes.rms(basis.row(row)))
                .max()
                .orElseThrow();
        return basis.rows() * largest * largest;
    }

    private static List<String> warnings(
            Landscape landscape, Gains gains, Lanczos.Lowest lowest, OptionalDouble reported) {
        List<String> warnings = new ArrayList<>();
        double value = landscape.objective().value();
        double slack = SAME_OBJECTIVE * Math.abs(value)
                + gains.rounding()
                + (landscape.spec().kind().hasBandwidth()
                        ? KERNEL_ACCURACY * landscape.evidence().size()
                        : 0);
        if (landscape.criterion().averaged()) {
            warnings.add(
                    "This model is an average over many factors, and so the minimum of no objective. The findings are for the nearest one. To get a minimum, fit with --plain or name a --solver.");
        } else if (reported.isPresent()
                && Math.abs(reported.getAsDouble() - landscape.toUser(value, 0)) > landscape.toUser(slack, 0)) {
            warnings.add("The objective is " + Figures.of(landscape.toUser(value, 0)) + " on these data, but the fit"
                    + " ended at " + Figures.of(reported.getAsDouble()) + ", so the values or the weights are not the"
                    + " ones that it was fitted to. The findings are for these.");
        }
        if (lowest.error() > Math.max(Math.abs(lowest.value()), Spectrum.TOLERANCE * lowest.norm())) {
            warnings.add("The smallest eigenvalue is not resolved: it is no higher than the one given, and may be"
                    + " below zero. The problem is too ill-conditioned for the steps that Lanczos may take.");
        }
        return List.copyOf(warnings);
    }
}
