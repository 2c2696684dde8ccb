package org.rankfit.cli;

import org.rankfit.Choice;
import org.rankfit.Fit;
import org.rankfit.Trial;
import org.rankfit.formats.Measurements;
import tools.jackson.core.JsonGenerator;

/** The summary of a fit as one {@link Json} object. */
final class FitJson {

    private FitJson() {}

    static String of(FitReport report, Input input) {
        return Json.object(json -> {
            writeFit(json, report.fit());
            if (input instanceof CellInput table && table.cells().isTextTable()) {
                writeColumns(json, table, report.fit());
            }
            json.writeStringProperty("input", report.input());
            Json.writeStrings(json, "warnings", report.warnings());
            json.writeObjectPropertyStart("seconds");
            json.writeNumberProperty("read", report.readSeconds());
            json.writeNumberProperty("fit", report.fitSeconds());
            json.writeEndObject();
            if (report.test() instanceof TestScore test) {
                writeTest(json, test);
            } else if (report.test() instanceof RankingScore test) {
                writeRanking(json, test);
            }
        });
    }

    private static void writeColumns(JsonGenerator json, CellInput table, Fit fit) {
        json.writeArrayPropertyStart("columns");
        for (Measurements.Field field : table.cells().fields()) {
            json.writeStartObject();
            json.writeStringProperty("name", field.name());
            json.writeStringProperty("kind", table.kindOf(field, fit));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeTest(JsonGenerator json, TestScore test) {
        json.writeObjectPropertyStart("test");
        json.writeNumberProperty("rmse", test.rmse());
        json.writeNumberProperty("mae", test.mae());
        TestScore.Binary binary = test.binary();
        if (binary != null) {
            json.writeNumberProperty("accuracy", binary.accuracy());
            json.writeNumberProperty("logLoss", binary.logLoss());
        }
        if (test.categoryCells() > 0) {
            json.writeNumberProperty("wrong", test.wrong());
            json.writeNumberProperty("categoryCells", test.categoryCells());
        }
        json.writeNumberProperty("cells", test.cells());
        json.writeNumberProperty("unknown", test.unknown());
        json.writeEndObject();
    }

    private static void writeRanking(JsonGenerator json, RankingScore test) {
        json.writeObjectPropertyStart("test");
        json.writeNumberProperty("ndcg10", test.ndcg());
        json.writeNumberProperty("precision10", test.precision());
        json.writeNumberProperty("recall10", test.recall());
        json.writeNumberProperty("rows", test.rows());
        json.writeNumberProperty("cells", test.cells());
        json.writeNumberProperty("unknown", test.unknown());
        json.writeEndObject();
    }

    private static void writeFit(JsonGenerator json, Fit fit) {
        json.writeNumberProperty("rows", fit.rows());
        json.writeNumberProperty("cols", fit.cols());
        json.writeNumberProperty("measurements", fit.measurements());
        json.writeNumberProperty("rank", fit.rank());
        json.writeNumberProperty("effectiveRank", fit.effectiveRank());
        json.writeStringProperty("loss", fit.loss());
        json.writeStringProperty("backend", fit.backend());
        json.writeBooleanProperty("converged", fit.converged());
        json.writeNumberProperty("iterations", fit.iterations());
        json.writeNumberProperty("objective", fit.objective());
        json.writeNumberProperty("trainRmse", fit.trainRmse());
        json.writeNumberProperty("noiseScale", fit.noiseScale());
        json.writeNumberProperty("outliers", fit.outliers().size());
        TimeLabels.writeJson(json, fit);
        json.writeArrayPropertyStart("trials");
        for (Trial trial : fit.trials()) {
            json.writeStartObject();
            json.writeStringProperty("model", trial.model());
            json.writeNumberProperty("rank", trial.rank());
            json.writeNumberProperty("error", trial.error());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayPropertyStart("choices");
        for (Choice choice : fit.choices()) {
            json.writeStartObject();
            json.writeStringProperty("name", choice.name());
            json.writeStringProperty("asked", choice.asked());
            json.writeStringProperty("used", choice.used());
            json.writeStringProperty("reason", choice.reason());
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
