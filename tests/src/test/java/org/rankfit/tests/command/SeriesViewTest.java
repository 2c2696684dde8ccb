package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.rankfit.cli.page.Page;
import org.rankfit.cli.page.TimeChart;
import org.rankfit.cli.page.Trace;

/** The report's view of each series, as a reader uses it. */
class SeriesViewTest extends Workspace {

    @RegisterExtension
    static final Chromium BROWSER = new Chromium();

    private static final List<String> NAMES = List.of("pump 10", "Kühler", "</script><!--<script>", "pump 1");
    private static final int HOURS = 240;
    private static final int SPIKE = 100;
    private static final int GAP = 150;

    private static final String TITLE = ".view h3";
    private static final String READOUT = ".readout";
    private static final String CANVAS = ".stage canvas";
    private static final String BLUE = "b > r + 100";
    private static final String AMBER = "r > 200 && g > 120 && g < 160 && b < 60";
    private static final String RED = "r > 170 && g < 50";
    private static final String AT_THE_TOP = " && y < 0.1";
    private static final String IN_THE_STRIP = " && y > 0.865";

    @Test
    void aSeriesIsPickedByClickSearchAndKeys() throws IOException {
        openSensors();
        assertThat(BROWSER.texts("[role=option] :first-child")).isEqualTo(NAMES);
        BROWSER.awaitText(TITLE, NAMES.get(2));
        assertThat(BROWSER.shareOfPixels(CANVAS, RED + AT_THE_TOP)).isPositive();

        BROWSER.find("#series-1").click();
        BROWSER.awaitText(TITLE, "Kühler");
        assertThat(BROWSER.texts(".facts").get(0)).startsWith("234 values · 6 fills");
        assertThat(BROWSER.shareOfPixels(CANVAS, RED + AT_THE_TOP)).isZero();
        assertThat(BROWSER.shareOfPixels(CANVAS, AMBER + IN_THE_STRIP)).isPositive();

        WebElement search = BROWSER.find(".picker input");
        search.sendKeys("PUMP 1");
        assertThat(BROWSER.texts("[role=option] :first-child")).containsExactly("pump 10", "pump 1");
        assertThat(BROWSER.texts("[aria-selected=true] :first-child")).containsExactly("pump 1");
        search.sendKeys(Keys.ARROW_UP);
        BROWSER.awaitText(TITLE, "pump 10");
        assertThat(BROWSER.shareOfPixels(CANVAS, AMBER)).isZero();

        search.sendKeys(Keys.chord(Keys.CONTROL, "a"), "kuhl");
        BROWSER.awaitText(TITLE, "Kühler");
        BROWSER.hands().sendKeys(Keys.ENTER, "g").perform();
        BROWSER.awaitText(READOUT, hour(GAP) + " filled");
    }

    @Test
    void anOutlierLeadsToItsSeriesEvenIfTheSearchHidesIt() throws IOException {
        openSensors();
        for (int again = 0; again < 2; again++) {
            BROWSER.find(".picker input").sendKeys("pump");
            BROWSER.awaitText(TITLE, "pump");

            BROWSER.findLink(NAMES.get(2)).click();

            BROWSER.awaitText(READOUT, hour(SPIKE) + " flagged 77.25, expected ");
            assertThat(BROWSER.texts(TITLE)).containsExactly(NAMES.get(2));
        }
    }

    @Test
    void aFillAndItsBandAreThoseOfTheModel() throws IOException {
        openSensors();
        write("cell.csv", "row,col\n" + hour(GAP) + ",Kühler\n");
        String predicted =
                run("predict @m.npz @cell.csv --interval 0.9").lines().get(1);

        BROWSER.find("#series-1").click();
        BROWSER.awaitText(TITLE, "Kühler");
        BROWSER.find("[title='Next gap']").click();

        String readout = BROWSER.awaitText(READOUT, hour(GAP) + " filled with ");
        assertThat(decimals(readout.substring(hour(GAP).length())))
                .containsExactly(
                        new double[] {field(predicted, 3), field(predicted, 4), field(predicted, 5)}, within(0.006));
    }

