package org.rankfit.cli;

import java.util.List;
import org.rankfit.Inspection;

/** The findings of {@code inspect} as one {@link Json} object. */
final class InspectionJson {

    private InspectionJson() {}

    static String of(Inspection inspection, Input input, List<String> warnings) {
        return Json.object(json -> {
            json.writeStringProperty("verdict", inspection.verdict());
            json.writeStringProperty("reason", inspection.reason());
            json.writeStringProperty("input", input.description());
            json.writeNumberProperty("objective", inspection.objective());
            json.writeNumberProperty("gradientNorm", inspection.gradientNorm());
            json.writeNumberProperty("smallestEigenvalue", inspection.smallestEigenvalue());
            json.writeNumberProperty("imbalance", inspection.imbalance());
            inspection.figures().forEach((name, value) -> json.writeNumberProperty(name, value.doubleValue()));
            Json.writeStrings(json, "conditions", inspection.conditions());
            Json.writeStrings(json, "warnings", warnings);
        });
    }
}
