package org.rankfit.formats;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What stands between the fields of a line. It is the one that lays bare the most numbers.
 *
 * @param runs whether any run of spaces and tabs counts as one delimiter
 */
record Delimiter(String text, boolean runs) {
    static final Delimiter COMMA = new Delimiter(",", false);
    static final Delimiter SEMICOLON = new Delimiter(";", false);
    static final Delimiter COLONS = new Delimiter("::", false);
    static final Delimiter WHITESPACE = new Delimiter(" ", true);

    /** On a tie the earlier wins, because commas and spaces also occur inside numbers and labels. */
    private static final List<Delimiter> CANDIDATES =
            List.of(new Delimiter("\t", false), SEMICOLON, COLONS, new Delimiter("|", false), COMMA, WHITESPACE);

    private static final int TRIAL_LINES = 100;
    private static final int TRIAL_LINE_LENGTH = 1200;
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");

    /** Each line votes with its numbers, so titles and notes count for little. A header of triplets decides alone. */
    static Delimiter detect(String start) {
        List<String> lines = QUOTED.matcher(start)
                .replaceAll(quoted -> Numbers.isNumber(quoted.group().replace("\"", "")) ? "0" : "q")
                .lines()
                .filter(line -> !line.isBlank())
                .limit(TRIAL_LINES)
                .map(line -> line.substring(0, Math.min(line.length(), TRIAL_LINE_LENGTH)))
                .toList();
        Map<Delimiter, Double> votes = new HashMap<>();
        for (String line : lines) {
            Delimiter own = of(line);
            if (TripletColumns.byName(own.split(line), 3).isPresent()) {
                return own;
            }
            // Spaces are in prose too, so they count by the share of numbers among the words.
            double numbers = (double) own.numbers(line);
            votes.merge(
                    own, numbers * (own.runs ? numbers / own.split(line).size() : 1) + 1.0 / TRIAL_LINES, Double::sum);
        }
        return votes.isEmpty()
                ? COMMA
                : Collections.max(CANDIDATES, Comparator.comparing(each -> votes.getOrDefault(each, 0.0)));
    }

    /** Returns whether a line's own delimiter makes it a row of so many fields. Prose may end in a number too. */
    static boolean splitsIntoData(String line, int width) {
        Delimiter own = of(line);
        return width > 1 && own.split(line).size() == width && own.numbers(line) > (own.runs ? width / 2 : 0);
    }

    /** Returns the delimiter of one line. Spaces give way to any other, but for commas that are inside numbers. */
    private static Delimiter of(String line) {
        List<Delimiter> found =
                CANDIDATES.stream().filter(each -> each.split(line).size() > 1).toList();
        boolean spacesMayWin = found.equals(List.of(WHITESPACE))
                || (found.equals(List.of(COMMA, WHITESPACE))
                        && WHITESPACE.split(line).stream().allMatch(f -> !f.contains(",") || Numbers.isNumber(f)));
        return found.stream()
                .filter(each -> !each.runs || spacesMayWin)
                .max(Comparator.comparing(each -> each.numbers(line)))
                .orElse(COMMA);
    }

    private long numbers(String line) {
        return split(line).stream().filter(Numbers::isNumber).count();
    }

    private List<String> split(String line) {
        return List.of(runs ? line.strip().split("[ \t]+", -1) : line.split(Pattern.quote(text), -1));
    }

    String description() {
        return Map.of(",", "comma", ";", "semicolon", "\t", "tab", " ", "space").getOrDefault(text, Source.quote(text))
                + "-separated";
    }
}
