package org.rankfit.bench.experiments;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankfit.cli.page.Series;
import org.rankfit.cli.page.Table;
import org.rankfit.formats.Writers;

/** Figures under named columns. NaN stands for a figure that does not exist, and is an empty field in CSV. */
final class Rows {

    private final List<String> header;
    private final List<List<?>> rows = new ArrayList<>();
    private final Table table;

    Rows(String... header) {
        this(List.of(header));
    }

    Rows(List<String> header) {
        this.header = header;
        table = new Table(header);
    }

    void add(Object... values) {
        add(List.of(values));
    }

    void add(List<?> values) {
        table.row(values);
        rows.add(values);
    }

    /** Returns the rows that have a value in a column. */
    Rows where(String column, Object value) {
        Rows kept = new Rows(header);
        rows.stream()
                .filter(row -> row.get(header.indexOf(column)).equals(value))
                .forEach(kept::add);
        return kept;
    }

    double[] column(String name) {
        return rows.stream()
                .mapToDouble(row -> ((Number) row.get(header.indexOf(name))).doubleValue())
                .toArray();
    }

    /** Returns NaN if there are no rows. */
    double mean(String name) {
        return Arrays.stream(column(name)).average().orElse(Double.NaN);
    }

    /** Returns one column against another, for a chart. */
    Series series(String name, String x, String y) {
        return Series.of(name, column(x), column(y));
    }

    Table table() {
        return table;
    }

    void write(Path file) {
        Writers.csv(file, csv -> {
            csv.header(header.toArray(String[]::new));
            for (List<?> row : rows) {
                for (Object value : row) {
                    if (value instanceof Double number && !number.isNaN()) {
                        csv.number(number);
                    } else {
                        csv.label(value instanceof Double ? "" : value.toString());
                    }
                }
                csv.endRow();
            }
        });
    }
}
