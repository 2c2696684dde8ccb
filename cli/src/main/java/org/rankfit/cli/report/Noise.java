package org.rankfit.cli.report;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.Chart;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Series;
import org.rankfit.cli.page.Text;

/** The noise as a fit learned it, beside the Gaussian that has the same median and median deviation. */
public final class Noise {

    private static final int FEWEST_ERRORS = 10;
    private static final double DEVIATIONS_PER_MEDIAN = 1.4826;

    /** The chart reaches so many deviations to either side, in so many steps. */
    private static final double REACH = 5;

    private static final int STEPS = 200;

    private final double[] errors;
    private final String axis;
    private final double centre;
    private final double deviation;

    private Noise(double[] errors, String axis) {
        this.axis = axis;
        this.errors = errors;
        double median = errors[errors.length / 2];
        double[] distances = Arrays.stream(errors)
                .map(error -> Math.abs(error - median))
                .sorted()
                .toArray();
        centre = median;
        deviation = DEVIATIONS_PER_MEDIAN * distances[distances.length / 2];
    }

    /** Takes evenly spaced quantiles of the errors. Returns nothing if they are too few, or mostly equal. */
    public static Optional<Noise> of(double[] quantiles) {
        return Optional.of(quantiles)
                .filter(all -> all.length >= FEWEST_ERRORS)
                .map(all -> new Noise(all, "value less estimate"))
                .filter(noise -> noise.deviation > 0);
    }

    /** Returns this noise in its own deviations, for errors that have no one unit. */
    public Noise standardised() {
        return new Noise(
                Arrays.stream(errors).map(error -> error / deviation).toArray(),
                "value less estimate, in typical errors");
    }

    public Chart chart() {
        int[] steps = IntStream.rangeClosed(-STEPS / 2, STEPS / 2).toArray();
        IntToDoubleFunction x = step -> centre + deviation * (2 * REACH * step / STEPS);
        return new LineChart("Noise", Axis.tight(axis), Axis.fromZero("density"))
                .add(Series.of("learned", steps, x, step -> density(x.applyAsDouble(step))))
                .add(Series.of("Gaussian", steps, x, step -> gaussian(x.applyAsDouble(step) - centre, deviation))
                        .dashed());
    }

    public String caption() {
        long far = Arrays.stream(errors)
                .filter(error -> Math.abs(error - centre) > 3 * deviation)
                .count();
        return "The noise is that of measurements which the fit had not seen, in a typical row and column. "
                + Text.number(100.0 * far / errors.length, 2)
                + "% of it lies beyond three deviations, where a Gaussian has 0.27%.";
    }

    /** A kernel density estimate, with the bandwidth of Silverman's rule. */
    double density(double x) {
        double bandwidth = 0.9 * deviation * Math.pow(errors.length, -0.2);
        return Arrays.stream(errors)
                .map(error -> gaussian(x - error, bandwidth) / errors.length)
                .sum();
    }

    private static double gaussian(double x, double deviation) {
        double z = x / deviation;
        return Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) / deviation;
    }
}
