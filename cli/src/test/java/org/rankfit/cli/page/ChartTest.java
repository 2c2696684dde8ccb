package org.rankfit.cli.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class ChartTest {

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
        Chart chart = new LineChart("", Axis.linear("x"), Axis.log("y")).add(series);

        assertThat(elements(chart, "path").get(0).getAttribute("d").replaceAll("[^ML]", ""))
                .isEqualTo("MLML");
        List<Element> points = elements(chart, "circle");
        assertThat(number(points.get(0), "cy") - number(points.get(1), "cy"))
                .isPositive()
                .isCloseTo(number(points.get(2), "cy") - number(points.get(3), "cy"), within(0.2));
    }

    @Test
    void barsAreAsLongAsTheirValues() throws Exception {
        Chart chart =
                new BarChart("", Axis.linear(""), List.of("a", "b", "c")).add("", new double[] {2, Double.NaN, 6});

        List<Element> boxes = elements(chart, "rect");
        assertThat(boxes).as("the background and two bars").hasSize(3);
        assertThat(number(boxes.get(2), "width") / number(boxes.get(1), "width"))
                .isCloseTo(3, within(0.01));
    }

    @Test
    void oneOutlierAmongManyCellsStaysVisible() throws Exception {
        double[] values = new double[1000 * 50];
        values[values.length - 1] = 9;
        Chart chart = HeatMap.diverging("", 1000, 50, values).range(-1, 1);

        String address = elements(chart, "image").get(0).getAttribute("href");
        BufferedImage image = ImageIO.read(
                new ByteArrayInputStream(Base64.getDecoder().decode(address.substring(address.indexOf(',') + 1))));
        assertThat(image.getRGB(49, image.getHeight() - 1) & 0xffffff).isEqualTo(Ramp.DIVERGING.rgb(1));
        assertThat(image.getRGB(0, 0) & 0xffffff).isEqualTo(Ramp.DIVERGING.rgb(0.5));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1, 1e-300, 1e300, Double.NaN, Double.POSITIVE_INFINITY})
    void awkwardValuesAndNamesGiveWellFormedDrawings(double value) throws Exception {
        String name = "<\"&\0\uD800";
        double[] values = {value, value};
        List<String> names = List.of(name, name);
        for (Axis axis : List.of(Axis.linear(name), Axis.log(name))) {
            for (Chart chart : List.of(
                    new LineChart(name, axis, axis)
                            .add(Series.of(name, values, values).errors(values)),
                    new BarChart(name, axis, names).add(name, values, values).reference(name, value),
                    HeatMap.sequential(name, 2, 1, values).rows(name, names),
                    HeatMap.diverging(name, 1, 2, values).columns(name, names).key(name))) {
                assertThat(elements(chart, "title").get(0).getTextContent()).isEqualTo("<\"&\uFFFD\uFFFD");
                assertThat(chart.svg()).doesNotContain("NaN", "Infinity");
            }
        }
    }

    private static double number(Element element, String attribute) {
        return Double.parseDouble(element.getAttribute(attribute));
    }

    private static List<Element> elements(Chart chart, String tag) throws Exception {
        NodeList nodes = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(chart.svg())))
                .getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }
}
