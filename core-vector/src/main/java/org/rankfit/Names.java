package org.rankfit;

import java.util.List;
import java.util.function.Function;

/** Looks up a setting by its name. */
final class Names {

    private Names() {}

    static <T> T find(String kind, String name, List<T> candidates, Function<T, String> nameOf) {
        for (T candidate : candidates) {
            if (nameOf.apply(candidate).equalsIgnoreCase(name)) {
                return candidate;
            }
        }
        throw new IllegalArgumentException("there is no " + kind + " named '" + name + "'; choose from "
                + String.join(", ", candidates.stream().map(nameOf).toList()));
    }
}
