package org.rankfit.internal.table;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Column;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.LossSpec;

/**
 * What a sweep fits. Nothing here says how.
 *
 * @param profiles of the values of each column, or of the one that all share
 * @param loss {@code auto} leaves each column to its kind, and real values to the kernel density
 */
record ModelSpec(Columns columns, List<Profile> profiles, Scaling.By scaling, LossSpec loss, OptionalInt rank) {

    ModelSpec with(Columns newColumns, Scaling.By newScaling) {
        return new ModelSpec(newColumns, profiles, newScaling, loss, rank);
    }

    ModelSpec withRank(int newRank) {
        return new ModelSpec(columns, profiles, scaling, loss, OptionalInt.of(newRank));
    }

    Profile profile(int slot) {
        return profiles.get(columns.isShared() ? 0 : slot);
    }

    /** Returns the link of a matrix. */
    Link link() {
        return loss.kind().isLikelihood()
                ? loss.link()
                : columns.all(kind -> kind == columns.get(0).kind())
                        ? columns.get(0).kind().link()
                        : Link.IDENTITY;
    }

    /** Describes the model for people, such as "offsets, columns scaled, 2 log and 5 number columns". */
    String describe() {
        Map<Kind, Long> counts = columns.distinct().stream()
                .collect(Collectors.groupingBy(Column::kind, () -> new EnumMap<>(Kind.class), Collectors.counting()));
        if (counts.size() == 1) {
            return scaling.label
                    + (counts.containsKey(Kind.NUMBER)
                            ? ""
                            : ", " + columns.get(0).kind().label() + " values");
        }
        return counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey().label())
                .collect(Collectors.joining(", ", scaling.label + ": ", ""));
    }
}
