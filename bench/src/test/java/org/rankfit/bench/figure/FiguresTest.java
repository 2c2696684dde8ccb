package org.rankfit.bench.figure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.cli.page.Axis;
import org.rankfit.cli.page.LineChart;
import org.rankfit.cli.page.Series;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class FiguresTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "false, 0.03, 0.97, 0 0.2 0.4 0.6 0.8 1",
        "false, -3, 12, -5 0 5 10 15",
        "false, 0, 0, -1 -0.5 0 0.5 1",
        "false, 1000.1, 1000.4, 1000.1 1000.15 1000.2 1000.25 1000.3 1000.35 1000.4",
        "true, 100, 1e7, 100 1000 10000 100000 1e6 1e7",
        "true, 3, 40, 2 5 10 20 50",
        "true, 1e-16, 1, 1e-16 1e-14 1e-12 1e-10 1e-8 1e-6 1e-4 0.01 1"
    })
    void ticksAreRoundAndEncloseTheData(boolean logarithmic, double low, double high, String labels) {
        assertThat(String.join(" ", Scale.around(low, high, logarithmic).labels()))
                .isEqualTo(labels);
    }

    @Test
    void aLineBreaksWhereItsAxisCannotShowAPoint() throws Exception {
        Series series = Series.of("", new double[] {1, 2, 3, 4, 5}, new double[] {1, 10, 0, 100, 1000});
        LineChart chart = new LineChart("", Axis.linear("x"), Axis.log("y")).add(series);

        assertThat(elements(chart, "path"))
                .last()
                .extracting(line -> line.getAttribute("d").replaceAll("[^ML]", ""))
                .isEqualTo("MLML");
        List<Element> points = elements(chart, "circle");
        assertThat(number(points.get(0), "cy") - number(points.get(1), "cy"))
                .isPositive()
                .isCloseTo(number(points.get(2), "cy") - number(points.get(3), "cy"), within(0.2));
    }

    @Test
    void barsAreAsLongAsTheirValues() {
        BarChart chart =
                new BarChart("", Axis.linear(""), List.of("a", "b", "<c>")).add("", new double[] {2, Double.NaN, 6});

        assertThat(Pattern.compile("width:([\\d.]+)%;[^>]*background")
                        .matcher(chart.html())
                        .results()
                        .map(bar -> bar.group(1)))
                .containsExactly("33.3", "100.0");
        assertThat(chart.html()).contains("&lt;c&gt;");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1, 1e-300, 1e300, Double.NaN, Double.POSITIVE_INFINITY})
    void awkwardValuesAndNamesGiveWellFormedDrawings(double value) throws Exception {
        String name = "<\"&\0\uD800";
        double[] values = {value, value};
        for (Axis axis : List.of(Axis.linear(name), Axis.log(name))) {
            LineChart lines = new LineChart(name, axis, axis)
                    .add(Series.of(name, values, values).errors(values));
            BarChart bars = new BarChart(name, axis, List.of(name, name))
                    .add(name, values, values)
                    .reference(name, value);

            assertThat(elements(lines, "title").get(0).getTextContent()).isEqualTo("<\"&\uFFFD\uFFFD");
            assertThat(Files.readString(folder.resolve("a.svg")) + bars.html()).doesNotContain("NaN", "Infinity", name);
        }
    }

    private static double number(Element element, String attribute) {
        return Double.parseDouble(element.getAttribute(attribute));
    }

    private List<Element> elements(LineChart chart, String tag) throws Exception {
        SvgFigure.write(chart, folder.resolve("a.svg"));
        NodeList nodes = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("a.svg").toFile())
                .getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }
}
