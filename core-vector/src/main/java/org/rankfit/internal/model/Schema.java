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
public record Schema(boolean isTable, Map<Integer, Column> declared, Traits traits) {
    public static final Schema MATRIX = new Schema(false, Map.of(), Traits.NONE);

    public Schema asTable() {
        return new Schema(true, declared, traits);
    }

    public Schema with(Traits newTraits) {
        return new Schema(isTable, declared, newTraits);
    }

    public Schema with(int col, Column column) {
        Map<Integer, Column> more = new HashMap<>(declared);
        more.put(col, column);
        return new Schema(true, Map.copyOf(more), traits);
    }

    /** Returns the lowest index of a column that was declared to be more than a number. */
    public OptionalInt firstSpecial() {
        return declared.entrySet().stream()
                .filter(column -> column.getValue().kind() != Kind.NUMBER)
                .mapToInt(Map.Entry::getKey)
                .min();
    }
}
