package org.rankfit.bench.experiments;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.rankfit.bench.figure.SvgFigure;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Page;

/** The files of one experiment: NAME-PART.csv, NAME-PART.svg, and NAME.html, which shows them all. */
final class Results {

    private final Path folder;
    private final String name;
    private final PrintWriter out;
    private final Page page;

    Results(Path folder, String name, String title, PrintWriter out) {
        this.folder = folder;
        this.name = name;
        this.out = out;
        page = new Page(title);
    }

    /** Returns the page, for headings and text. */
    Page page() {
        return page;
    }

    /** Writes rows as CSV, and folds them into the page. */
    void data(String part, Rows rows) {
        rows.write(file(part, "csv"));
        page.details(file(part, "csv").getFileName().toString(), rows.table());
    }

    /** Writes rows as CSV, shows them on the page, and prints them as Markdown. */
    void summary(String part, Rows rows) {
        rows.write(file(part, "csv"));
        page.table(rows.table());
        out.println(rows.table().markdown());
    }

    /** Writes the charts of one figure, lettered if there are several, and shows them on the page. */
    void figure(String part, String caption, List<LineChart> charts) throws IOException {
        for (int i = 0; i < charts.size(); i++) {
            SvgFigure.write(charts.get(i), file(charts.size() == 1 ? part : part + "-" + (char) ('a' + i), "svg"));
        }
        page.figure(caption, charts);
    }

    void finish() throws IOException {
        Path file = folder.resolve(name + ".html");
        page.write(file);
        out.println("Wrote " + file + ", with its CSV and SVG files beside it.");
    }

    private Path file(String part, String extension) {
        return folder.resolve(name + "-" + part + "." + extension);
    }
}
