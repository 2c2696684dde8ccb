package org.rankfit.cli.page;

import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** What a page's script is told of a chart. It is JSON in an element that is never run. */
final class Description {

    /** Half a surrogate pair has no UTF-8, but it has an escape. */
    private static final JsonFactory JSON =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private Description() {}

    /** Returns the element that the script of this kind draws into. */
    static String chart(String kind, String title, Map<String, ?> properties) {
        return chart(kind, title, properties, "");
    }

    /** The parts are further {@linkplain #element elements}, which the script reads when it needs them. */
    static String chart(String kind, String title, Map<String, ?> properties, CharSequence parts) {
        return "<div class=\"chart\" data-kind=\"" + kind + "\"><h3>" + Text.escape(title) + "</h3>"
                + element(properties) + parts + "</div>";
    }

    /** Without a "&lt;", no text can end the element or open a comment in it. */
    static String element(Map<String, ?> properties) {
        return "<script type=\"application/json\">" + json(properties).replace("<", "\\u003c") + "</script>";
    }

    /** Takes maps, lists, arrays of doubles, strings, numbers and booleans. A number that is not finite is null. */
    static String json(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            write(json, value);
        }
        return text.toString();
    }

    private static void write(JsonGenerator json, Object value) {
        if (value instanceof Map<?, ?> properties) {
            json.writeStartObject();
            // Sorted, so that one fit always gives one page.
            new TreeMap<>(properties).forEach((name, property) -> write(json.writeName(name.toString()), property));
            json.writeEndObject();
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            items.forEach(item -> write(json, item));
            json.writeEndArray();
        } else if (value instanceof double[] numbers) {
            write(json, Arrays.stream(numbers).boxed().toList());
        } else if (value instanceof Double number && !Double.isFinite(number)) {
            json.writeNull();
        } else if (value instanceof String text) {
            json.writeString(text);
        } else {
            json.writeRawValue(value.toString());
        }
    }
}
