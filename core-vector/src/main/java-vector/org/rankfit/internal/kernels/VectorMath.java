package org.rankfit.internal.kernels;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static org.rankfit.internal.kernels.ScalarMath.E10;
import static org.rankfit.internal.kernels.ScalarMath.E11;
import static org.rankfit.internal.kernels.ScalarMath.E2;
import static org.rankfit.internal.kernels.ScalarMath.E3;
import static org.rankfit.internal.kernels.ScalarMath.E4;
import static org.rankfit.internal.kernels.ScalarMath.E5;
import static org.rankfit.internal.kernels.ScalarMath.E6;
import static org.rankfit.internal.kernels.ScalarMath.E7;
import static org.rankfit.internal.kernels.ScalarMath.E8;
import static org.rankfit.internal.kernels.ScalarMath.E9;
import static org.rankfit.internal.kernels.ScalarMath.EXP_NORMAL;
import static org.rankfit.internal.kernels.ScalarMath.FRACTION_BITS;
import static org.rankfit.internal.kernels.ScalarMath.FRACTION_MASK;
import static org.rankfit.internal.kernels.ScalarMath.LN2_HIGH;
import static org.rankfit.internal.kernels.ScalarMath.LN2_LOW;
import static org.rankfit.internal.kernels.ScalarMath.LOG2_E;
import static org.rankfit.internal.kernels.ScalarMath.ONE_BITS;
import static org.rankfit.internal.kernels.ScalarMath.ROOT_HALF_BITS;
import static org.rankfit.internal.kernels.ScalarMath.ROUNDER;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** Exponentials and logarithms as polynomials, since the Vector API's own change their last bits once compiled. */
final class VectorMath {

    private static final VectorSpecies<Double> SPECIES = VectorWidths.WIDEST;
    private static final int LANES = SPECIES.length();

    /** With two lanes HotSpot on x86 boxes the vectors of loops that compare, so those run as scalar code. */
    private static final boolean HAS_MASKS = LANES >= 4;

    /** A biased exponent in the lowest bits of this number, less {@code ROUNDER}, is the exponent as a double. */
    private static final long INTEGER_BITS = Double.doubleToRawLongBits(0x1.8p52);

    /** Many short calls get a vector loop compiled early; one long call would run its first pass slowly. */
    private static final int BATCH = 256;

    private VectorMath() {}

    /** The method of {@link ScalarMath#exp(double)}, which also takes the entries that overflow or underflow. */
    static void exp(double[] x, double[] out, int from, int to) {
        int i = from;
        while (i < to) {
            int batchEnd = i + Math.min(BATCH, to - i);
            i = HAS_MASKS ? expWhileNormal(x, out, i, batchEnd) : i;
            if (i < batchEnd) {
                int end = i + Math.min(LANES, to - i);
                ScalarMath.exp(x, out, i, end);
                i = end;
            }
        }
    }

    /** Returns where it stopped: at the tail, or at a vector with an entry out of the normal range. */
    private static int expWhileNormal(double[] x, double[] out, int from, int to) {
        int i = from;
        for (; i <= to - LANES; i += LANES) {
            DoubleVector v = fromArray(SPECIES, x, i);
            if (v.abs().compare(GT, broadcast(SPECIES, EXP_NORMAL)).anyTrue()) {
                break;
            }
            DoubleVector rounded = v.fma(broadcast(SPECIES, LOG2_E), broadcast(SPECIES, ROUNDER));
            DoubleVector n = rounded.sub(broadcast(SPECIES, ROUNDER));
            DoubleVector r = n.fma(broadcast(SPECIES, -LN2_LOW), n.fma(broadcast(SPECIES, -LN2_HIGH), v));
            DoubleVector r2 = r.mul(r);
            DoubleVector even = r2.fma(broadcast(SPECIES, E10), broadcast(SPECIES, E8))
                    .fma(r2, broadcast(SPECIES, E6))
                    .fma(r2, broadcast(SPECIES, E4))
                    .fma(r2, broadcast(SPECIES, E2));
            DoubleVector odd = r2.fma(broadcast(SPECIES, E11), broadcast(SPECIES, E9))
                    .fma(r2, broadcast(SPECIES, E7))
                    .fma(r2, broadcast(SPECIES, E5))
                    .fma(r2, broadcast(SPECIES, E3));
            DoubleVector power =
                    rounded.reinterpretAsLongs().lanewise(LSHL, FRACTION_BITS).reinterpretAsDoubles();
            odd.fma(r, even).fma(r2, r).add(broadcast(SPECIES, 1)).mul(power).intoArray(out, i);
        }
        return i;
    }

    static void log(double[] x, double[] out, int from, int to) {
        for (int i = from, count; i < to; i += count) {
            count = Math.min(BATCH, to - i);
            logBatch(x, out, i, i + count);
        }
    }

    /** The method of {@link ScalarMath#log(double)}. */
    private static void logBatch(double[] x, double[] out, int from, int to) {
        int i = from;
        for (; i <= to - LANES; i += LANES) {
            LongVector bits = fromArray(SPECIES, x, i).reinterpretAsLongs().add(ONE_BITS - ROOT_HALF_BITS);
            DoubleVector n = bits.lanewise(LSHR, FRACTION_BITS)
                    .add(INTEGER_BITS)
                    .reinterpretAsDoubles()
                    .sub(broadcast(SPECIES, ROUNDER));
            DoubleVector f = bits.and(FRACTION_MASK)
                    .add(ROOT_HALF_BITS)
                    .reinterpretAsDoubles()
                    .sub(broadcast(SPECIES, 1));
            DoubleVector s = f.div(f.add(broadcast(SPECIES, 2)));
            DoubleVector s2 = s.mul(s);
            DoubleVector s4 = s2.mul(s2);
            DoubleVector even = s4.fma(broadcast(SPECIES, 2.0 / 19), broadcast(SPECIES, 2.0 / 15))
                    .fma(s4, broadcast(SPECIES, 2.0 / 11))
                    .fma(s4, broadcast(SPECIES, 2.0 / 7))
                    .fma(s4, broadcast(SPECIES, 2.0 / 3));
            DoubleVector odd = s4.fma(broadcast(SPECIES, 2.0 / 21), broadcast(SPECIES, 2.0 / 17))
                    .fma(s4, broadcast(SPECIES, 2.0 / 13))
                    .fma(s4, broadcast(SPECIES, 2.0 / 9))
                    .fma(s4, broadcast(SPECIES, 2.0 / 5));
            DoubleVector small = odd.fma(s2, even).mul(s2).sub(f).fma(s, n.mul(broadcast(SPECIES, LN2_LOW)));
            n.fma(broadcast(SPECIES, LN2_HIGH), f.add(small)).intoArray(out, i);
        }
        ScalarMath.log(x, out, i, to);
    }
}
