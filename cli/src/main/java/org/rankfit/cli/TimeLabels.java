package org.rankfit.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.TimeFit;
import org.rankfit.formats.Moments;
import tools.jackson.core.JsonGenerator;

/** Ties a model's times to its labels. A model keeps only the labels' text, which is read again here. */
final class TimeLabels {
    private final Optional<Moments> moments;

    TimeLabels(Fit fit, TimeFit time) {
        moments = read(time.ofRows() ? fit.rowLabels() : fit.colLabels())
                .filter(read -> Arrays.stream(read.times()).max().orElseThrow() == time.end());
    }

    static void writeJson(JsonGenerator json, Fit fit) {
        TimeFit time = fit.time().orElse(null);
        if (time == null) {
            json.writeNullProperty("time");
            return;
        }
        json.writeObjectPropertyStart("time");
        json.writeStringProperty("side", time.ofRows() ? "rows" : "cols");
        json.writeStringProperty(
                "step",
                new TimeLabels(fit, time)
                        .moments
                        .map(read -> read.duration(time.step()))
                        .orElse("1"));
        json.writeArrayPropertyStart("periods");
        Arrays.stream(time.periods()).forEach(json::writeNumber);
        json.writeEndArray();
        json.writeEndObject();
    }

    /** Returns the labels of the next steps. After labels that are no times, they are +1, +2 and so on. */
    List<String> next(double[] times) {
        return moments.map(
                        read -> Arrays.stream(times).mapToObj(read.spelling()).toList())
                .orElseGet(() -> IntStream.rangeClosed(1, times.length)
                        .mapToObj(step -> "+" + step)
                        .toList());
    }

    /** Returns the times of other labels, if they are spelt as the model's are. */
    Optional<double[]> timesOf(List<String> labels) {
        return moments.flatMap(read -> read.timesOf(labels));
    }

    /** A program may have given its model times of its own, under any labels. */
    private static Optional<Moments> read(List<String> labels) {
        try {
            return Moments.of(labels);
        } catch (IllegalArgumentException notTheModelsTimes) {
            return Optional.empty();
        }
    }
}
