package org.rankfit.formats;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What stands between the fields of a line.
 *
 * @param runs whether any run of spaces and tabs counts as one delimiter
 */
record Delimiter(String text, boolean runs) {
    static final Delimiter COMMA = new Delimiter(",", false);
    static final Delimiter SEMICOLON = new Delimiter(";", false);
    static final Delimiter TAB = new Delimiter("\t", false);
    static final Delimiter COLONS = new Delimiter("::", false);
    static final Delimiter WHITESPACE = new Delimiter(" ", true);

    /** On a tie the earlier wins, because commas and spaces also occur inside numbers and labels. */
    private static final List<Delimiter> CANDIDATES =
            List.of(TAB, SEMICOLON, COLONS, new Delimiter("|", false), COMMA, WHITESPACE);

    private static final int TRIAL_LINES = 60;
    private static final int TRIAL_LINE_LENGTH = 4096;
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");

    /** Picks the delimiter that splits most lines and lays bare the most numbers. */
    static Delimiter detect(String start) {
        List<String> lines = QUOTED.matcher(start)
                .replaceAll(quoted -> Numbers.isPlain(quoted.group().replace("\"", "")) ? "0" : "q")
                .lines()
                .filter(line -> !line.isBlank())
                .limit(TRIAL_LINES)
                .map(line -> line.substring(0, Math.min(line.length(), TRIAL_LINE_LENGTH)))
                .toList();
        // Titles stand at the top, so the later lines decide, unless notes at the foot outnumber the data.
        return CANDIDATES.stream()
                .filter(candidate -> lines.stream().anyMatch(candidate::splitsTripletHeader))
                .findFirst()
                .or(() -> best(lines.subList(lines.size() / 2, lines.size())))
                .or(() -> best(lines))
                .orElse(COMMA);
    }

    private static Optional<Delimiter> best(List<String> lines) {
        Delimiter best = null;
        long mostNumbers = -1;
        for (Delimiter candidate : CANDIDATES) {
            List<List<String>> split = lines.stream()
                    .map(candidate::split)
                    .filter(fields -> fields.size() > 1)
                    .toList();
            if (split.isEmpty() || 2 * split.size() < lines.size()) {
                continue;
            }
            List<String> fields = split.stream().flatMap(List::stream).toList();
            // Spaces give way to any other delimiter, but for commas that are all inside numbers.
            if (candidate.runs
                    && best != null
                    && !(best.equals(COMMA)
                            && fields.stream().allMatch(field -> !field.contains(",") || isNumber(field)))) {
                continue;
            }
            long numbers = fields.stream().filter(Delimiter::isNumber).count();
            if (numbers > mostNumbers) {
                best = candidate;
                mostNumbers = numbers;
            }
        }
        return Optional.ofNullable(best);
    }

    /** Returns whether some delimiter would make a line a row of so many fields. Prose may end in a number too. */
    static boolean anySplitsIntoData(String line, int width) {
        return CANDIDATES.stream().anyMatch(candidate -> {
            List<String> fields = candidate.split(line);
            long numbers = fields.stream().filter(Delimiter::isNumber).count();
            return width > 1 && fields.size() == width && numbers > (candidate.runs ? width / 2 : 0);
        });
    }

    private boolean splitsTripletHeader(String line) {
        return TripletColumns.byName(split(line), 3).isPresent();
    }

    private List<String> split(String line) {
        return List.of(runs ? line.strip().split("[ \t]+", -1) : line.split(Pattern.quote(text), -1));
    }

    private static boolean isNumber(String field) {
        char[] text = field.strip().toCharArray();
        return Stream.of('.', ',')
                .anyMatch(mark -> Double.isFinite(Numbers.withMark(mark).parse(text, 0, text.length)));
    }

    String description() {
        return switch (text) {
            case "," -> "comma-separated";
            case ";" -> "semicolon-separated";
            case "\t" -> "tab-separated";
            case " " -> "space-separated";
            default -> Source.quote(text) + "-separated";
        };
    }
}
