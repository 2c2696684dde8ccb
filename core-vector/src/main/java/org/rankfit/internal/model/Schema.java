package org.rankfit.internal.model;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a problem's columns, and of its time.
 *
 * @param isTable whether each column is a thing of its own; if not, all are of one kind
 * @param declared the columns whose kind was given, by index
 */
public record Schema(
        boolean isTable,
        Map<Integer, Column> declared,
        Traits traits,
        @Nullable TimeSpec time) {
    public static final Schema MATRIX = new Schema(false, Map.of(), Traits.NONE, null);

    public Schema asTable() {
        return new Schema(true, declared, traits, time);
    }

    public Schema with(Traits newTraits) {
        return new Schema(isTable, declared, newTraits, time);
    }

    public Schema with(TimeSpec newTime) {
        return new Schema(isTable, declared, traits, newTime);
    }

    public Schema with(int col, Column column) {
        Map<Integer, Column> more = new HashMap<>(declared);
        more.put(col, column);
        return new Schema(true, Map.copyOf(more), traits, time);
    }

    /** Returns the lowest index of a column that was declared to be more than a number. */
    public OptionalInt firstSpecial() {
        return declared.entrySet().stream()
                .filter(column -> column.getValue().kind() != Kind.NUMBER)
                .mapToInt(Map.Entry::getKey)
                .min();
    }
}
