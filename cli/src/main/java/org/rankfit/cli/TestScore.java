package org.rankfit.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankfit.ColumnKind;
import org.rankfit.Fit;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.Numbering;
import org.rankfit.formats.Places;

/**
 * Errors on held-out cells, matched by id. Unknown cells are scored too, by the fit's fallback.
 *
 * @param rmse of the cells that are numbers, as is {@code mae}
 * @param wrong the share of the cells of categories that get another level
 * @param binary present where the fitted and the held-out values are all 0 and 1, or all −1 and 1
 */
record TestScore(
        int cells,
        int unknown,
        double rmse,
        double mae,
        int categoryCells,
        double wrong,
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
        int[] colOf = Places.of(ids.colIds(), fit.colLabels());
        double[] values = new double[test.count()];
        double[] predictions = new double[test.count()];
        int numbers = 0;
        int wrong = 0;
        int unknown = 0;
        for (int i = 0; i < test.count(); i++) {
            String row = ids.rowIds().get(test.rowIndex()[i]);
            String col = ids.colIds().get(test.colIndex()[i]);
            int place = colOf[test.colIndex()[i]];
            if (place >= 0 && fit.columnKind(place) == ColumnKind.CATEGORY) {
                wrong += fit.predict(row, col) == test.values()[i] ? 0 : 1;
            } else {
                values[numbers] = test.values()[i];
                predictions[numbers++] = fit.predict(row, col);
            }
            unknown += fit.knows(row, col) ? 0 : 1;
        }
        values = Arrays.copyOf(values, numbers);
        boolean probabilities = predictsProbabilities(fit);
        double rmse = numbers == 0 ? Double.NaN : 0;
        double mae = rmse;
        double rootCount = Math.sqrt(numbers);
        for (int i = 0; i < numbers; i++) {
            double error = (probabilities && values[i] == -1 ? 0 : values[i]) - predictions[i];
            // hypot, since squares of huge or tiny errors leave the range of a double.
            rmse = Math.hypot(rmse, error / rootCount);
            mae += Math.abs(error) / numbers;
        }
        Binary binary = null;
        for (double no : new double[] {-1, 0}) {
            if (numbers > 0 && allOneOr(no, values) && (probabilities || allOneOr(no, fitted))) {
                binary = Binary.of(values, predictions, probabilities ? 0 : no);
            }
        }
        int categoryCells = test.count() - numbers;
        return new TestScore(test.count(), unknown, rmse, mae, categoryCells, (double) wrong / categoryCells, binary);
    }

    static boolean predictsProbabilities(Fit fit) {
        // A table's binary columns are predicted on their own scales.
        return PROBABILITY_LOSSES.contains(fit.loss()) && !fit.isTable();
    }

    private static boolean allOneOr(double no, double[] values) {
        return Arrays.stream(values).allMatch(value -> value == 1 || value == no);
    }

    String sentence() {
        List<String> parts = new ArrayList<>();
        if (categoryCells < cells) {
            parts.add(String.format(
                    Locale.ROOT, "RMSE %.5g and MAE %.5g on %,d held-out cells", rmse, mae, cells - categoryCells));
        }
        if (categoryCells > 0) {
            parts.add(String.format(
                    Locale.ROOT, "%.1f%% wrong of %,d held-out cells of categories", 100 * wrong, categoryCells));
        }
        String errors = String.join(" of numbers, and ", parts) + ".";
        return binary == null
                ? "Test: " + errors
                : String.format(
                        Locale.ROOT, "Test: accuracy %.4f, log loss %.4f, %s", binary.accuracy, binary.logLoss, errors);
    }
}
