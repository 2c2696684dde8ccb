package org.rankfit.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.Forecast;
import org.rankfit.TimeFit;
import org.rankfit.formats.CsvRows;
import org.rankfit.formats.Moments;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "forecast",
        description = {
            "Print the steps that follow a model's last moment, as CSV: row,col,prediction,known.",
            "The new labels are spelt as the data's were."
        },
        footer = "  rankfit forecast model.npz --steps 24 --interval 0.9 > tomorrow.csv")
final class ForecastCommand implements Callable<Integer> {
    private static final String ADVICE = ". Fit again with --time rows or --time cols";

    @Parameters(index = "0", paramLabel = "MODEL", description = "A file that 'rankfit fit --model' wrote.")
    private Path model;

    @Option(names = "--steps", paramLabel = "N", required = true, description = "How many time steps to forecast.")
    private int steps;

    @Option(
            names = "--interval",
            paramLabel = "LEVEL",
            description = "Add lower,upper: the range that holds the measurement with this probability, such as 0.9.")
    private @Nullable Double level;

    private final Console console;

    ForecastCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Fit fit = ModelFiles.load(model);
        TimeFit time = fit.time().orElseThrow(() -> new IllegalArgumentException(whyTimeless(fit)));
        Forecast forecast = time.forecast(steps);
        List<String> moments = new TimeLabels(fit, time).next(forecast.times());
        List<String> names = time.ofRows() ? fit.colLabels() : fit.rowLabels();
        int[] series = time.series();
        CsvRows csv = CsvRows.printing(console.dataWriter());
        if (level == null) {
            csv.header("row", "col", "prediction", "known");
        } else {
            // A level that has no interval is refused before anything is printed.
            forecast.interval(0, series[0], level);
            csv.header("row", "col", "prediction", "lower", "upper", "known");
        }
        for (int step = 0; step < steps; step++) {
            for (int index : series) {
                String name = console.label(names.get(index));
                String moment = moments.get(step);
                csv.label(time.ofRows() ? moment : name).label(time.ofRows() ? name : moment);
                // Only columns have levels.
                int col = time.ofRows() ? index : -1;
                CellValues.print(csv, console, fit, col, forecast.predict(step, index));
                if (level != null) {
                    CellValues.write(csv, fit, col, forecast.interval(step, index, level));
                }
                csv.label("true").endRow();
            }
        }
        csv.flush();
        if (series.length < names.size()) {
            console.warn((names.size() - series.length) + " of the " + (time.ofRows() ? "columns" : "rows")
                    + " have no forecast: they were never measured, or are categories of one level.");
        }
        return ExitCode.OK;
    }

    private String whyTimeless(Fit fit) {
        String reason = fit.choices().stream()
                .filter(choice -> choice.name().equals("time"))
                .map(choice -> choice.reason() + ADVICE)
                .findFirst()
                .or(() -> flaw(fit.rowLabels()))
                .or(() -> flaw(fit.colLabels()))
                .orElse("an option left no room for time, or neither side had a long run of dates, times or years"
                        + ADVICE);
        return model + " is a model without time, so it cannot forecast: " + reason;
    }

    private static Optional<String> flaw(List<String> labels) {
        try {
            Moments.ofDates(labels);
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }
}
