package org.rankfit.formats;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Labels that are moments, as numbers on an even scale: months if they go by months, and else seconds. */
public final class Moments {
    private static final Pattern YEAR = Pattern.compile("(1[7-9]|2[01])\\d\\d");
    private static final Pattern WEEK = Pattern.compile("(\\d{4})[- ]?W(0?[1-9]|[1-4]\\d|5[0-3])$");

    /** What a reader adds to tell equal labels apart. */
    private static final Pattern REPEAT = Pattern.compile(" \\(\\d+\\)$");

    /** Times are regular if no two neighbours are further apart than so many usual steps, which allows for weekends. */
    private static final double REGULAR = 5;

    private static final int SECONDS_PER_HOUR = 3600;
    private static final int SECONDS_PER_DAY = 24 * SECONDS_PER_HOUR;
    private static final int MONTHS_PER_YEAR = 12;

    /** Summer time ends on a Sunday before this hour, or at midnight, which repeats the hour before. */
    private static final int END_OF_NIGHT = 4;

    private static final int LAST_HOUR = 23;

    /** A month's last working day is one of its last so many. */
    private static final int LAST_DAYS = 5;

    /** So many labels at one end show that the rest were meant to be dates. */
    private static final int TELLING = 12;

    private enum Unit {
        SECOND,
        MONTH,
        NUMBER
    }

    private final List<String> labels;
    private final double[] read;
    private final Unit unit;
    private final Optional<Grid> grid;

    private Moments(List<String> labels, double[] read, boolean areDates) {
        this.labels = labels;
        this.read = read;
        unit = !areDates ? Unit.NUMBER : areMonths(read) ? Unit.MONTH : Unit.SECOND;
        grid = unit == Unit.SECOND ? Grid.of(read) : Optional.empty();
    }

    /**
     * Reads labels that are dates, times or years, all spelt in one way.
     *
     * @throws IllegalArgumentException if they can be read in two ways, if a moment is repeated, or if other labels stray among dates
     */
    public static Optional<Moments> ofDates(List<String> labels) {
        List<Moments> ways = new ArrayList<>();
        for (double[] seconds : readings(labels, true)) {
            if (ways.stream().noneMatch(way -> Arrays.equals(way.read, seconds))) {
                ways.add(new Moments(labels, seconds, true));
            }
        }
        if (ways.isEmpty()) {
            refuseStray(labels);
        }
        List<Moments> likely = ways.size() < 2
                ? ways
                : ways.stream().filter(Moments::isRegular).toList();
        if (ways.size() > 1 && likely.size() != 1) {
            throw new IllegalArgumentException("dates such as " + Source.quote(labels.get(labels.size() - 1))
                    + " are ambiguous, since the day or the month may come first; write them as 2024-01-31");
        }
        return likely.stream().findFirst().map(Moments::withoutRepeats);
    }

    /** As {@link #ofDates}, but plain numbers are times too. */
    public static Optional<Moments> of(List<String> labels) {
        return ofDates(labels)
                .or(() -> numbers(labels).map(numbers -> new Moments(labels, numbers, false).withoutRepeats()));
    }

    /** Returns each label's time. Uneven ones are moved to the nearest round moment, which several may share. */
    public double[] times() {
        return onScale(read);
    }

    /** Returns the times of other labels, if they are spelt as these are. */
    public Optional<double[]> timesOf(List<String> others) {
        if (unit == Unit.NUMBER) {
            return numbers(others);
        }
        // Read beside these, a date that is ambiguous alone is not.
        return readings(Stream.concat(labels.stream(), others.stream()).toList(), false).stream()
                .filter(all -> Arrays.equals(all, 0, read.length, read, 0, read.length))
                .findFirst()
                .map(all -> onScale(Arrays.copyOfRange(all, read.length, all.length)));
    }

    /** Returns what spells a time as the labels are spelt. */
    public DoubleFunction<String> spelling() {
        if (unit == Unit.NUMBER) {
            return Moments::plain;
        }
        Spelling spelling = new Spelling(bare(labels), read);
        LocalDateTime last = moment(Arrays.stream(read).max().orElseThrow());
        boolean atEnds = Arrays.stream(read).mapToObj(Moments::moment).allMatch(Moments::endsMonth)
                && (last.plusDays(1).getDayOfMonth() == 1 || !shareTheirDay(read));
        return time -> {
            if (unit == Unit.SECOND) {
                return spelling.of(moment(time));
            }
            LocalDateTime moment = last.plusMonths(Math.round(time) - month(last));
            return spelling.of(atEnds ? moment.with(TemporalAdjusters.lastDayOfMonth()) : moment);
        };
    }

    /** Returns a length of time as ISO 8601 has it, such as PT10M, P1D or P3M. That between numbers is a number. */
    public String duration(double length) {
        return switch (unit) {
            case NUMBER -> plain(length);
            case MONTH -> Period.ofMonths((int) length).normalized().toString();
            case SECOND ->
                length % SECONDS_PER_DAY == 0
                        ? Period.ofDays((int) (length / SECONDS_PER_DAY)).toString()
                        : Duration.ofMillis(Math.round(length * 1e3)).toString();
        };
    }

