package org.rankfit.formats;

import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The role of each column of a table. The user's word comes first. Otherwise text is a label, until {@link Levels} has
 * seen all of it, and so are numbers whose name, digits or sequence show that they were not measured.
 */
final class ColumnRoles {
    private static final Pattern CODE_NAME = Pattern.compile(
            "(?i:.*[ _.-]id|id[ _.-].*|(.*[ _.-])?(zip|plz|fips|(zip|post|postal|bar)?code|phone))|.*[a-z](I[dD]|Code)");

    private static final Pattern TIME_NAME = Pattern.compile("(?i)(.*[ _.-])?(date|(date)?time|timestamp|epoch)"
            + "([ _.(-].*)?|.*_at|ts|created|updated|year|yr|quarter|month|week|day|hour");

    private static final Pattern REMARKS_NAME =
            Pattern.compile("(?i)id|name|(.*[ _.-])?(notes?|comments?|remarks?|description|text)");

    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /** A double holds every whole number of up to so many digits. */
    private static final int EXACT_DIGITS = 15;
    /** Unix times from 1973 on have at least nine digits. */
    private static final double FIRST_TIMESTAMP = 1e8;
    /** A date such as 20240131 is no less than this, and nor is a Unix time after July 1970. */
    private static final double FIRST_PACKED_DATE = 17_000_101;

    /** Steps that differ by less than this share are equal. */
    private static final double ROUNDING = 1e-9;

    private final Sheet sheet;
    private final Heading heading;
    private final ColumnRole[] roles;
    /** The columns of text that nobody has given a role. */
    private final BitSet text = new BitSet();

    ColumnRoles(Sheet sheet, Heading heading) {
        this.sheet = sheet;
        this.heading = heading;
        roles = new ColumnRole[heading.width()];
        Map<Integer, ColumnRole> given = sheet.options.roles.entrySet().stream()
                .collect(Collectors.toMap(
                        role -> TripletColumns.field(sheet.source, heading, "--column", role.getKey()),
                        Map.Entry::getValue,
                        (earlier, later) -> later));
        BitSet codes = new BitSet();
        BitSet lines = new BitSet();
        BitSet running = new BitSet();
        int fitted = 0;
        for (int field = 0; field < roles.length; field++) {
            Column column = new Column(heading.body(), field, sheet.numbers);
            ColumnRole stated = given.containsKey(field) ? given.get(field) : stated(field, column, fitted);
            if (stated == ColumnRole.FITTED) {
                stated = column.isText() ? ColumnRole.CATEGORY : ColumnRole.NUMERIC;
            }
            boolean isLabel = stated == null && isLabel(heading.name(field), column, fitted == 0);
            roles[field] = stated != null ? stated : isLabel ? ColumnRole.LABEL : ColumnRole.NUMERIC;
            text.set(field, isLabel && column.isText());
            fitted += roles[field] == ColumnRole.LABEL ? 0 : 1;
            if (stated == null && !isLabel && column.values.length > 0) {
                codes.set(field, isCode(column));
                lines.set(field, isLine(column.parsed));
                running.set(field, isRunning(column));
            }
        }
        // A form that other columns share is how this table is: numbers padded with zeros, or a table of products.
        lines.andNot(running);
        for (BitSet labels : List.of(codes, lines.isEmpty() ? running : new BitSet())) {
            if (2 * labels.cardinality() <= fitted) {
                labels.stream().forEach(field -> roles[field] = ColumnRole.LABEL);
            }
        }
    }

    static boolean namesTime(String name) {
        return TIME_NAME.matcher(name).matches();
    }

    static boolean namesRemarks(String name) {
        return REMARKS_NAME.matcher(name).matches();
    }

    static boolean namesCode(String name) {
        return CODE_NAME.matcher(name).matches();
    }

    /** Whether a column holds dates, as text or as numbers. */
    static boolean isTimes(Column column) {
        return column.isText()
                ? Dates.areDates(column.fields())
                : column.isWholeNumbers() && Arrays.stream(column.values).allMatch(time -> time >= FIRST_TIMESTAMP);
    }

    ColumnRole of(int field) {
        return roles[field];
    }

    /** Whether a column is a label only because it holds text. */
    boolean isText(int field) {
        return text.get(field);
    }

    int[] fields(ColumnRole role) {
        return IntStream.range(0, roles.length)
                .filter(field -> roles[field] == role)
                .toArray();
    }

