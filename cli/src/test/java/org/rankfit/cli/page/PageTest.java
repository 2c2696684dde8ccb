package org.rankfit.cli.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageTest {

    private static final String MARKUP = "<b>\"R&D\"</b>";

    @Test
    void everyStringStaysText() {
        Table table = new Table(MARKUP).row(MARKUP).row(Table.strong(MARKUP));
        Page page = new Page(MARKUP)
                .paragraph(MARKUP)
                .note(MARKUP)
                .code(MARKUP)
                .list(List.of(MARKUP))
                .table(table)
                .details(MARKUP, table)
                .figure(MARKUP, new BarChart(MARKUP, Axis.linear(MARKUP), List.of(MARKUP)));
        IntStream.range(0, 4).forEach(section -> page.heading(MARKUP));

        assertThat(page.html())
                .contains("<nav>", "&lt;b&gt;&quot;R&amp;D&quot;&lt;/b&gt;")
                .doesNotContain("<b>", "R&D", "<script", "<link");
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
