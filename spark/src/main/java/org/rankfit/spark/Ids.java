package org.rankfit.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.partitions.Draws;

/**
 * Some users' or items' ids. A whole number stands for itself, and a text is known by a hash of 64 bits.
 *
 * @param texts present if the ids are texts
 */
@SuppressWarnings("ArrayRecordComponent")
record Ids(long[] numbers, String @Nullable [] texts) implements Serializable {

    static Ids blank(int size, boolean ofTexts) {
        return new Ids(new long[size], ofTexts ? new String[size] : null);
    }

    int size() {
        return numbers.length;
    }

    /** Returns a Long or a String. */
    Object get(int index) {
        return texts == null ? (Object) numbers[index] : texts[index];
    }

    /** Returns which of so many blocks an id belongs to. */
    int block(int index, int blocks) {
        return (int) (((Draws.mix(numbers[index]) >>> 32) * blocks) >>> 32);
    }

    Ids pick(int count, IntUnaryOperator indexOf) {
        Ids picked = blank(count, texts != null);
        for (int i = 0; i < count; i++) {
            picked.set(i, this, indexOf.applyAsInt(i));
        }
        return picked;
    }

    Ids resized(int size) {
        return new Ids(Arrays.copyOf(numbers, size), texts == null ? null : Arrays.copyOf(texts, size));
    }

    void set(int index, Ids source, int sourceIndex) {
        numbers[index] = source.numbers[sourceIndex];
        if (texts != null && source.texts != null) {
            texts[index] = source.texts[sourceIndex];
        }
    }
}