    @Test
    void timeZoomsByKeysAndByDragging() throws IOException {
        openSensors();
        String all = hour(0) + " to " + hour(HOURS - 1);
        BROWSER.awaitText(READOUT, all);

        BROWSER.find(".stage").sendKeys("+");
        BROWSER.awaitText(READOUT, hour(60) + " to " + hour(179));
        BROWSER.find(".stage").sendKeys(Keys.ARROW_RIGHT);
        BROWSER.awaitText(READOUT, hour(90) + " to " + hour(209));
        BROWSER.find(".stage").sendKeys("0");
        BROWSER.awaitText(READOUT, all);

        for (String chart : List.of(".stage .u-over", ".overview .u-over")) {
            WebElement plot = BROWSER.find(chart);
            int quarter = plot.getSize().getWidth() / 4;
            BROWSER.hands()
                    .clickAndHold(plot)
                    .moveByOffset(quarter, 0)
                    .release()
                    .moveToElement(BROWSER.find(TITLE))
                    .perform();
            BROWSER.awaitText(READOUT, hour(120) + " to " + hour(179));
            BROWSER.hands().doubleClick(plot).moveToElement(BROWSER.find(TITLE)).perform();
            BROWSER.awaitText(READOUT, all);
        }
    }

    @Test
    void monthsMayRunAlongTheColumnsInAnyOrder() throws IOException {
        IntFunction<String> month =
                step -> YearMonth.of(2001, 1).plusMonths(step).toString();
        List<Integer> steps = new ArrayList<>(IntStream.range(0, HOURS).boxed().toList());
        Collections.shuffle(steps, new Random(1));
        StringBuilder table = new StringBuilder("name");
        steps.forEach(step -> table.append(',').append(month.apply(step)));
        for (int series = 0; series < NAMES.size(); series++) {
            table.append('\n').append(NAMES.get(series));
            for (int step : steps) {
                table.append(',').append(reading(series, step));
            }
        }
        open(table, " --time cols");
        BROWSER.awaitText(READOUT, "2001-01 to 2020-12");

        BROWSER.findLink(NAMES.get(2)).click();

        BROWSER.awaitText(READOUT, month.apply(SPIKE) + " flagged 77.25");
        visit(3, 7, "2001-08 measured " + Double.parseDouble(reading(3, 7)));
    }