    /** Seconds since 1970 resolve no less than microseconds in a double, so a moment is rounded to milliseconds. */
    static LocalDateTime moment(double seconds) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(Math.round(seconds * 1e3)), ZoneOffset.UTC);
    }

    private double[] onScale(double[] values) {
        return Arrays.stream(values)
                .map(value -> unit == Unit.MONTH
                        ? month(moment(value))
                        : grid.isPresent() ? grid.get().nearest(value) : value)
                .toArray();
    }

    private boolean isRegular() {
        double[] steps = steps();
        return steps.length > 0 && steps[steps.length - 1] <= REGULAR * steps[steps.length / 2];
    }

    /** Returns the distances between neighbouring times, in rising order. */
    private double[] steps() {
        return Grid.distances(unit == Unit.MONTH ? times() : read);
    }

    /** Only the hour in which summer time ends may come twice. */
    private Moments withoutRepeats() {
        Map<Double, Integer> uses = new HashMap<>();
        double[] steps = steps();
        boolean isHourly = unit == Unit.SECOND && steps.length > 0 && steps[0] <= SECONDS_PER_HOUR;
        for (int line = 0; line < read.length; line++) {
            int count = uses.merge(read[line], 1, Integer::sum);
            if (count > (count > 1 && isHourly && mayEndSummer(moment(read[line])) ? 2 : 1)) {
                throw new IllegalArgumentException(
                        "the moment " + Source.quote(bare(labels).get(line))
                                + " is repeated; give each moment one line, and each series a column of its own");
            }
        }
        return this;
    }

    private static boolean mayEndSummer(LocalDateTime moment) {
        return moment.getHour() == LAST_HOUR
                || (moment.getDayOfWeek() == DayOfWeek.SUNDAY && moment.getHour() < END_OF_NIGHT);
    }

    /** Terse dates may as well be ids or days of a month, so unless they are known to be dates, they must be in order. */
    private static List<double[]> readings(List<String> labels, boolean inDoubt) {
        if (labels.isEmpty() || Labels.areCounted(labels)) {
            return List.of();
        }
        List<String> bare = bare(labels);
        if (bare.stream().allMatch(label -> YEAR.matcher(label).matches())) {
            return List.of(bare.stream()
                    .mapToDouble(year -> Dates.seconds(LocalDate.ofYearDay(Integer.parseInt(year), 1)))
                    .toArray());
        }
        if (bare.stream().allMatch(label -> WEEK.matcher(label).matches())) {
            return List.of(bare.stream().mapToDouble(Moments::week).toArray());
        }
        // A reader joins a column of dates and one of times in this way.
        List<double[]> readings = Dates.readings(
                bare.stream().map(label -> label.replace(" / ", " ")).toList());
        return readings.isEmpty()
                ? Dates.terse(bare).stream()
                        .filter(times -> !inDoubt || isInOrder(times))
                        .toList()
                : readings;
    }

    private static boolean isInOrder(double[] times) {
        return IntStream.range(1, times.length).allMatch(i -> times[i - 1] <= times[i])
                || IntStream.range(1, times.length).allMatch(i -> times[i - 1] >= times[i]);
    }

    /** One mistyped date, or a line of totals, must not turn time off without a word. */
    private static void refuseStray(List<String> labels) {
        int count = labels.size();
        if (count < 2 * TELLING) {
            return;
        }
        for (List<String> dates : List.of(labels.subList(0, TELLING), labels.subList(count - TELLING, count))) {
            if (Dates.areDates(dates)) {
                int low = 0;
                for (int high = count; high - low > 1; ) {
                    int middle = (low + high) >>> 1;
                    if (Dates.areDates(Stream.concat(dates.stream(), bare(labels.subList(low, middle)).stream())
                            .toList())) {
                        low = middle;
                    } else {
                        high = middle;
                    }
                }
                throw new IllegalArgumentException(Source.quote(labels.get(low))
                        + " is not a moment that is spelt like " + Source.quote(dates.get(0)));
            }
        }
    }

    private static List<String> bare(List<String> labels) {
        return labels.stream()
                .map(label -> label.endsWith(")") ? REPEAT.matcher(label).replaceFirst("") : label)
                .toList();
    }

    private static Optional<double[]> numbers(List<String> labels) {
        List<String> bare = bare(labels);
        return bare.stream().allMatch(Numbers::isPlain)
                ? Optional.of(bare.stream().mapToDouble(Double::parseDouble).toArray())
                : Optional.empty();
    }

    /** The fourth of January always lies in the first week. */
    private static double week(String label) {
        Matcher parts = WEEK.matcher(label);
        LocalDate first = LocalDate.of(Integer.parseInt(parts.replaceFirst("$1")), 1, 4);
        return Dates.seconds(first.with(DayOfWeek.MONDAY).plusWeeks(Integer.parseInt(parts.replaceFirst("$2")) - 1L));
    }

    /** Each lies in a month of its own, and all on one day of it, or on its first or last working day. */
    private static boolean areMonths(double[] seconds) {
        List<LocalDateTime> moments =
                Arrays.stream(seconds).distinct().mapToObj(Moments::moment).toList();
        return (shareTheirDay(seconds)
                        || moments.stream().allMatch(Moments::endsMonth)
                        || moments.stream().allMatch(moment -> moment.getDayOfMonth() <= LAST_DAYS))
                && moments.stream().map(Moments::month).distinct().count() == moments.size()
                && Arrays.stream(Grid.distances(seconds))
                        .allMatch(distance -> distance > 2 * LAST_DAYS * SECONDS_PER_DAY);
    }

    private static boolean shareTheirDay(double[] seconds) {
        int day = moment(seconds[0]).getDayOfMonth();
        return Arrays.stream(seconds).allMatch(time -> moment(time).getDayOfMonth() == day);
    }

    private static boolean endsMonth(LocalDateTime moment) {
        return moment.plusDays(LAST_DAYS).getDayOfMonth() <= LAST_DAYS;
    }

    private static long month(LocalDateTime moment) {
        return (long) moment.getYear() * MONTHS_PER_YEAR + moment.getMonthValue() - 1;
    }

    /** Sums of steps gather rounding errors, which fewer digits than a double has hide. */
    private static String plain(double number) {
        return new BigDecimal(number, new MathContext(14)).stripTrailingZeros().toPlainString();
    }
}
