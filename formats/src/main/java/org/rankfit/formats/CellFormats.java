package org.rankfit.formats;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;

/** What a workbook's number formats say of a number: that it is a date or a time, or a code with leading zeros. */
final class CellFormats {
    /** The built-in formats of dates and times, the East Asian ones included. */
    private static final Pattern BUILT_IN_DATE = Pattern.compile("1[4-9]|2[0-27-9]|3[0-6]|4[57]|5[0-8]");

    /** Quoted, escaped and padding characters, colours, locales and parts of a second do not tell a format's kind. */
    private static final Pattern ORNAMENT =
            Pattern.compile("(?i)\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^\\]]*]|(?<=s)[.,]0+");

    /** No place for a digit, and no bracket as in [h]:mm, which is a duration and so a measurement. */
    private static final Pattern DATE = Pattern.compile("(?i)(?=.*[ymdhs])[^#0?\\[]*");

    private static final Pattern ZEROS = Pattern.compile("0{2,}");
    private static final double MILLISECONDS_PER_DAY = 86_400_000;
    /** Excel takes 1900 for a leap year, so its days before 1 March 1900 count from one day later. */
    private static final int FIRST_OF_MARCH_1900 = 61;
    /** The day after 31 December 9999. Excel shows no date from here on. */
    private static final int END_OF_DAYS = 2_958_466;

    private record Style(boolean isDate, int zeros) {}

    private final List<Style> styles = new ArrayList<>();
    private boolean from1904;

    void read(XmlPart xml) throws XMLStreamException {
        Map<String, String> codes = new HashMap<>();
        while (xml.nextElement() && !xml.is("cellXfs")) {
            if (xml.is("numFmt")) {
                codes.put(xml.attribute("numFmtId"), xml.attribute("formatCode"));
            }
        }
        while (xml.nextWithin("cellXfs")) {
            if (xml.is("xf")) {
                String id = xml.attribute("numFmtId");
                String code = codes.getOrDefault(id, BUILT_IN_DATE.matcher(id).matches() ? "d" : "");
                styles.add(new Style(
                        DATE.matcher(ORNAMENT.matcher(code).replaceAll("")).matches(),
                        ZEROS.matcher(code).matches() ? code.length() : 0));
            }
        }
    }

    void countDaysFrom1904() {
        from1904 = true;
    }

    /** Returns a stored number as text, with this decimal mark. */
    String number(String stored, int style, char mark) {
        if (style < styles.size() && styles.get(style).isDate) {
            double days = Double.parseDouble(stored);
            if (days >= 0 && days < END_OF_DAYS) {
                LocalDateTime moment =
                        dayZero(days).atStartOfDay().plus(Math.round(days * MILLISECONDS_PER_DAY), ChronoUnit.MILLIS);
                return days < 1 ? moment.toLocalTime().toString() : text(moment);
            }
        }
        int zeros = style < styles.size() ? styles.get(style).zeros - stored.length() : 0;
        return zeros > 0 && stored.matches("\\d+") ? "0".repeat(zeros) + stored : stored.replace('.', mark);
    }

    /** Returns a cell that is stored as an ISO date as the same text that a count of days gives. */
    static String isoDate(String stored) {
        return stored.matches("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z?")
                ? text(LocalDateTime.parse(stored.replace("Z", "")))
                : stored;
    }

    private LocalDate dayZero(double days) {
        return from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days < FIRST_OF_MARCH_1900 ? 31 : 30);
    }

    /** Spells a date and time as a label. */
    static String text(LocalDateTime moment) {
        return moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? moment.toLocalDate().toString()
                : moment.toString();
    }
}
