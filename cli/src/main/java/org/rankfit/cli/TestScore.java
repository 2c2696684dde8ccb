package org.rankfit.cli;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.Numbering;

/**
 * Errors on held-out cells, matched by id. Unknown cells are scored too, by the fit's fallback.
 *
 * @param binary present where the fitted and the held-out values are all 0 and 1, or all −1 and 1
 */
record TestScore(
        int cells,
        int unknown,
        double rmse,
        double mae,
        @Nullable Binary binary) {

    /** These losses predict the probability of a 1, however the other value is written. */
    private static final Set<String> PROBABILITY_LOSSES = Set.of("logistic", "probit");

    /** The share of cells on the right side of one half, and the mean of −log(the true value's probability). */
    record Binary(double accuracy, double logLoss) {

        /** Keeps the log finite where a loss of residuals predicts beyond the two values. */
        private static final double LEAST_PROBABILITY = 1e-15;

        /** Takes the prediction that means a certain "no". */
        static Binary of(double[] values, double[] predictions, double no) {
            double right = 0;
            double logLoss = 0;
            for (int i = 0; i < values.length; i++) {
                double ofOne = (predictions[i] - no) / (1 - no);
                double ofTruth = values[i] == 1 ? ofOne : 1 - ofOne;
                right += (ofOne >= 0.5) == (values[i] == 1) ? 1 : 0;
                logLoss -= Math.log(Math.max(LEAST_PROBABILITY, Math.min(ofTruth, 1)));
            }
            return new Binary(right / values.length, logLoss / values.length);
        }
    }

    static TestScore of(Fit fit, Measurements test, Numbering ids, double[] fitted) {
        double[] values = test.values();
        double[] predictions = new double[values.length];
        boolean probabilities = predictsProbabilities(fit);
        int unknown = 0;
        double rmse = 0;
        double mae = 0;
        double rootCount = Math.sqrt(values.length);
        for (int i = 0; i < values.length; i++) {
            String row = ids.rowIds().get(test.rowIndex()[i]);
            String col = ids.colIds().get(test.colIndex()[i]);
            predictions[i] = fit.predict(row, col);
            double error = (probabilities && values[i] == -1 ? 0 : values[i]) - predictions[i];
            // hypot, since squares of huge or tiny errors leave the range of a double.
            rmse = Math.hypot(rmse, error / rootCount);
            mae += Math.abs(error) / values.length;
            unknown += fit.knows(row, col) ? 0 : 1;
        }
        Binary binary = null;
        for (double no : new double[] {-1, 0}) {
            if (allOneOr(no, values) && (probabilities || allOneOr(no, fitted))) {
                binary = Binary.of(values, predictions, probabilities ? 0 : no);
            }
        }
        return new TestScore(values.length, unknown, rmse, mae, binary);
    }

    static boolean predictsProbabilities(Fit fit) {
        return PROBABILITY_LOSSES.contains(fit.loss());
    }

    private static boolean allOneOr(double no, double[] values) {
        return Arrays.stream(values).allMatch(value -> value == 1 || value == no);
    }

    String sentence() {
        String errors = String.format(Locale.ROOT, "RMSE %.5g and MAE %.5g on %,d held-out cells.", rmse, mae, cells);
        return binary == null
                ? "Test: " + errors
                : String.format(
                        Locale.ROOT, "Test: accuracy %.4f, log loss %.4f, %s", binary.accuracy, binary.logLoss, errors);
    }
}
