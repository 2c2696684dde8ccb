package org.rankfit.formats;

import java.text.Normalizer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Row and column ids: the numbers that stand in for them, and how they stay text in a spreadsheet. */
final class Labels {
    /** A spreadsheet may drop leading blanks and control codes. Apostrophes count, so that escaping can be undone. */
    private static final Pattern FORMULA = Pattern.compile("'*+[\\x00-\\x20]*?[=+\\-@\t\r]");

    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum|mean|average)\\W*");

    private Labels() {}

    /** Returns the ids first, first + 1 and so on, without storing them. */
    static List<String> counting(int first, int count) {
        return new Counting(first, count);
    }

    /** Returns whether the ids only stand in for labels that the file did not give. */
    static boolean areCounted(List<String> ids) {
        return ids instanceof Counting;
    }

    /** Puts an apostrophe before a label that a spreadsheet would run as a formula. */
    static String escape(String label) {
        return FORMULA.matcher(label).lookingAt() && !Numbers.isPlain(label) ? "'" + label : label;
    }

    /** Undoes {@link #escape}. */
    static String unescape(String field) {
        return field.startsWith("'") && escape(field.substring(1)).equals(field) ? field.substring(1) : field;
    }

    /** Returns the field for text of a format that escapes nothing, so that {@link #unescape} gives the text back. */
    static String verbatim(String text) {
        return text.startsWith("'") ? escape(text) : text;
    }

    /** Returns the id in a field. */
    static String read(Source source, Row row, int field) {
        if (row.length(field) > Limits.LABEL_LENGTH) {
            throw source.error(
                    row.line(),
                    "the label " + Source.quote(row.text(field)) + " is longer than " + Limits.LABEL_LENGTH
                            + " characters; shorten it, or look for a stray quote");
        }
        return unescape(row.text(field));
    }

    /** Warns of two ids that may be one id typed in two ways. They stay apart, since ids are text. */
    static void warnOfLookalikes(Source source, List<String> ids) {
        Map<String, String> seen = new HashMap<>();
        for (String id : ids) {
            if (!Numbers.isPlain(id)) {
                String folded = Normalizer.normalize(id, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
                String other = seen.put(folded.endsWith(".") ? folded.substring(0, folded.length() - 1) : folded, id);
                if (other != null) {
                    source.warn("the ids " + Source.quote(other) + " and " + Source.quote(id)
                            + " look alike, but are different ids; spell them the same if they are one");
                    return;
                }
            }
        }
    }

    /** Tells equal labels apart by a number in brackets, with a warning. */
    static List<String> unique(Source source, String kind, List<String> labels) {
        Set<String> taken = new HashSet<>(labels);
        if (taken.size() == labels.size()) {
            return List.copyOf(labels);
        }
        Map<String, Integer> uses = new HashMap<>();
        List<String> unique = new ArrayList<>();
        String example = "";
        for (String label : labels) {
            String id = label;
            if (uses.merge(label, 1, Integer::sum) > 1) {
                int number = uses.getOrDefault(label, 0) - 1;
                do {
                    id = (label + " (" + ++number + ")").strip();
                } while (!taken.add(id));
                uses.put(label, number);
                example = example.isEmpty() ? id : example;
            }
            unique.add(id);
        }
        source.warn("some " + kind + " share a label; they stay apart, with ids such as " + Source.quote(example));
        return List.copyOf(unique);
    }

    /** Takes ids in the order of the file, where a total comes last. */
    static void warnOfTotal(Source source, List<String> ids) {
        if (ids.size() > 1 && TOTAL.matcher(ids.get(ids.size() - 1)).matches()) {
            source.warn(
                    Source.quote(ids.get(ids.size() - 1)) + " was read as data; remove it if it only sums up the rest");
        }
    }

    private static final class Counting extends AbstractList<String> {
        private final int first;
        private final int count;

        Counting(int first, int count) {
            this.first = first;
            this.count = count;
        }

        @Override
        public String get(int index) {
            return Integer.toString(first + Objects.checkIndex(index, count));
        }

        @Override
        public int size() {
            return count;
        }
    }
}
