package org.rankfit.formats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    /** Ends the lookups. Puts the ids in numerical order if all are numbers, and returns each index's new place. */
    int[] sort() {
        int[] places = IntStream.range(0, labels.size()).toArray();
        if (labels.stream().allMatch(Numbers::isPlain)) {
            double[] numbers = labels.stream().mapToDouble(Double::parseDouble).toArray();
            List<Integer> order = Arrays.stream(places)
                    .boxed()
                    .sorted(Comparator.comparingDouble(index -> numbers[index]))
                    .toList();
            for (int place = 0; place < places.length; place++) {
                places[order.get(place)] = place;
            }
            labels = order.stream().map(labels::get).toList();
        }
        return places;
    }

    List<String> labels() {
        return Collections.unmodifiableList(labels);
    }
}
