package org.rankfit.bench.accuracy;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;
import org.rankfit.cli.simulate.Noise;

/** The log density of each noise family, up to a constant, in units of σ. */
final class TrueDensity {

    /** A density with a corner or an edge is blurred by each of these, and the oracle keeps the best. */
    private static final double[] BLURS = {0.1, 0.2, 0.4};

    private static final double ROOT_2 = Math.sqrt(2);
    private static final double ROOT_3 = Math.sqrt(3);

    private TrueDensity() {}

    /** Returns the densities to try, where an outlier adds {@code gross} times a standard normal. */
    static List<DoubleUnaryOperator> of(Noise noise, double gross) {
        double wide = Math.hypot(1, gross);
        return switch (noise) {
            case NONE, GAUSSIAN -> List.of(x -> normal(x, 1));
            case STUDENT -> List.of(x -> -1.5 * Math.log1p(x * x / 2));
            case CAUCHY -> List.of(x -> -Math.log1p(x * x));
            case OUTLIERS -> List.of(x -> logSum(Math.log(0.8) + normal(x, 1), Math.log(0.2) + normal(x, wide)));
            // A normal plus a half-normal is skew-normal.
            case ONE_SIDED ->
                List.of(x -> logSum(
                        Math.log(0.8) + normal(x, 1), Math.log(0.4) + normal(x, wide) + logPhi(gross * x / wide)));
            case BIMODAL -> List.of(x -> logSum(normal(x - 1, 0.2), normal(x + 1, 0.2)));
            case MIXED_SCALE -> List.of(x -> logSum(normal(x, 0.2), logSum(normal(x, 1), normal(x, 3))));
            case LAPLACE -> blurred((x, blur) -> logSum(exponential(x, ROOT_2, blur), exponential(-x, ROOT_2, blur)));
            case EXPONENTIAL -> blurred((x, blur) -> exponential(x + 1, 1, blur));
            case UNIFORM ->
                blurred((x, blur) -> {
                    double inner = logPhi((ROOT_3 - Math.abs(x)) / blur);
                    return inner + Math.log1p(-Math.exp(logPhi((-ROOT_3 - Math.abs(x)) / blur) - inner));
                });
        };
    }

    private static List<DoubleUnaryOperator> blurred(DoubleBinaryOperator density) {
        return Arrays.stream(BLURS)
                .<DoubleUnaryOperator>mapToObj(blur -> x -> density.applyAsDouble(x, blur))
                .toList();
    }

    private static double normal(double x, double deviation) {
        return -x * x / (2 * deviation * deviation) - Math.log(deviation);
    }

    /** An exponential plus a normal. */
    private static double exponential(double x, double rate, double blur) {
        return -rate * x + logPhi(x / blur - rate * blur);
    }

    /** The log of the standard normal distribution function. */
    private static double logPhi(double x) {
        return x < 0 ? Math.log(Erfcx.value(-x / ROOT_2) / 2) - x * x / 2 : Math.log1p(-Erfc.value(x / ROOT_2) / 2);
    }

    private static double logSum(double a, double b) {
        return Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
    }
}
