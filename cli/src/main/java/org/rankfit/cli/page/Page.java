package org.rankfit.cli.page;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One HTML file, built from top to bottom. A page of several sections opens with links to them. */
public final class Page {

    private static final int SECTIONS_WORTH_LINKING = 4;

    private final String title;
    private final List<String> headings = new ArrayList<>();
    private final List<String> body = new ArrayList<>();

    public Page(String title) {
        this.title = title;
    }

    /** Starts a section. */
    public Page heading(String text) {
        headings.add(text);
        return append("<h2 id=\"section-" + headings.size() + "\">" + Text.escape(text) + "</h2>");
    }

    public Page paragraph(String text) {
        return append(element("p", text));
    }

    /** A boxed paragraph, for a warning or a conclusion. */
    public Page note(String text) {
        return append(element("aside", text));
    }

    /** A row of headline figures, each above its name. */
    public Page facts(Map<String, String> valueOfName) {
        return append(valueOfName.entrySet().stream()
                .map(fact -> "<div>" + element("dt", fact.getKey()) + element("dd", fact.getValue()) + "</div>")
                .collect(Collectors.joining("", "<dl>", "</dl>")));
    }

    /** A block of fixed-width text. */
    public Page code(String text) {
        return append(element("pre", text));
    }

    public Page list(List<String> items) {
        return append(items.stream().map(item -> element("li", item)).collect(Collectors.joining("", "<ul>", "</ul>")));
    }

    public Page table(Table table) {
        return append(table.html());
    }

    /** A table that stays folded until the reader clicks on its summary. */
    public Page details(String summary, Table table) {
        return append("<details>" + element("summary", summary) + table.html() + "</details>");
    }

    /** Charts above one caption, two to a row if there are several. */
    public Page figure(String caption, Chart... charts) {
        return figure(caption, List.of(charts));
    }

    public Page figure(String caption, List<? extends Chart> charts) {
        append("<figure><div>");
        charts.forEach(chart -> append(chart.html()));
        return append("</div>" + element("figcaption", caption) + "</figure>");
    }

    public void write(Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(head());
            for (String part : body) {
                out.append(part).append('\n');
            }
            out.write("<!-- " + Assets.NOTICE + "-->\n<script>" + Assets.SCRIPT + "</script>\n</body>\n</html>\n");
        }
    }

    private String head() {
        return """
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="%s">
                %s
                <style>
                %s</style>
                </head>
                <body>
                %s
                %s<noscript><aside>The charts need JavaScript. Open this file in a browser that allows it.</aside></noscript>
                """.formatted(Assets.POLICY, element("title", title), Assets.STYLE, element("h1", title), links());
    }

    private String links() {
        if (headings.size() < SECTIONS_WORTH_LINKING) {
            return "";
        }
        return IntStream.range(0, headings.size())
                .mapToObj(i -> "<a href=\"#section-" + (i + 1) + "\">" + Text.escape(headings.get(i)) + "</a>")
                .collect(Collectors.joining(" ", "<nav>", "</nav>\n"));
    }

    private Page append(String html) {
        body.add(html);
        return this;
    }

    private static String element(String tag, String text) {
        return "<" + tag + ">" + Text.escape(text) + "</" + tag + ">";
    }
}
