package org.rankfit.formats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * The index of a pandas frame, as a Parquet footer describes it.
 *
 * @param columns the columns that store it, which pandas puts last
 * @param range an index of evenly spaced whole numbers, which no column stores
 */
record PandasIndex(List<String> columns, @Nullable Range range) {
    static final PandasIndex NONE = new PandasIndex(List.of(), null);

    static final String PROPERTY = "pandas";
    /** The column of an index without a name. */
    static final String UNNAMED = "__index_level_0__";
    /** What pandas needs in order to take that column for its index. */
    static final String UNNAMED_DESCRIPTION = """
            {"index_columns": ["__index_level_0__"], "column_indexes": [], "columns": [{"name": null, \
            "field_name": "__index_level_0__", "pandas_type": "object", "numpy_type": "object", "metadata": null}]}\
            """;

    private static final Pattern UNNAMED_LEVEL = Pattern.compile("__index_level_\\d+__|__null_dask_index__");

    record Range(String name, long start, long stop, long step) {
        /** A frame that was never given an index has this one. */
        boolean isDefault() {
            return name.equals(UNNAMED) && start == 0 && step == 1;
        }

        /** Other programs copy the description along with only some of the rows. */
        boolean hasLength(long rows) {
            return step != 0 && -Math.floorDiv(start - stop, step) == rows;
        }
    }

    static boolean isUnnamed(String column) {
        return UNNAMED_LEVEL.matcher(column).matches();
    }

    static PandasIndex parse(String description) {
        JsonFactory python = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build();
        try (JsonParser json = python.createParser(ObjectReadContext.empty(), description)) {
            json.nextToken();
            for (String key = json.nextName(); key != null; key = json.nextName()) {
                if (json.nextToken() == JsonToken.START_ARRAY && key.equals("index_columns")) {
                    return levels(json);
                }
                json.skipChildren();
            }
            return NONE;
        }
    }

    private static PandasIndex levels(JsonParser json) {
        List<String> columns = new ArrayList<>();
        Range range = null;
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (json.currentToken() == JsonToken.START_OBJECT) {
                range = range(json);
            } else {
                columns.add(json.getString());
            }
        }
        return new PandasIndex(columns, range);
    }

    private static Range range(JsonParser json) {
        Map<String, String> fields = new HashMap<>();
        for (String key = json.nextName(); key != null; key = json.nextName()) {
            if (json.nextToken().isScalarValue() && json.currentToken() != JsonToken.VALUE_NULL) {
                fields.put(key, json.getString());
            }
            json.skipChildren();
        }
        return new Range(
                fields.getOrDefault("name", UNNAMED),
                Long.parseLong(fields.getOrDefault("start", "0")),
                Long.parseLong(fields.getOrDefault("stop", "0")),
                Long.parseLong(fields.getOrDefault("step", "1")));
    }
}
