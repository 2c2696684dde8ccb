package org.rankfit.formats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Gives each distinct id an index, in order of first appearance. Ids are text: 007 is not 7. */
final class Ids {
    /** Ids that are whole numbers below this are looked up in an array, without making a string. */
    private static final int DIRECT_LIMIT = 1 << 22;

    private final Map<String, Integer> indices = new HashMap<>();
    private List<String> labels = new ArrayList<>();
    /** One more than the index of each small number, or 0. */
    private int[] direct = new int[0];

    int indexOf(Source source, Row row, int field) {
        int number = row.wholeNumber(field);
        if (number < 0 || number >= DIRECT_LIMIT) {
            return indexOf(Labels.read(source, row, field));
        }
        if (number >= direct.length) {
            direct = Arrays.copyOf(direct, Math.min(2 * number + 1, DIRECT_LIMIT));
        }
        if (direct[number] == 0) {
            labels.add(row.text(field));
            direct[number] = labels.size();
        }
        return direct[number] - 1;
    }

    /** Looks up text alone; one instance serves either this method or the other. */
    int indexOf(String label) {
        Integer index = indices.get(label);
        if (index != null) {
            return index;
        }
        indices.put(label, labels.size());
        labels.add(label);
        return labels.size() - 1;
    }

    /** Ends the lookups. Sorts the ids if all are numbers or all are dates, and returns each index's new place. */
    int[] sort(Consumer<String> warn) {
        List<double[]> readings = labels.stream().allMatch(Numbers::isPlain)
                ? List.of(labels.stream().mapToDouble(Double::parseDouble).toArray())
                : Dates.readings(labels);
        List<List<Integer>> orders =
                readings.stream().map(Ids::order).distinct().toList();
        int[] places = IntStream.range(0, labels.size()).toArray();
        if (orders.size() == 1) {
            List<Integer> order = orders.get(0);
            for (int place = 0; place < places.length; place++) {
                places[order.get(place)] = place;
            }
            labels = order.stream().map(labels::get).toList();
        } else if (orders.size() > 1) {
            warn.accept("in dates such as " + Source.quote(labels.get(0)) + " the day or the month may come first, so"
                    + " they keep the order in which they appear; write them as 2024-01-31 to have them sorted");
        }
        return places;
    }

    private static List<Integer> order(double[] keys) {
        return IntStream.range(0, keys.length)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> keys[index]))
                .toList();
    }

    List<String> labels() {
        return Collections.unmodifiableList(labels);
    }
}
