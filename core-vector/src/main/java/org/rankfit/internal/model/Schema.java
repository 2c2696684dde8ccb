package org.rankfit.internal.model;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/**
 * What the user has said of a problem's columns.
 *
 * @param isTable whether each column is a thing of its own; if not, all are of one kind
 * @param declared the columns whose kind was given, by index
 */
public record Schema(boolean isTable, Map<Integer, Column> declared) {
    public static final Schema MATRIX = new Schema(false, Map.of());

    public Schema asTable() {
        return new Schema(true, declared);
    }

    public Schema with(int col, Column column) {
        Map<Integer, Column> more = new HashMap<>(declared);
        more.put(col, column);
        return new Schema(true, Map.copyOf(more));
    }

    /** Returns the lowest index of a column that was declared to be more than a number. */
    public OptionalInt firstSpecial() {
        return declared.entrySet().stream()
                .filter(column -> column.getValue().kind() != Kind.NUMBER)
                .mapToInt(Map.Entry::getKey)
                .min();
    }
}
