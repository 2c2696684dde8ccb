package org.rankfit.internal.time;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One channel's prior: each step is its prediction plus a Gaussian innovation.
 *
 * @param weights for each stage, those of the {@link Memory}'s readings
 * @param variances for each stage, that of an innovation
 * @param spread the mean square of the values, which is all that is known of the first
 */
@SuppressWarnings("ArrayRecordComponent")
public record Autoregression(double[][] weights, double[] variances, double spread) {

    /** Returns Bᵀ V⁻¹ (B x − c − √V ξ), or without the constants c and the draw ξ, the precision times x. */
    double[] pull(Memory memory, double[] values, boolean affine, double @Nullable [] draw) {
        double[] innovations = memory.innovations(values, weights);
        innovations[0] /= spread;
        for (int stage = 0; stage < weights.length; stage++) {
            double constant = affine ? weights[stage][0] : 0;
            double precision = 1 / variances[stage];
            double root = Math.sqrt(precision);
            for (int t = memory.start(stage, values.length), end = memory.start(stage + 1, values.length);
                    t < end;
                    t++) {
                innovations[t] = precision * (innovations[t] - constant) - (draw == null ? 0 : root * draw[t]);
            }
        }
        return memory.adjoint(innovations, weights);
    }

    /** Returns the values followed by their forecast, up to so many steps in all. */
    double[] extend(Memory memory, double[] values, int steps) {
        double[] longer = Arrays.copyOf(values, steps);
        Memory.Reader reader = memory.new Reader(longer);
        for (int t = 1; t < steps; t++) {
            reader.advance();
            if (t >= values.length) {
                longer[t] = reader.predict(weights[weights.length - 1]);
            }
        }
        return longer;
    }

    /** Returns what one innovation after so many steps does to itself and to the steps that follow. */
    double[] response(Memory memory, int after, int steps) {
        double[] values = new double[after + steps];
        values[after] = 1;
        double[] last = weights[weights.length - 1];
        Memory.Reader reader = memory.new Reader(values);
        for (int t = 1; t < values.length; t++) {
            reader.advance();
            if (t > after) {
                values[t] = reader.predict(last) - last[0];
            }
        }
        return Arrays.copyOfRange(values, after, values.length);
    }

    /** Returns the variance of an innovation in the last stage. */
    double variance() {
        return variances[variances.length - 1];
    }
}
