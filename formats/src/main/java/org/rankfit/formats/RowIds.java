package org.rankfit.formats;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the ids of a table's rows from the shortest run of its leading labels that tells them apart. */
final class RowIds {
    private final Map<Integer, List<String>> texts;
    private final int rows;

    /** Takes the fields of the columns that hold no numbers, by their place from 0. */
    RowIds(Map<Integer, List<String>> texts, int rows) {
        this.texts = texts;
        this.rows = rows;
    }

    /**
     * Returns the columns that make the id, or none if the rows are only counted.
     *
     * @param names which columns name their rows even though they repeat
     */
    List<Integer> choose(ColumnRoles roles, Heading heading, boolean given, IntPredicate names) {
        List<Integer> labels = IntStream.of(roles.fields(ColumnRole.LABEL))
                .boxed()
                .filter(field -> !column(field).stream().allMatch(String::isEmpty))
                .toList();
        int firstNumbers =
                IntStream.of(roles.fields(ColumnRole.NUMERIC)).findFirst().orElse(heading.width());
        List<Integer> leading =
                labels.stream().filter(field -> field < firstNumbers).toList();
        List<Integer> singles = new ArrayList<>(leading);
        // Names say more than the row numbers that R and pandas put before them.
        if (!given && heading.hasIndex() && leading.size() > 1 && isCounter(column(0))) {
            singles.removeIf(field -> field > 0 && !roles.isText(field));
            singles.add(singles.remove(0));
        }
        // A column with gaps is something to fill, and no part of a longer id.
        List<Integer> complete =
                leading.stream().takeWhile(field -> !column(field).contains("")).toList();
        List<Integer> repeating = leading.stream().filter(names::test).toList();
        return Stream.of(
                        singles.stream().map(List::of),
                        IntStream.rangeClosed(2, complete.size()).mapToObj(count -> complete.subList(0, count)),
                        Stream.of(repeating).filter(fields -> !fields.isEmpty()),
                        labels.stream()
                                .filter(field -> field > firstNumbers && repeating.isEmpty())
                                .map(List::of))
                .flatMap(candidates -> candidates)
                .filter(this::tellApart)
                .findFirst()
                .orElse(repeating);
    }

    List<String> joined(List<Integer> fields) {
        return fields.size() == 1
                ? column(fields.get(0))
                : IntStream.range(0, rows).mapToObj(row -> id(fields, row)).toList();
    }

    private String id(List<Integer> fields, int row) {
        return fields.size() == 1
                ? column(fields.get(0)).get(row)
                : fields.stream().map(field -> column(field).get(row)).collect(Collectors.joining(" / "));
    }

    private boolean tellApart(List<Integer> fields) {
        Set<String> seen = new HashSet<>();
        return IntStream.range(0, rows)
                .mapToObj(row -> id(fields, row))
                .allMatch(id -> id.length() <= Limits.LABEL_LENGTH && seen.add(id));
    }

    private List<String> column(int field) {
        return texts.getOrDefault(field, List.of());
    }

    private boolean isCounter(List<String> ids) {
        return ids.get(0).matches("\\d{1,9}")
                && Labels.counting(Integer.parseInt(ids.get(0)), rows).equals(ids);
    }
}
