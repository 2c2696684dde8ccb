package org.rankfit.formats;

import java.util.List;

/**
 * A column of an output. Parquet must know its type before the first row.
 *
 * @param labels all that the column may hold, or none if it holds numbers
 */
public record OutputColumn(String name, List<String> labels) {

    /** Returns a column of numbers. */
    public static OutputColumn numbers(String name) {
        return new OutputColumn(name, List.of());
    }

    /** Returns a column of the ids from 0 to count − 1. */
    public static OutputColumn counting(String name, int count) {
        return new OutputColumn(name, Labels.counting(0, count));
    }
}
