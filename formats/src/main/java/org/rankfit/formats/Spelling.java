package org.rankfit.formats;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Writes moments as some labels are written. It reads the labels from left to right, and takes at each place the first
 * field that gives the text of them all. Labels that no pattern gives are carried on in ISO 8601.
 */
final class Spelling {
    /** Each field's patterns, the longest first. A field is used once. Weeks go by the ISO calendar. */
    private static final List<List<String>> FIELDS = List.of(
            List.of("uuuu", "YYYY"),
            List.of("MMMM", "MMM", "MM", "M"),
            List.of("dd", "d"),
            List.of("HH", "hh", "H", "h"),
            List.of("mm"),
            List.of("ss"),
            List.of("SSSSSSSSS", "SSSSSS", "SSS", "SS", "S"),
            List.of("uu"),
            List.of("ww", "w"),
            List.of("Q"),
            List.of("a"));

    /** English names, with weeks that begin on Monday. */
    private static final Locale LOCALE = Locale.forLanguageTag("en-u-rg-gbzzzz");

    private static final Pattern OFFSET = Pattern.compile(":\\d\\d(?:\\.\\d+)? ?([+-]\\d\\d(?::?\\d\\d)?)$");

    /** So many labels, spread over the whole time, show the pattern. */
    private static final int SAMPLE = 499;

    private final DateTimeFormatter format;

    /** The latest label's offset from UTC, which later moments keep, and its text. */
    private final int offset;

    private final String suffix;

    /** Takes each label's time in seconds. */
    Spelling(List<String> labels, double[] seconds) {
        int latest = IntStream.range(0, seconds.length)
                .boxed()
                .max(Comparator.comparingDouble(line -> seconds[line]))
                .orElseThrow();
        suffix = suffix(labels.get(latest));
        offset = offset(suffix);
        int count = Math.min(seconds.length, SAMPLE);
        String[] texts = new String[count];
        LocalDateTime[] moments = new LocalDateTime[count];
        for (int i = 0; i < count; i++) {
            // The jitter keeps the sample from falling on one hour of every day.
            int line = (int) ((long) i * seconds.length / count) + i % (seconds.length / count);
            String own = suffix(labels.get(line));
            texts[i] = labels.get(line).substring(0, labels.get(line).length() - own.length());
            moments[i] = Moments.moment(seconds[line] + offset(own));
        }
        format = format(texts, moments);
    }

    /** Takes a moment in UTC, or on the labels' own clock if they have no offset. */
    String of(LocalDateTime moment) {
        return format.format(moment.plusSeconds(offset)) + suffix;
    }

    /** Uses up the texts. */
    private static DateTimeFormatter format(String[] texts, LocalDateTime[] moments) {
        DateTimeFormatterBuilder format = new DateTimeFormatterBuilder();
        List<List<String>> unused = new ArrayList<>(FIELDS);
        // A week at the turn of the year belongs to the year of its Thursday.
        if (texts[0].matches("\\d{4}[- ]?W\\d+")) {
            unused = new ArrayList<>(List.of(List.of("YYYY"), List.of("ww", "w")));
        }
        while (!Arrays.stream(texts).allMatch(String::isEmpty)) {
            String pattern = unused.stream()
                    .flatMap(List::stream)
                    .filter(each -> take(each, texts, moments))
                    .findFirst()
                    .orElse(null);
            if (pattern != null) {
                format.appendPattern(pattern);
                unused.removeIf(field -> field.contains(pattern));
                // After a month without its zero comes a day without one, and the reverse.
                if (pattern.equals("M") || pattern.equals("d")) {
                    unused.replaceAll(field -> field.stream()
                            .sorted(Comparator.comparing(each -> each.equals("MM") || each.equals("dd")))
                            .toList());
                }
                continue;
            }
            String literal = texts[0].substring(0, Math.min(texts[0].length(), 1));
            if (literal.isEmpty() || !Arrays.stream(texts).allMatch(text -> text.startsWith(literal))) {
                return DateTimeFormatter.ISO_LOCAL_DATE_TIME;
            }
            format.appendLiteral(literal);
            Arrays.setAll(texts, i -> texts[i].substring(1));
        }
        return format.toFormatter(LOCALE);
    }

    /** Cuts a field off the start of every text, if they all begin with it. A number of one digit must end there. */
    private static boolean take(String pattern, String[] texts, LocalDateTime[] moments) {
        DateTimeFormatter field = DateTimeFormatter.ofPattern(pattern, LOCALE);
        String[] rests = new String[texts.length];
        for (int i = 0; i < texts.length; i++) {
            String text = field.format(moments[i]);
            if (!texts[i].startsWith(text)) {
                return false;
            }
            rests[i] = texts[i].substring(text.length());
            if (pattern.length() == 1 && !rests[i].isEmpty() && Character.isDigit(rests[i].charAt(0))) {
                return false;
            }
        }
        System.arraycopy(rests, 0, texts, 0, texts.length);
        return true;
    }

    private static String suffix(String label) {
        Matcher offset = OFFSET.matcher(label);
        return offset.find() ? offset.group(1) : "";
    }

    private static int offset(String suffix) {
        return suffix.isEmpty() ? 0 : ZoneOffset.of(suffix).getTotalSeconds();
    }
}
