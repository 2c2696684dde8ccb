package org.rankfit.formats;

import java.util.List;

/**
 * The columns of a format that states them. Every row of it is data, so no header, title or note is looked for.
 *
 * @param names a name for each column, or none
 * @param indexColumns how many of the first columns label the rows
 */
record Schema(List<String> names, int width, int indexColumns) {

    Heading heading(List<Row> sample) {
        return new Heading(names, 0, 0, width, sample);
    }
}
