package org.rankfit.cli.page;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;

/** Numbers and strings as they appear on a page. */
public final class Text {

    /** Stands for a figure that is missing. */
    public static final String NONE = "–";

    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

    private Text() {}

    /** The value to three significant digits. */
    public static String number(double value) {
        return number(value, 3);
    }

    /** The value rounded, with an exponent only if it is tiny or huge; a dash for NaN. */
    public static String number(double value, int significantDigits) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? NONE : value > 0 ? "∞" : "-∞";
        }
        BigDecimal rounded = new BigDecimal(value, new MathContext(significantDigits)).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        return exponent >= -3 && exponent < 6
                ? rounded.toPlainString()
                : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }

    /** The text as HTML or XML content, or as a quoted attribute. What XML cannot hold becomes U+FFFD. */
    public static String escape(String text) {
        return NOT_XML.matcher(text)
                .replaceAll("\uFFFD")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