    /** Returns the role that follows from the other options or from the header's corner, if any does. */
    private @Nullable ColumnRole stated(int field, Column column, int fittedBefore) {
        Integer labels = sheet.options.labelColumns;
        boolean isIndex =
                (field == 0 && heading.hasIndex()) || (sheet.schema != null && field < sheet.schema.indexColumns());
        if (labels != null ? field < labels : isIndex) {
            return ColumnRole.LABEL;
        }
        List<String> levels = sheet.options.knownLevels(heading, field, fittedBefore);
        // Without a header, the model's next column may still be further to the right.
        if (levels != null
                && (heading.hasHeader()
                        || column.isAllGaps()
                        || column.fields().stream().anyMatch(levels::contains))) {
            return levels.isEmpty() ? ColumnRole.NUMERIC : ColumnRole.CATEGORY;
        }
        return (labels != null && labels == 0) || (roles.length == 1 && !sheet.options.categories)
                ? ColumnRole.NUMERIC
                : null;
    }

    private boolean isLabel(String name, Column column, boolean leads) {
        if (column.isText()) {
            return !column.isMeantAsNumbers() || namesCode(name) || namesTime(name);
        }
        if (column.values.length == 0) {
            return namesCode(name) || namesRemarks(name) || (heading.hasHeader() && name.isEmpty() && column.isEmpty());
        }
        // A gap shows that ID is Idaho, that has_id is a yes or no, or that a time or a year is something to fill.
        if (namesCode(name) || (name.equalsIgnoreCase("id") && !column.hasGap())) {
            return Column.areWhole(column.values)
                    && (!column.hasGap() || Arrays.stream(column.values).anyMatch(value -> value > 1));
        }
        return !name.isEmpty()
                && namesTime(name)
                && (arePackedTimes(column.values)
                        || (!column.hasGap()
                                && (isSorted(column.values)
                                        || (leads && Column.areYears(column.values) && mayNeedYears()))));
    }

    /** Timestamps and packed dates are large and close together, unlike durations in nanoseconds. */
    private static boolean arePackedTimes(double[] values) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        return range.getMin() >= FIRST_PACKED_DATE && range.getMax() < 2 * range.getMin();
    }

    /** Unsorted years after a column that tells the rows apart, such as a film's, are a measurement. */
    private boolean mayNeedYears() {
        List<String> first = new Column(heading.body(), heading.hasIndex() ? 1 : 0, sheet.numbers).fields();
        return first.size() == 1 || Set.copyOf(first).size() < first.size();
    }

    /** Digits of one length with a leading zero, or more digits than a number keeps. */
    private static boolean isCode(Column column) {
        int shortest = Integer.MAX_VALUE;
        int longest = 0;
        boolean padded = false;
        List<String> fields = column.fields();
        for (int i = 0; i < column.parsed.length; i++) {
            String code = fields.get(i);
            if (!Double.isNaN(column.parsed[i])) {
                if (!DIGITS.matcher(code).matches()) {
                    return false;
                }
                shortest = Math.min(shortest, code.length());
                longest = Math.max(longest, code.length());
                padded |= code.length() > 1 && code.charAt(0) == '0';
            }
        }
        return shortest > EXACT_DIGITS || (padded && shortest == longest);
    }

    /** Sorted years, timestamps or, under a header, row numbers, most of which are one step apart. */
    private boolean isRunning(Column column) {
        double[] values = column.values;
        if (values.length < Column.TELLING_COUNT || !column.isWholeNumbers() || !isSorted(values)) {
            return false;
        }
        double[] steps = IntStream.range(1, values.length)
                .mapToDouble(i -> Math.abs(values[i] - values[i - 1]))
                .sorted()
                .toArray();
        double step = steps[steps.length / 2];
        return steps[0] > 0
                && 2 * Arrays.stream(steps).filter(each -> each == step).count() > steps.length
                && (Column.areYears(values)
                        || values[0] >= FIRST_PACKED_DATE
                        || (heading.hasHeader() && steps[steps.length - 1] == 1));
    }

    private static boolean isSorted(double[] values) {
        double direction = values[values.length - 1] - values[0];
        for (int i = 1; i < values.length; i++) {
            if ((values[i] - values[i - 1]) * direction < 0) {
                return false;
            }
        }
        return direction != 0;
    }

    /** Whether a column rises or falls by one step from row to row, wherever it has no gap. */
    private static boolean isLine(double[] values) {
        double step = Double.NaN;
        int steps = 0;
        for (int i = 1; i < values.length; i++) {
            double next = values[i] - values[i - 1];
            if (next == 0 || Math.abs(next / step - 1) > ROUNDING) {
                return false;
            }
            step = Double.isNaN(next) ? step : next;
            steps += Double.isNaN(next) ? 0 : 1;
        }
        return steps > 2;
    }
}
