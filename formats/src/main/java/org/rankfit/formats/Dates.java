package org.rankfit.formats;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads labels that are dates or times, all spelt in one way. */
final class Dates {
    /** A year, a time of day or a short date. Other labels are spared the trial of every pattern. */
    private static final Pattern LIKELY = Pattern.compile("(?<!\\d)(1[7-9]|2[01])\\d\\d(?!\\d)|\\d[:./]\\d|-\\d\\d$");

    private static final Pattern TERSE = Pattern.compile("(19|20)\\d{4}(\\d\\d)?|\\p{Alpha}{3}[ -]\\d\\d");

    /** These stand for each other between the parts of a date. */
    private static final Pattern SEPARATORS = Pattern.compile("(?<!:\\d\\d)(?:, |[ /.-])|(?<=\\d)T");

    private static final double SECONDS_PER_DAY = 86_400;
    /** Years of two digits are from this one on, as in POSIX. */
    private static final int FIRST_SHORT_YEAR = 1969;

    private Dates() {}

    static boolean areDates(List<String> labels) {
        return !readings(labels).isEmpty();
    }

    /** Returns the labels' times in seconds, once for each way to read them: 01/02/2024 has two, and a name none. */
    static List<double[]> readings(List<String> labels) {
        List<double[]> readings = new ArrayList<>();
        if (!labels.isEmpty() && LIKELY.matcher(labels.get(0)).find()) {
            for (DateTimeFormatter format : Formats.ALL) {
                read(labels, format).ifPresent(readings::add);
            }
        }
        return readings;
    }

    /** Reads 20240131, 202401 and Jan-24. */
    static List<double[]> terse(List<String> labels) {
        return !TERSE.matcher(labels.get(0)).matches()
                ? List.of()
                : Formats.TERSE.stream()
                        .flatMap(format -> read(labels, format).stream())
                        .toList();
    }

    private static Optional<double[]> read(List<String> labels, DateTimeFormatter format) {
        try {
            return Optional.of(labels.stream()
                    .mapToDouble(label ->
                            seconds(format.parse(SEPARATORS.matcher(label).replaceAll(" "))))
                    .toArray());
        } catch (DateTimeException speltOtherwise) {
            return Optional.empty();
        }
    }

    static double seconds(TemporalAccessor parsed) {
        LocalDate date = Objects.requireNonNullElse(parsed.query(TemporalQueries.localDate()), LocalDate.EPOCH);
        LocalTime time = Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
        ZoneOffset offset = Objects.requireNonNullElse(parsed.query(TemporalQueries.offset()), ZoneOffset.UTC);
        return (double) date.toEpochDay() * SECONDS_PER_DAY
                + (double) time.toNanoOfDay() / 1e9
                - offset.getTotalSeconds();
    }

    /** Built only if some label may be a date. */
    private static final class Formats {
        static final List<DateTimeFormatter> ALL = new ArrayList<>();
        static final List<DateTimeFormatter> TERSE = List.of(
                DateTimeFormatter.BASIC_ISO_DATE,
                start("uuuuMM").parseDefaulting(ChronoField.DAY_OF_MONTH, 1).toFormatter(Locale.ENGLISH),
                start("MMM ")
                        .appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR)
                        .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
                        .toFormatter(Locale.ENGLISH));

        static {
            for (String day : List.of("uuuu M d", "d M uuuu", "M d uuuu", "d [MMMM][MMM] uuuu", "[MMMM][MMM] d uuuu")) {
                ALL.add(withTime(start(day)));
            }
            for (String day : List.of("d M ", "M d ", "d MMM ")) {
                ALL.add(withTime(start(day).appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR)));
            }
            for (String month : List.of("uuuu[ ]['M']M", "M uuuu", "[MMMM][MMM] uuuu", "uuuu [MMMM][MMM]")) {
                ALL.add(start(month)
                        .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
                        .toFormatter(Locale.ENGLISH));
            }
            for (String quarter : List.of("uuuu[ ]'Q'Q", "'Q'Q uuuu")) {
                ALL.add(start(quarter)
                        .parseDefaulting(IsoFields.DAY_OF_QUARTER, 1)
                        .toFormatter(Locale.ENGLISH));
            }
            ALL.add(start("uuuu[ ]'W'")
                    .appendValue(ChronoField.ALIGNED_WEEK_OF_YEAR)
                    .parseDefaulting(ChronoField.ALIGNED_DAY_OF_WEEK_IN_YEAR, 1)
                    .toFormatter(Locale.ENGLISH));
            ALL.add(start("[h:mm[:ss] a][H:mm[:ss]]").toFormatter(Locale.ENGLISH));
        }

        private static DateTimeFormatterBuilder start(String pattern) {
            return new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
        }

        private static DateTimeFormatter withTime(DateTimeFormatterBuilder day) {
            return day.appendPattern("[ h:mm[:ss] a][ H[:][ ]mm[[:][ ]ss")
                    .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                    .appendPattern("][ ][XXX][XX][X]['UTC']]")
                    .toFormatter(Locale.ENGLISH);
        }
    }
}
