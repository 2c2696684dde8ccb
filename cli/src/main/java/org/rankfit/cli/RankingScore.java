package org.rankfit.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.Numbering;
import org.rankfit.formats.Places;

/**
 * How well each row's ten best columns, without those that it has clicked, hold its held-out clicks. Each figure is a mean
 * over the rows that have some. An unknown row gets the list of the mean row, and an unknown column is a miss.
 *
 * @param repeated how many held-out clicks the data have too
 */
record RankingScore(int rows, int cells, int unknown, int repeated, double ndcg, double precision, double recall)
        implements Score {
    private static final int TOP = 10;

    static RankingScore of(Fit fit, Measurements test, Numbering ids, Measurements data, int threads) {
        int[] rowOf = Places.of(ids.rowIds(), fit.rowLabels());
        int[] colOf = Places.of(ids.colIds(), fit.colLabels());
        CellSet clicked = new CellSet(data, fit.rows(), own(data.rows()), own(data.cols()), count -> count > 0);
        CellSet wanted = new CellSet(test, test.rows(), own(test.rows()), colOf, count -> count > 0);
        int[] totals = new int[test.rows()];
        int unknown = 0;
        int repeated = 0;
        for (int i = 0; i < test.count(); i++) {
            int row = rowOf[test.rowIndex()[i]];
            int col = colOf[test.colIndex()[i]];
            if (test.values()[i] > 0) {
                totals[test.rowIndex()[i]]++;
                unknown += row < 0 || col < 0 || !fit.knows(row, col) ? 1 : 0;
                repeated += row >= 0 && col >= 0 && clicked.has(row, col) ? 1 : 0;
            }
        }
        int[] judged =
                IntStream.range(0, totals.length).filter(row -> totals[row] > 0).toArray();
        int[] known = Arrays.stream(judged)
                .map(row -> rowOf[row])
                .filter(row -> row >= 0)
                .toArray();
        int[][] lists = fit.bestCols(known, TOP, row -> col -> !clicked.has(row, col), threads);
        int[] usual = fit.estimateRow(new double[fit.cols()]).bestCols(TOP, col -> true);
        double ndcg = 0;
        double precision = 0;
        double recall = 0;
        int next = 0;
        for (int row : judged) {
            int[] list = rowOf[row] < 0 ? usual : lists[next++];
            int[] hits = IntStream.range(0, list.length)
                    .filter(place -> wanted.has(row, list[place]))
                    .toArray();
            ndcg += gain(Arrays.stream(hits)) / gain(IntStream.range(0, Math.min(totals[row], TOP)));
            precision += (double) hits.length / TOP;
            recall += (double) hits.length / totals[row];
        }
        int count = Math.max(judged.length, 1);
        return new RankingScore(
                judged.length,
                Arrays.stream(totals).sum(),
                unknown,
                repeated,
                ndcg / count,
                precision / count,
                recall / count);
    }

    List<String> warnings(Measurements test) {
        List<String> warnings = new ArrayList<>();
        if (unknown > 0) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "%,d of %,d test clicks are unknown: their row or column is not in the data.%s",
                    unknown,
                    cells,
                    unknown == cells
                            ? " Ids are text, and must be written as in the fitted data. " + test.description()
                            : ""));
        }
        if (repeated > 0) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "%,d of %,d test clicks are in the data too. Lists leave such cells out, so they count as misses.",
                    repeated,
                    cells));
        }
        return warnings;
    }

    @Override
    public String sentence() {
        return String.format(
                Locale.ROOT,
                "Test: nDCG %.4f, precision %.4f and recall %.4f at 10, on %,d held-out clicks of %,d rows.",
                ndcg,
                precision,
                recall,
                cells,
                rows);
    }

    private static double gain(IntStream places) {
        return places.mapToDouble(place -> 1 / Math.log(place + 2)).sum();
    }

    private static int[] own(int size) {
        return IntStream.range(0, size).toArray();
    }
}
