package org.rankfit.formats;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The ids of one file as another file, or a model, would write them. A matrix without labels has only places, which some
 * formats count from 0 and others from 1, so its numbers must follow the other's. Ids that were written out stay.
 *
 * @param warnings a sentence, if the other's ids do not show where they start
 */
public record Numbering(List<String> rowIds, List<String> colIds, List<String> warnings) {

    /** Matches a file to some known ids, of which nothing more is known. */
    public static Numbering of(Measurements file, List<String> knownRows, List<String> knownCols) {
        return of(file, knownRows, knownCols, false);
    }

    /** Matches a file to the data. A table's rows and columns have places, even where they have labels too. */
    public static Numbering of(Measurements file, Measurements data) {
        return of(file, data.rowLabels(), data.colLabels(), !data.isTriplets());
    }

    /** Returns a sentence, after a space, if some ids look like the known ones, counted from the other of 0 and 1. */
    public static String hint(List<String> ids, List<String> known) {
        int first = firstOfRun(known);
        String outside = first == 1 ? "0" : Integer.toString(known.size());
        String inside = first == 1 ? Integer.toString(known.size()) : "0";
        return first >= 0 && ids.contains(outside) && !ids.contains(inside)
                ? " The model's ids count from " + first + ", and the id " + outside
                        + " suggests that these count from " + (1 - first) + ". If so, every one is off by one."
                : "";
    }

    private static Numbering of(Measurements file, List<String> knownRows, List<String> knownCols, boolean table) {
        if (file.isTriplets()) {
            return new Numbering(file.rowLabels(), file.colLabels(), List.of());
        }
        Side rows = new Side(file.rowLabels(), knownRows, table);
        Side cols = new Side(file.colLabels(), knownCols, table);
        boolean fromZero = knownRows.contains("0") || knownCols.contains("0");
        boolean fromOne = rows.showsOne() || cols.showsOne();
        if (fromZero || fromOne) {
            int first = fromZero ? 0 : 1;
            return new Numbering(rows.from(first), cols.from(first), List.of());
        }
        boolean doubtful = rows.isDoubtful() || cols.isDoubtful();
        return new Numbering(
                rows.kept(),
                cols.kept(),
                doubtful
                        ? List.of("A matrix without labels was matched by ids that count from 0, but the other ids have"
                                + " no 0. If they count from 1, every cell is off by one; give triplets instead.")
                        : List.of());
    }

    /** Returns 0 or 1 if the ids count up from it without a gap, and otherwise −1. */
    private static int firstOfRun(List<String> ids) {
        int first = ids.isEmpty() ? -1 : List.of("0", "1").indexOf(ids.get(0));
        return first >= 0
                        && IntStream.range(0, ids.size())
                                .allMatch(i -> ids.get(i).equals(Integer.toString(first + i)))
                ? first
                : -1;
    }

    /** The rows, or the columns, of a file that gives each a place. */
    private record Side(List<String> ids, List<String> known, boolean knownHasPlaces) {

        /** Numbers that a table spells out, as pandas does, are places too if they run over the same length. */
        boolean matchesByPlace() {
            return ids.size() == known.size()
                    && (Labels.areCounted(ids) ? knownHasPlaces || firstOfRun(known) >= 0 : areBothRuns());
        }

        private boolean areBothRuns() {
            return firstOfRun(ids) >= 0 && firstOfRun(known) >= 0;
        }

        /** Counted from 0, the file would have no id as large as its size. */
        boolean showsOne() {
            return Labels.areCounted(known)
                    ? known.get(0).equals("1")
                    : Labels.areCounted(ids) && known.contains(Integer.toString(ids.size()));
        }

        boolean isDoubtful() {
            return !matchesByPlace()
                    && Labels.areCounted(ids)
                    && ids.get(0).equals("0")
                    && known.stream().allMatch(Numbers::isPlain);
        }

        List<String> from(int first) {
            return Labels.areCounted(ids) && !matchesByPlace() ? Labels.counting(first, ids.size()) : kept();
        }

        List<String> kept() {
            return matchesByPlace() ? known : ids;
        }
    }
}
