package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebElement;

class ReportTest extends Workspace {

    @RegisterExtension
    static final Chromium BROWSER = new Chromium();

    /** Text and grids are nearly grey. */
    private static final String COLOURED = "Math.max(g, b) > r + 30";

    private static final List<String> MARKUP = List.of(
            "<script>document.title='x'</script>", "<img src=x onerror=f()>", "</title></svg><h1>", "\"><b>&amp;%s");

    @Test
    void aBrowserDrawsTheMapsAndShowsLabelsAsText() throws Exception {
        Random random = new Random(1);
        StringBuilder table = new StringBuilder("name");
        IntStream.range(0, 20).forEach(col -> table.append(',').append(col == 0 ? "<u>col" : "c" + col));
        for (int row = 0; row < 30; row++) {
            String label = row < MARKUP.size() ? MARKUP.get(row) : "r" + row;
            table.append("\n\"").append(label.replace("\"", "\"\"")).append('"');
            for (int col = 0; col < 20; col++) {
                double spike = row == col && row < MARKUP.size() ? 900 : 0;
                table.append(',').append((row + 10) * (col + 10) + random.nextGaussian() + spike);
            }
        }
        write("a&amp;b.csv", table.toString());
        run("fit @a&amp;b.csv --plain --loss cauchy --report @r.html").succeeded();

        BROWSER.open(folder.resolve("r.html"));

        assertThat(BROWSER.texts("title, h1")).containsExactly("A fit of a&amp;b.csv", "A fit of a&amp;b.csv");
        assertThat(BROWSER.texts("td")).contains("<u>col").containsAll(MARKUP);
        assertThat(BROWSER.texts("img, svg, b, u")).isEmpty();
        assertThat(BROWSER.texts(".chart h3"))
                .hasSize(8)
                .startsWith("Data", "Estimate", "Outliers")
                .endsWith("Noise", "Singular values", "Held-out error", "Convergence");
        assertThat(BROWSER.shareOfPixels("[data-kind=map] canvas", COLOURED)).isGreaterThan(0.4);
        assertThat(BROWSER.shareOfPixels("[data-kind=lines] canvas", COLOURED)).isPositive();

        WebElement map = BROWSER.find("[data-kind=map] .u-over");
        Dimension size = map.getSize();
        BROWSER.hands()
                .moveToElement(map, 3 - size.width / 2, 3 - size.height / 2)
                .perform();
        assertThat(BROWSER.texts(".tip:not([hidden]) div")).startsWith(MARKUP.get(0), "<u>col");
        assertThat(Double.parseDouble(
                        BROWSER.texts(".tip:not([hidden]) div").get(2).replace("value: ", "")))
                .isCloseTo(1000, within(4.0));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1,2,4,8 | ''",
                "1;2;4;8 | --layout table",
                "7 | --layout table",
                "5,5,5,5;5,5,5,5;5,5,,5 | ''",
                "0,0,0,0;0,0,0,0;0,,0,0 | ''",
                "1,2,4,1;2,4,8,2;3,6,,3 | --rank 2 --plain --loss squared --ridge 1e6",
                "1,2,4,1;2,4,8,2;3,6,,3 | --solver nuclear --loss squared --ridge 1e6",
                "1,2,4,1;2,4,8,2;3,6,,3 | --rank 1 --loss poisson --restarts 2",
                "1,2,4,1;2,4,8,2;3,6,,3 | --rank 1 --max-iterations 1",
                "1,-1,1,1;-1,1,,-1;1,-1,1,1 | ''",
                "1,2,3;2,4,6;3,6, | --psd",
                "1e300,2e300,4e300,-1e300;2e300,4e300,8e300,-2e300;3e300,6e300,,-3e300 | --rank 1 --loss cauchy",
                "1e-300,2e-300,4e-300,1e-300;2e-300,4e-300,8e-300,2e-300;3e-300,6e-300,,3e-300 | --rank 1"
            })
    void everyKindOfTableHasAPage(String table, String options) throws IOException {
        write("t.csv", table.replace(';', '\n'));

        assertThat(charts(page("@t.csv " + options))).startsWith("Data", "Estimate");
    }

    @Test
    void aSensingProblemListsItsOutliersByNumber() throws IOException {
        run("simulate --rows 8 --rank 1 --noise outliers --operator @A.npy --data @y.npy")
                .succeeded();

        String page = page("@y.npy --operator @A.npy --rank 1 --backend scalar --outliers @o.csv");

        assertThat(charts(page)).startsWith("Estimate", "Measurements", "Noise");
        assertThat(page)
                .contains(">Measurement</th>", "<tbody>\n<tr><td class=\"figure\">" + (int) field("o.csv", 2, 1) + "<");
    }

    @Test
    void aHugeSparseMatrixHasASmallPage() throws IOException {
        write(
                "huge.mtx",
                "%%MatrixMarket matrix coordinate real general\n1000000 2000000 4\n1 1 1\n1 2000000 2\n1000000 1 2\n1000000 2000000 4\n");

        assertThat(page("@huge.mtx" + EXACT))
                .contains("a block of up to 5,883 × 5,883 cells")
                .hasSizeLessThan(150_000);
    }

    @Test
    void warningsAndReasonsAreOnThePage() throws IOException {
        write("t.csv", TABLE + ",,\n");

        Map<String, String> json =
                run("fit @t.csv --layout table --json --report @r.html").json();

        assertThat(Files.readString(folder.resolve("r.html")))
                .contains(json.get("/warnings/0"), json.get("/choices/0/reason"));
    }

    @ParameterizedTest
    @CsvSource({"@none/r.html, does not exist", "@t.csv, also an input", "@r.html --model @r.html, two outputs"})
    void thePathIsCheckedBeforeTheDataAreRead(String path, String cause) throws IOException {
        write("t.csv", "not a table");

        Run refused = run("fit @t.csv --report " + path);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(cause);
        assertThat(files()).containsExactly("t.csv");
    }

    /** Writes a page, has the browser draw it, and returns its source. */
    private String page(String arguments) throws IOException {
        run("fit " + arguments + " --report @r.html").succeeded();
        BROWSER.open(folder.resolve("r.html"));
        assertThat(BROWSER.find("body").getText())
                .doesNotContain("NaN", "Infinity", "undefined")
                .contains("Choices");
        return Files.readString(folder.resolve("r.html"));
    }

    private static List<String> charts(String page) {
        return Pattern.compile("<h3>(.*?)</h3>")
                .matcher(page)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
