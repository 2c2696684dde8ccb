package org.rankfit.cli.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageTest {

    private static final String MARKUP = "<b>\"R&D\"</b>";

    @Test
    void everyStringStaysText(@TempDir Path folder) throws IOException {
        Table table = new Table(MARKUP).row(MARKUP).row(Table.strong(MARKUP)).row(Table.link(MARKUP, MARKUP));
        double[] one = {1};
        Page page = new Page(MARKUP)
                .paragraph(MARKUP)
                .note(MARKUP)
                .code(MARKUP)
                .list(List.of(MARKUP))
                .table(table)
                .details(MARKUP, table)
                .figure(
                        MARKUP,
                        new LineChart(MARKUP, Axis.linear(MARKUP), Axis.log(MARKUP)).add(Series.of(MARKUP, one, one)),
                        HeatMap.sequential(MARKUP, 1, 1, one)
                                .rows(MARKUP, List.of("\uD800" + MARKUP))
                                .key(MARKUP));
        IntStream.range(0, 4).forEach(section -> page.heading(MARKUP));

        page.write(folder.resolve("page.html"));

        assertThat(folder.resolve("page.html"))
                .content(UTF_8)
                .contains("<nav>", "&lt;b&gt;&quot;R&amp;D&quot;&lt;/b&gt;")
                .doesNotContain("<b>", "</b>", "<link", "<script src");
    }

    @Test
    void markdownAlignsFiguresAndEscapesSyntax() {
        Table table = new Table("name", "time").row("a|b\n*c*", 1.23456).row("d", Table.strong(Double.NaN));

        assertThat(table.markdown()).isEqualTo("""
                | name | time |
                |---|--:|
                | a\\|b \\*c\\* | 1.23 |
                | d | **–** |
                """);
    }

    @Test
    void aRowMustFillTheHeader() {
        assertThatThrownBy(() -> new Table("a", "b").row(1)).hasMessage("a row has 1 cells, the header 2");
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "-0.0, 0", "1234.5, 1230", "0.001234, 0.00123", "-1.5e-7, -1.5e-7", "999999, 1e6", "Infinity, ∞"
    })
    void numbersHaveThreeDigits(double value, String text) {
        assertThat(Text.number(value)).isEqualTo(text);
    }
}
