package org.rankfit.spark;

import java.util.Arrays;
import org.rankfit.internal.partitions.Draws;

/** Numbers ids from 0 as they come, in an open-addressed table. */
final class Numbering {
    private static final int FIRST_CAPACITY = 64;

    private Ids ids;
    private int size;

    /** Each id's number plus one. It is at most half full. */
    private int[] table = new int[2 * FIRST_CAPACITY];

    Numbering(boolean ofTexts) {
        ids = Ids.blank(FIRST_CAPACITY, ofTexts);
    }

    int size() {
        return size;
    }

    /** Writes the number of each of some ids, from a place on. */
    void add(Ids more, int[] out, int from) {
        String[] texts = more.texts();
        for (int i = 0; i < more.size(); i++) {
            int at = find(more.numbers()[i]);
            int number = table[at] - 1;
            if (number < 0) {
                number = size++;
                table[at] = size;
                ids.set(number, more, i);
                if (size == ids.size()) {
                    grow();
                }
            } else if (texts != null && !texts[i].equals(ids.get(number))) {
                throw new IllegalArgumentException("the ids '" + texts[i] + "' and '" + ids.get(number)
                        + "' have the same hash; fit with another seed");
            }
            out[from + i] = number;
        }
    }

    /** Returns the ids in rising order, and turns some numbers into places in that order. */
    Ids sorted(int[] numbers) {
        long[] rising = Arrays.copyOf(ids.numbers(), size);
        Arrays.sort(rising);
        int[] places = new int[size];
        Ids sorted = Ids.blank(size, ids.texts() != null);
        for (int place = 0; place < size; place++) {
            int number = table[find(rising[place])] - 1;
            places[number] = place;
            sorted.set(place, ids, number);
        }
        Arrays.setAll(numbers, i -> places[numbers[i]]);
        return sorted;
    }

    /** A block's ids share the high bits of their hashes, so the low ones serve here. */
    private int find(long id) {
        int at = (int) Draws.mix(id) & (table.length - 1);
        while (table[at] != 0 && ids.numbers()[table[at] - 1] != id) {
            at = (at + 1) & (table.length - 1);
        }
        return at;
    }

    private void grow() {
        ids = ids.resized(2 * size);
        table = new int[4 * size];
        for (int number = 0; number < size; number++) {
            table[find(ids.numbers()[number])] = number + 1;
        }
    }
}
