package org.rankfit.formats;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Matches the ids of one file with those of another, or of a model. */
public final class Places {
    private Places() {}

    /** Returns the place of each id among some distinct others, or −1 where it is not one of them. */
    public static int[] of(List<String> ids, List<String> others) {
        Map<String, Integer> placeOfId = new HashMap<>();
        others.forEach(id -> placeOfId.put(id, placeOfId.size()));
        return ids.stream().mapToInt(id -> placeOfId.getOrDefault(id, -1)).toArray();
    }
}
