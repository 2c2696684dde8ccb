package org.rankfit.internal.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Writes numbers for people. */
public final class Figures {

    private static final MathContext DIGITS = new MathContext(4);

    private Figures() {}

    /** Returns four significant digits, with an exponent only where the plain form would be long. */
    public static String of(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal rounded = new BigDecimal(value, DIGITS).stripTrailingZeros();
        double size = Math.abs(value);
        return size == 0 || (size >= 1e-4 && size < 1e7)
                ? rounded.toPlainString()
                : String.format(Locale.ROOT, "%.3e", value);
    }

    /** Returns a count with its noun, such as "1 row" or "1,200 rows". */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
