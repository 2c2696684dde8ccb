package org.rankfit.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.Outlier;
import org.rankfit.RowEstimate;
import org.rankfit.cli.report.ColumnScales;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.OutputColumn;
import org.rankfit.formats.Outputs;
import org.rankfit.formats.Privacy;
import org.rankfit.formats.Writers;
import picocli.CommandLine.Option;

/** The options that say what {@code transform} writes. */
final class TransformOutputs {

    private static final double USUAL_LEVEL = 0.9;

    @Option(
            names = "--filled",
            paramLabel = "OUT",
            description = "DATA with only its gaps filled. The format follows the extension.")
    private @Nullable Path filled;

    @Option(names = "--cleaned", paramLabel = "OUT", description = "As --filled, with the outliers replaced too.")
    private @Nullable Path cleaned;

    @Option(
            names = "--estimate",
            paramLabel = "OUT",
            description = "The estimate of every cell of the new rows, likewise.")
    private @Nullable Path estimate;

    @Option(
            names = "--outliers",
            paramLabel = "OUT.csv",
            description = "row,col,value,expected,score, the most surprising first. Also as .parquet.")
    private @Nullable Path outliers;

    @Option(
            names = "--factors",
            paramLabel = "FOLDER",
            description =
                    "rows.csv and cols.csv: the new rows and the model's columns, with their factors and offsets.")
    private @Nullable Path factors;

    @Option(
            names = "--intervals",
            paramLabel = "OUT.csv",
            description = "row,col,prediction,lower,upper for each gap. Also as .parquet.")
    private @Nullable Path intervals;

    @Option(
            names = "--interval",
            paramLabel = "LEVEL",
            description = "The probability that a range of --intervals holds a measurement. The default is 0.9.")
    private @Nullable Double level;

    void checkPaths(Path model, Path data) {
        if (level != null && intervals == null) {
            throw new IllegalArgumentException("--interval is the level of --intervals; name their file too");
        }
        if (Stream.of(filled, cleaned, estimate, outliers, factors, intervals).allMatch(Objects::isNull)) {
            throw new IllegalArgumentException("name a file for the result, as in --filled filled.csv");
        }
        Outputs.besides(model, data)
                .matrix(filled)
                .matrix(cleaned)
                .matrix(estimate)
                .rows(outliers)
                .rows(intervals)
                .folder(factors, FactorFiles.NAMES);
    }

    void write(Fit fit, Measurements data, int[] places, NewRowEstimates rows, Privacy privacy) throws IOException {
        Stream.of(filled, cleaned, estimate).forEach(file -> Outputs.checkRoom(file, data.rows(), data.cols()));
        double probability = level == null ? USUAL_LEVEL : level;
        if (intervals != null) {
            // A model or level that has no intervals is refused before any work.
            fit.interval(0, 0, probability);
        }
        ColumnScales scales = new ColumnScales(fit);
        Function<Function<RowEstimate, double[]>, IntFunction<double[]>> table =
                part -> row -> inDataColumns(part.apply(rows.of(row)), places, scales);
        try (OutputBatch batch = new OutputBatch(privacy)) {
            batch.write(filled, file -> Writers.filled(file, data, table.apply(RowEstimate::filled)));
            batch.write(
                    cleaned,
                    file -> Writers.estimate(file, data, row -> {
                        double[] values = table.apply(RowEstimate::cleaned).apply(row);
                        double[] given = rows.given(row);
                        Arrays.setAll(
                                values,
                                col -> isUsed(places[col], scales) || Double.isNaN(given[col])
                                        ? values[col]
                                        : given[col]);
                        return values;
                    }));
            batch.write(estimate, file -> Writers.estimate(file, data, table.apply(RowEstimate::estimates)));
            batch.write(outliers, file -> writeOutliers(file, fit, data, rows));
            batch.write(intervals, file -> writeIntervals(file, fit, data, places, rows, probability));
            if (factors != null) {
                new FactorFiles(fit)
                        .write(
                                batch,
                                factors,
                                data.rowLabels(),
                                row -> rows.of(row).factor());
            }
            batch.commit();
        }
    }

    private static boolean isUsed(int place, ColumnScales scales) {
        return place >= 0 && scales.isMeasured(place);
    }

    /** A column that the model lacks gets the row's mean, where the columns have one. */
    private static double[] inDataColumns(double[] values, int[] places, ColumnScales scales) {
        double mean =
                scales.differ() ? Double.NaN : Arrays.stream(values).average().orElseThrow();
        return Arrays.stream(places)
                .mapToDouble(place -> place >= 0 && scales.canEstimate(place) ? values[place] : mean)
                .toArray();
    }

    private static void writeOutliers(Path file, Fit fit, Measurements data, NewRowEstimates rows) {
        Map<Outlier, Integer> rowOf = new LinkedHashMap<>();
        IntStream.range(0, data.rows())
                .forEach(row -> rows.of(row).outliers().forEach(outlier -> rowOf.put(outlier, row)));
        List<Outlier> sorted = rowOf.keySet().stream()
                .sorted(Comparator.comparingDouble(Outlier::score).reversed())
                .toList();
        OutlierFile.write(file, fit, data.rowLabels(), sorted, outlier -> Objects.requireNonNull(rowOf.get(outlier)));
    }

    private static void writeIntervals(
            Path file, Fit fit, Measurements data, int[] places, NewRowEstimates rows, double level) {
        List<OutputColumn> columns = List.of(
                new OutputColumn("row", data.rowLabels()),
                new OutputColumn("col", data.colLabels()),
                CellValues.column("prediction", fit),
                OutputColumn.numbers("lower"),
                OutputColumn.numbers("upper"));
        Writers.rows(file, columns, out -> {
            for (int row = 0; row < data.rows(); row++) {
                RowEstimate estimate = rows.of(row);
                double[] predictions = estimate.estimates();
                for (int col = 0; col < places.length; col++) {
                    int place = places[col];
                    if (place >= 0 && Double.isNaN(rows.given(row)[col])) {
                        out.label(data.rowLabels().get(row))
                                .label(data.colLabels().get(col));
                        CellValues.write(out, fit, place, predictions[place]);
                        CellValues.write(out, fit, place, estimate.interval(place, level))
                                .endRow();
                    }
                }
            }
        });
    }
}