    @Test
    void oneGapAndOneSpikeAmongManyStepsStayInView() throws IOException {
        int steps = 100_000;
        double[] values = new Random(1).doubles(steps, 0, 1).toArray();
        values[steps / 4] = Double.NaN;
        // This spike is not flagged, and shares its pixel with a gap.
        values[steps / 2] = 10;
        values[steps / 2 + 1] = Double.NaN;
        values[3 * steps / 4] = 1e30;
        BitSet flagged = new BitSet();
        flagged.set(3 * steps / 4);

        openChart(1, new Trace("a", values, flagged, step -> new Trace.Fill(0.5, 0.4, 0.6)));

        assertThat(BROWSER.shareOfPixels(CANVAS, AMBER + IN_THE_STRIP + " && x > 0.27 && x < 0.3"))
                .isPositive();
        assertThat(BROWSER.shareOfPixels(CANVAS, BLUE + AT_THE_TOP + " && x > 0.5 && x < 0.54"))
                .isPositive();
        assertThat(BROWSER.shareOfPixels(CANVAS, RED + AT_THE_TOP + " && x > 0.74 && x < 0.78"))
                .isPositive();
        assertThat(BROWSER.shareOfPixels(CANVAS, BLUE + " && y < 0.5 && x < 0.5"))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 0 0 0",
                "1013.25 1013.5 -9999 1013.75",
                "20.5 9.9e37 20.6 20.4",
                "1e-300 3e-300 -2e-300 0",
                "1e300 -1.5e300 2e300 0"
            })
    void aSmallTableKeepsItsDigits(String numbers) throws IOException {
        String[] texts = numbers.split(" ");
        double[] values = Arrays.stream(texts).mapToDouble(Double::parseDouble).toArray();

        openChart(1, new Trace("a", values, new BitSet(), step -> null));

        assertThat(BROWSER.shareOfPixels(CANVAS, BLUE)).isPositive();
        for (int step = 0; step < values.length; step++) {
            assertThat(visit(0, step, "t" + step + " measured ")).endsWith(" " + texts[step]);
        }
        assertThat(BROWSER.texts(".facts")).containsExactly("4 values · 0 fills · 0 flagged");
    }

    @Test
    void aLargeTableIsRoundedWellBelowItsNoiseAndSaysSo() throws IOException {
        Random random = new Random(1);
        double[] values = IntStream.range(0, 1000)
                .mapToDouble(step -> 1e6 + step + random.nextGaussian())
                .toArray();
        int count = 1200;

        openChart(count, new Trace("a", values, new BitSet(), step -> null));

        assertThat(Files.size(folder.resolve("r.html"))).isLessThan(3L * count * values.length);
        assertThat(decimals(visit(count - 1, 999, "t999 measured ")))
                .containsExactly(new double[] {values[999]}, within(0.005));
        assertThat(BROWSER.texts(".facts").get(0)).endsWith("rounded here to 0.01");
        assertThat(BROWSER.find("[aria-selected=true]").getDomAttribute("id")).isEqualTo("series-1199");
    }

    private void openSensors() throws IOException {
        open(
                IntStream.range(0, HOURS)
                        .mapToObj(step -> IntStream.range(0, NAMES.size())
                                .mapToObj(series -> reading(series, step))
                                .collect(Collectors.joining(",", hour(step) + ",", "\n")))
                        .collect(Collectors.joining("", "time," + String.join(",", NAMES) + "\n", "")),
                " --time rows");
    }

    private void open(CharSequence table, String options) throws IOException {
        write("t.csv", table.toString());
        run("fit @t.csv --model @m.npz --report @r.html" + options).succeeded();
        BROWSER.open(folder.resolve("r.html"));
    }

    private void openChart(int copies, Trace trace) throws IOException {
        int steps = trace.values().length;
        TimeChart.Clock clock = new TimeChart.Clock(
                IntStream.range(0, steps).mapToObj(step -> "t" + step).toList(),
                IntStream.range(0, steps).asDoubleStream().toArray(),
                1,
                TimeChart.Unit.NUMBER);
        new Page("")
                .figure("", new TimeChart(clock, "90%", copies, 0, place -> trace))
                .write(folder.resolve("r.html"));
        BROWSER.open(folder.resolve("r.html"));
    }

    private static String visit(int series, int moment, String readout) {
        // The readout would follow a pointer that an earlier test left on the chart.
        BROWSER.hands().moveToLocation(0, 0).perform();
        BROWSER.script("location.hash = arguments[0]", TimeChart.address(series, moment));
        return BROWSER.awaitText(READOUT, readout);
    }

    /** A daily wave, with one spike in the third series and an outage of six steps in the second. */
    private static String reading(int series, int step) {
        if (series == 1 && step >= GAP && step < GAP + 6) {
            return "";
        }
        double noise = 0.2 * new Random(1_000_003L * (step + 1) * (series + 7)).nextDouble();
        double wave = 20 + series + 3 * Math.sin(2 * Math.PI * step / 24 + series) + noise;
        return String.format(Locale.ROOT, "%.2f", series == 2 && step == SPIKE ? 77.25 : wave);
    }

    private static String hour(int step) {
        return LocalDateTime.of(2024, 5, 13, 0, 0)
                .plusHours(step)
                .format(DateTimeFormatter.ofPattern("dd.MM.uuuu HH:mm", Locale.ROOT));
    }

    /** The numbers that stand as words of their own, or end a bracket. */
    private static double[] decimals(String text) {
        return Pattern.compile("(?<= )[\\d.]+(?=[ )]|$)")
                .matcher(text)
                .results()
                .mapToDouble(match -> Double.parseDouble(match.group()))
                .toArray();
    }
}
