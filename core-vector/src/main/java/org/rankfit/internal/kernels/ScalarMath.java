package org.rankfit.internal.kernels;

/**
 * Exponentials and logarithms in plain Java. {@link Math} does not promise the same bits once a method is compiled,
 * and {@link StrictMath} is slow, so both are polynomials. For example exp(x) = 2ⁿ·exp(r),
 * with r = x − n·ln 2 and |r| ≤ ½ ln 2.
 */
public final class ScalarMath {

    static final double LOG2_E = 1.4426950408889634;

    /** The upper 32 bits of ln 2, whose product with an exponent is exact, and the rest. */
    static final double LN2_HIGH = 0x1.62e42feep-1;

    static final double LN2_LOW = 0x1.a39ef35793c76p-33;

    /** Adding this rounds a number to an integer n, and leaves the biased exponent of 2ⁿ in the sum's lowest bits. */
    static final double ROUNDER = 0x1.8p52 + Double.MAX_EXPONENT;

    static final int FRACTION_BITS = 52;

    /** Up to this size of x, 2ⁿ and exp(x) are normal numbers. */
    static final double EXP_NORMAL = 708;

    // exp(r) ≈ 1 + r + E2·r² + … + E11·r¹¹ to 2e-17: Taylor's series, economised by Chebyshev polynomials.
    static final double E2 = 0.5000000000000001;
    static final double E3 = 0.1666666666666667;
    static final double E4 = 0.04166666666662413;
    static final double E5 = 0.008333333333326136;
    static final double E6 = 0.001388888891721154;
    static final double E7 = 0.00019841269874817515;
    static final double E8 = 2.4801521299750923e-05;
    static final double E9 = 2.75572554044176e-06;
    static final double E10 = 2.7620086491464514e-07;
    static final double E11 = 2.5105215165649368e-08;

    static final long ONE_BITS = Double.doubleToRawLongBits(1);
    static final long ROOT_HALF_BITS = Double.doubleToRawLongBits(Math.sqrt(0.5));
    static final long FRACTION_MASK = (1L << FRACTION_BITS) - 1;

    private ScalarMath() {}

    /** Returns exp(x), to about one unit in the last place. */
    public static double exp(double x) {
        if (!(Math.abs(x) <= EXP_NORMAL)) {
            return x < -2 * EXP_NORMAL ? 0 : StrictMath.exp(x);
        }
        double rounded = x * LOG2_E + ROUNDER;
        double n = rounded - ROUNDER;
        double r = (x - n * LN2_HIGH) - n * LN2_LOW;
        double r2 = r * r;
        double even = (((E10 * r2 + E8) * r2 + E6) * r2 + E4) * r2 + E2;
        double odd = (((E11 * r2 + E9) * r2 + E7) * r2 + E5) * r2 + E3;
        double power = Double.longBitsToDouble(Double.doubleToRawLongBits(rounded) << FRACTION_BITS);
        return (1 + (r + r2 * (even + r * odd))) * power;
    }

    /**
     * With x = 2ⁿ(1 + f), √½ ≤ 1 + f &lt; √2 and s = f/(2 + f), log(1 + f) = 2 atanh s = f − s(f − R), where R = 2s²/3
     * + 2s⁴/5 + …. As |s| &lt; 0.172, ten terms reach 1e-18. The number must be positive, finite and normal.
     */
    public static double log(double x) {
        long bits = Double.doubleToRawLongBits(x) + (ONE_BITS - ROOT_HALF_BITS);
        double n = (int) (bits >>> FRACTION_BITS) - Double.MAX_EXPONENT;
        double f = Double.longBitsToDouble((bits & FRACTION_MASK) + ROOT_HALF_BITS) - 1;
        double s = f / (f + 2);
        double s2 = s * s;
        double s4 = s2 * s2;
        double even = (((2.0 / 19 * s4 + 2.0 / 15) * s4 + 2.0 / 11) * s4 + 2.0 / 7) * s4 + 2.0 / 3;
        double odd = (((2.0 / 21 * s4 + 2.0 / 17) * s4 + 2.0 / 13) * s4 + 2.0 / 9) * s4 + 2.0 / 5;
        return n * LN2_HIGH + (f + (((odd * s2 + even) * s2 - f) * s + n * LN2_LOW));
    }

    static void exp(double[] x, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = exp(x[i]);
        }
    }

    static void log(double[] x, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = log(x[i]);
        }
    }
}
