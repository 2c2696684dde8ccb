/*
 * Sets k = 2^y for -1000 < y <= 0, on any instruction set. With n the integer nearest y, and r the rest, a polynomial
 * gives 2^r, and n is added to its exponent.
 */
INLINE void power_of_two(const vector y[ROWS], vector k[ROWS]) {
    /* (2^r - 1) / r at the Chebyshev points of |r| <= 1/2, highest power first. It gives 2^r to 6e-16. */
    static const double SERIES[] = {7.070977866508139e-09,  1.0205905413765595e-07, 1.3215451633221434e-06,
                                    1.5252672924850737e-05, 0.00015403530424776529, 0.0013333558200794592,
                                    0.009618129107618665,   0.05550410866465167,    0.24022650695910075,
                                    0.6931471805599462};
    /* Adding this rounds a number to an integer, which it leaves in the sum's lowest bits. */
    const double rounder = 0x1.8p52;
    const int fraction_bits = 52;

    vector rounded[ROWS], r[ROWS];
    EACH_ROW rounded[row] = y[row] + rounder;
    EACH_ROW r[row] = y[row] - (rounded[row] - rounder);
    EACH_ROW k[row] = SERIES[0] * r[row] + SERIES[1];
    UNROLL for (int term = 2; term < 10; term++) {
        EACH_ROW k[row] = k[row] * r[row] + SERIES[term];
    }
    EACH_ROW k[row] = k[row] * r[row] + 1;
    EACH_ROW k[row] = (vector) ((vector_bits) k[row] + ((vector_bits) rounded[row] << fraction_bits));
}
