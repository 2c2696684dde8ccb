package org.rankfit.internal.likelihood;

import java.util.OptionalDouble;

/**
 * The kernel loss inside the sweep: a kernel density estimate of the left-out errors. Those cannot clump as residuals
 * do, since a cell has no hold on its own estimate, and by Tweedie's formula the slope of their log density is the best
 * update that a cell can give.
 *
 * <p>The estimate is binned on the axis q = x/√(x² + K²), which maps every error into (−1, 1) and widens the kernel in
 * the tails. A flat density there is Student's t with two degrees of freedom, which is what an empty tail gets.
 */
public final class KernelDensity implements NoiseDensity {
    /** K, in standard deviations. At 3 the kernel is 1.6 times as wide as at 0. */
    private static final float KNEE = 5;

    private static final int BINS = 1024;

    /** Left-out errors are already blurred by the estimate's own error; at 0.9 two close modes merge. */
    private static final double BANDWIDTH_PER_DOUBT = 0.6;

    /** The slope of n errors at bandwidth h has a variance near 1/(n h³) of its square, which this keeps to 1%. */
    private static final double ERRORS_PER_KERNEL = 100;

    /** So many errors' worth lies under every kernel, so that a few strays gain nothing by huddling together. */
    private static final double FLOOR = 2;

    /** The kernel is cut off at so many bandwidths. */
    private static final double REACH = 5;

    /** The errors' centre heeds those up to this size. */
    private static final double CENTRE_REACH = 10;

    /** A kernel as wide as the errors leaves nothing of their shape but its tails. */
    private static final double WIDEST = 1;

    /** The width of the Cauchy density that stands in until the errors are mostly noise. */
    private static final float PILOT = 4;

    /** A sound error of this size is trusted by half. */
    private static final float TRUSTED = 8;

    private final double leastBandwidth;

    /** NaN unless the user gave one. */
    private final double askedBandwidth;

    private final float[] slopes = new float[BINS + 2];
    private double bandwidth;

    /** The inverse of the trust is 1 + near·x² + far·x⁴. The pilot has only the one term, and a learned density the other. */
    private float nearDistrust = 1 / (PILOT * PILOT);

    private float farDistrust;

    /**
     * Takes widths on the values' scale.
     *
     * @param step the distance between neighbouring values, where they are few; a finer kernel would see only those
     */
    public KernelDensity(double step, OptionalDouble askedBandwidth) {
        this.leastBandwidth = step;
        this.askedBandwidth = askedBandwidth.orElse(Double.NaN);
        for (int bin = 0; bin < slopes.length; bin++) {
            float x = (float) error(bin);
            slopes[bin] = x * trust(x);
        }
    }

    /** Returns h of the kernel exp(−d²/h²) on the values' scale, or 0 while the pilot's Cauchy density stands in. */
    public double bandwidth() {
        return bandwidth;
    }

    @Override
    public boolean rejectsGrossErrors() {
        return true;
    }

    @Override
    public float slope(float x) {
        return slopeAt(place(x));
    }

    /** Two loops, since the compiler makes vector code only of the first. */
    @Override
    public void slopes(float[] x, float[] out, int from, int to) {
        places(x, 0, out, from, to);
        for (int k = from; k < to; k++) {
            out[k] = slopeAt(out[k]);
        }
    }

    @Override
    public float trust(float x) {
        return 1 / (1 + x * x * (nearDistrust + farDistrust * x * x));
    }

    /** The same loop as the default, which the compiler here sees with one density only. */
    @Override
    public void trusts(float[] x, float[] out, int from, int to) {
        float near = nearDistrust;
        float far = farDistrust;
        for (int k = from; k < to; k++) {
            out[k] = 1 / (1 + x[k] * x[k] * (near + far * x[k] * x[k]));
        }
    }

