package org.rankfit.internal.algebra;

import java.util.SplittableRandom;

/** The median in linear time, by Hoare's selection. */
final class Median {

    private Median() {}

    /** Returns the median of at least one value, and reorders the array. */
    static double of(double[] values) {
        int middle = values.length / 2;
        select(values, middle);
        double below = values[values.length % 2 == 1 ? middle : 0];
        for (int i = 0; i < middle; i++) {
            below = values[i] > below ? values[i] : below;
        }
        return below / 2 + values[middle] / 2;
    }

    /** Puts the value that sorting would at a position, with none larger before it. */
    private static void select(double[] values, int position) {
        // Pivots are drawn, since a fixed choice takes quadratic time on some orders.
        SplittableRandom random = new SplittableRandom(0);
        int low = 0;
        int high = values.length - 1;
        while (low < high) {
            int split = partition(values, low, high, low + random.nextInt(high - low + 1));
            if (position <= split) {
                high = split;
            } else {
                low = split + 1;
            }
        }
    }

    /** Returns a position below {@code high}, such that no value up to it is larger than any after it. */
    private static int partition(double[] values, int low, int high, int pivotPosition) {
        swap(values, low, pivotPosition);
        double pivot = values[low];
        for (int i = low, j = high; ; i++, j--) {
            while (values[i] < pivot) {
                i++;
            }
            while (values[j] > pivot) {
                j--;
            }
            if (i >= j) {
                return j;
            }
            swap(values, i, j);
        }
    }

    private static void swap(double[] values, int i, int j) {
        double held = values[i];
        values[i] = values[j];
        values[j] = held;
    }
}
