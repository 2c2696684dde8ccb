package org.rankfit.cli.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rows under a header, for a page or as Markdown. Columns of figures are aligned right. */
public final class Table {

    private static final Pattern FIGURE = Pattern.compile("|–|[-+<>≤≥±]? ?[\\d∞].{0,23}");
    private static final Pattern MARKDOWN_SYNTAX = Pattern.compile("[\\\\`*_|<\\[&~]");

    /** A cell's text, with the style sheet's class for it and the address that it leads to. Both may be empty. */
    private record Cell(String text, String style, String address) {}

    private final List<Cell> header;
    private final List<List<Cell>> rows = new ArrayList<>();

    public Table(String... header) {
        this(List.of(header));
    }

    public Table(List<String> header) {
        this.header = header.stream().map(Table::cell).toList();
    }

    /** A cell in bold, such as the best of its row. */
    public static Object strong(Object value) {
        return new Cell(cell(value).text, "strong", "");
    }

    /** A cell in green or in red. Its text should tell as much, for readers who see no colour. */
    public static Object verdict(boolean good, Object value) {
        return new Cell(cell(value).text, good ? "good" : "bad", "");
    }

    /** A cell that leads to another place on its page. */
    public static Object link(Object value, String address) {
        return new Cell(cell(value).text, "", address);
    }

    /** Adds a row. A {@code Double} is shown to three digits, and anything else as its string. */
    public Table row(Object... values) {
        return row(List.of(values));
    }

    public Table row(List<?> values) {
        if (values.size() != header.size()) {
            throw new IllegalArgumentException("a row has " + values.size() + " cells, the header " + header.size());
        }
        rows.add(values.stream().map(Table::cell).toList());
        return this;
    }

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    public String markdown() {
        StringBuilder text = new StringBuilder(markdown(header)).append('|');
        for (boolean right : figureColumns()) {
            text.append(right ? "--:|" : "---|");
        }
        text.append('\n');
        rows.forEach(row -> text.append(markdown(row)));
        return text.toString();
    }

    String html() {
        boolean[] figures = figureColumns();
        return "<div class=\"table\"><table><thead>" + html(header, "th", figures) + "</thead><tbody>\n"
                + rows.stream().map(row -> html(row, "td", figures)).collect(Collectors.joining())
                + "</tbody></table></div>";
    }

    private boolean[] figureColumns() {
        boolean[] figures = new boolean[header.size()];
        Arrays.fill(figures, true);
        for (List<Cell> row : rows) {
            for (int column = 0; column < figures.length; column++) {
                figures[column] &= FIGURE.matcher(row.get(column).text).matches();
            }
        }
        return figures;
    }

    private static String html(List<Cell> row, String tag, boolean[] figures) {
        StringBuilder html = new StringBuilder("<tr>");
        for (int column = 0; column < figures.length; column++) {
            Cell cell = row.get(column);
            String classes = ((figures[column] ? "figure " : "") + cell.style).strip();
            String attribute = classes.isEmpty() ? "" : " class=\"" + classes + "\"";
            String text = Text.escape(cell.text);
            String content =
                    cell.address.isEmpty() ? text : "<a href=\"" + Text.escape(cell.address) + "\">" + text + "</a>";
            html.append("<" + tag + attribute + ">" + content + "</" + tag + ">");
        }
        return html.append("</tr>\n").toString();
    }

    private static String markdown(List<Cell> row) {
        return row.stream().map(Table::markdown).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String markdown(Cell cell) {
        String text = MARKDOWN_SYNTAX.matcher(cell.text).replaceAll("\\\\$0").replaceAll("\\R", " ");
        return cell.style.equals("strong") || cell.style.equals("bad") ? "**" + text + "**" : text;
    }

    private static Cell cell(Object value) {
        if (value instanceof Cell cell) {
            return cell;
        }
        return new Cell(value instanceof Double number ? Text.number(number) : value.toString(), "", "");
    }
}
