package org.rankfit;

import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.kernels.Finite;
import org.rankfit.internal.kernels.MatrixChecks;

/** The checks on what callers pass in. */
final class Arguments {

    private Arguments() {}

    static void length(String name, int length, int expected, String of) {
        if (length != expected) {
            throw new IllegalArgumentException(
                    name + " has " + length + " entries, but there are " + expected + " " + of);
        }
    }

    static void someMeasurements(int count) {
        if (count == 0) {
            throw new IllegalArgumentException("there are no measurements");
        }
    }

    static void measurements(int count, IntToDoubleFunction value) {
        someMeasurements(count);
        for (int i = 0; i < count; i++) {
            if (!Double.isFinite(value.applyAsDouble(i))) {
                throw new IllegalArgumentException(
                        "values[" + i + "] is " + value.applyAsDouble(i) + ", but must be finite");
            }
        }
    }

    static void indices(String name, int[] indices, int size) {
        // Without a branch this loop runs in vectors. The sign bit tells whether any index is outside.
        int signs = 0;
        for (int index : indices) {
            signs |= index | (size - 1 - index);
        }
        for (int i = 0; signs < 0 && i < indices.length; i++) {
            if (indices[i] < 0 || indices[i] >= size) {
                index(name + "[" + i + "]", indices[i], size);
            }
        }
    }

    static int index(String name, int index, int size) {
        if (index < 0 || index >= size) {
            throw new IllegalArgumentException(name + " is " + index + ", but must be from 0 to " + (size - 1));
        }
        return index;
    }

    static int atLeast(String name, int value, int lowest) {
        if (value < lowest) {
            throw new IllegalArgumentException(name + " is " + value + ", but must be at least " + lowest);
        }
        return value;
    }

    static double positive(String name, double value) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw new IllegalArgumentException(name + " is " + value + ", but must be positive and finite");
        }
        return value;
    }

    static double level(double level) {
        if (!(level > 0 && level < 1)) {
            throw new IllegalArgumentException(
                    "the interval's level is " + level + ", but must lie between 0 and 1, as 0.9 does");
        }
        return level;
    }

    static double notNegative(String name, double value) {
        if (!(value >= 0 && Double.isFinite(value))) {
            throw new IllegalArgumentException(name + " is " + value + ", but must be finite and not negative");
        }
        return value;
    }

    /** Checks that there are rows, of one length and finite, and returns that length. */
    static int rectangle(String name, double[][] rows) {
        MatrixChecks.shape(rows.length, rows.length == 0 ? 0 : rows[0].length);
        for (int i = 0; i < rows.length; i++) {
            length(name + "[" + i + "]", rows[i].length, rows[0].length, "in the first");
            Finite.require(name + "[" + i + "]", rows[i]);
        }
        return rows[0].length;
    }
}