    @Override
    public void learn(Batch sample, boolean settled) {
        if (!settled) {
            return;
        }
        // A density of errors cannot see their common offset, so it is taken about their centre, which then pulls.
        float[] places = sample.scratch(0);
        places(sample.surprise, centre(sample), places, 0, sample.size);
        double[] counts = new double[BINS + 1];
        double total = Double.MIN_NORMAL;
        double squares = 0;
        double variance = 0;
        for (int k = 0; k < sample.size; k++) {
            float share = sample.share[k];
            float place = places[k];
            int bin = Math.min((int) place, BINS - 1);
            counts[bin] += share * (bin + 1 - place);
            counts[bin + 1] += share * (place - bin);
            total += share;
            squares += share * share;
            variance += sample.noise[k] / sample.weight[k];
        }
        double deviation = Math.sqrt(variance / total);
        double blur = Math.sqrt(Math.max(1 - squares / total, 0));
        double width = !Double.isNaN(askedBandwidth)
                ? askedBandwidth / Math.sqrt(2) / deviation
                : Math.max(
                        Math.max(BANDWIDTH_PER_DOUBT * blur, Math.cbrt(ERRORS_PER_KERNEL / total)),
                        leastBandwidth / deviation);
        bandwidth = Math.sqrt(2) * width * deviation;
        nearDistrust = 0;
        farDistrust = 1 / (TRUSTED * TRUSTED * TRUSTED * TRUSTED);
        tabulate(counts, Math.max(Math.min(width, WIDEST) / KNEE * BINS / 2, 1));
    }

    /** With the density f of q, ψ = −(f′/f)·q′ + 3x/(x² + K²). The kernel's deviation is in bins. */
    private void tabulate(double[] counts, double deviation) {
        int reach = (int) Math.min(REACH * deviation, BINS);
        double[] kernel = new double[2 * reach + 1];
        double[] derivative = new double[kernel.length];
        for (int i = 0; i < kernel.length; i++) {
            double distance = (i - reach) / deviation;
            kernel[i] = StrictMath.exp(-distance * distance / 2);
            derivative[i] = kernel[i] * distance / deviation * BINS / 2;
        }
        for (int bin = 0; bin <= BINS; bin++) {
            double density = FLOOR;
            double rise = 0;
            for (int other = Math.max(bin - reach, 0); other <= Math.min(bin + reach, BINS); other++) {
                density += counts[other] * kernel[other - bin + reach];
                rise += counts[other] * derivative[other - bin + reach];
            }
            double x = error(bin);
            double square = x * x + KNEE * KNEE;
            slopes[bin] = (float) ((3 * x - rise / density * KNEE * KNEE / Math.sqrt(square)) / square);
        }
    }

    /** The mean of the errors that are not gross, by Tukey's weights. */
    private static float centre(Batch sample) {
        double sum = 0;
        double total = Double.MIN_NORMAL;
        for (int k = 0; k < sample.size; k++) {
            double x = sample.surprise[k];
            double inside = Math.max(1 - x * x / (CENTRE_REACH * CENTRE_REACH), 0);
            sum += inside * inside * sample.share[k] * x;
            total += inside * inside * sample.share[k];
        }
        return (float) (sum / total);
    }

    private float slopeAt(float place) {
        int bin = (int) place;
        return slopes[bin] + (place - bin) * (slopes[bin + 1] - slopes[bin]);
    }

    private static void places(float[] x, float centre, float[] out, int from, int to) {
        for (int k = from; k < to; k++) {
            out[k] = place(x[k] - centre);
        }
    }

    private static float place(float x) {
        return (x / (float) Math.sqrt(x * x + KNEE * KNEE) + 1) * (BINS / 2f);
    }

    /** The inverse of {@link #place}. The ends stand for errors so large that they count for nothing. */
    private static double error(int bin) {
        double q = Math.min(2.0 * bin / BINS - 1, 1);
        return KNEE * q / Math.sqrt(1 - q * q + 1e-18);
    }
}
