package org.rankfit.formats;

/** Takes the values out of rows of data, and words the error where a row does not hold them. */
final class RowValues {
    private final Sheet sheet;
    private final Heading heading;
    private boolean flagged;

    RowValues(Sheet sheet, Heading heading) {
        this.sheet = sheet;
        this.heading = heading;
    }

    /** Checks that a row has so many fields, and nothing beyond the heading's width. */
    void checkWidth(Row row, int needed) {
        int width = heading.width();
        if (row.size() < needed || (row.size() > width && row.filledSize() > width)) {
            throw sheet.source.error(
                    row.line(),
                    "it has " + row.size() + (row.size() == 1 ? " field" : " fields") + " where other lines have "
                            + width + " (read as " + sheet.form + "); "
                            + (row.size() < width
                                    ? "write every gap, as NA for example, or pass over titles with --skip-lines"
                                    : "put quotes around a field that contains the delimiter"));
        }
    }

    /** Returns a finite value, or NaN for a gap. */
    double value(Row row, int field) {
        double value = row.number(field, sheet.numbers);
        if (Double.isInfinite(value)) {
            String cause =
                    value == Numbers.TEXT ? whyText(row, field) : " is infinite; leave the cell empty if it is a gap";
            throw sheet.source.error(
                    row.line(), "in column " + heading.nameOf(field) + ", " + Source.quote(row.text(field)) + cause);
        }
        if (!flagged && !Double.isNaN(value) && !row.endsInDigit(field) && Numbers.hasFlag(row.text(field))) {
            flagged = true;
            sheet.source.warn("flags after values were left out, starting with " + Source.quote(row.text(field))
                    + " on line " + row.line());
        }
        return value;
    }

    private String whyText(Row row, int field) {
        if (Numbers.isNumber(row.text(field))) {
            return " does not fit the decimal mark of the other numbers; write them all one way, or give"
                    + " --decimal point or --decimal comma";
        }
        String cause = " is not a number; write a plain number, or give --missing TEXT if it is a gap";
        if (row.line() == heading.firstDataLine()) {
            return cause + ". If this line is a header, give --header; if it holds units or notes, remove it";
        }
        return field == 0 ? cause + ". If the column holds labels, give --row-labels" : cause;
    }
}
