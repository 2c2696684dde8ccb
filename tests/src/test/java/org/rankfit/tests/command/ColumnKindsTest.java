package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code fit} on a table of categories and of numbers in several units. */
class ColumnKindsTest extends Workspace {

    private final MixedTable trees = new MixedTable();

    @Test
    void gapsAreFilledInTheirOwnTermsAndTheRestStays() throws IOException {
        write("t.csv", trees.text());

        Map<String, String> json = run("fit @t.csv --column Pruned=binary --column 4=category --filled @f.csv --json")
                .json();

        assertThat(IntStream.range(0, 5)
                        .mapToObj(i -> json.get("/columns/" + i + "/name") + " " + json.get("/columns/" + i + "/kind")))
                .containsExactly("tree label", "species category", "pruned binary", "plot category", "height number");
        List<String> filled = read("f.csv");
        for (int row = 0; row < MixedTable.ROWS; row++) {
            String line = filled.get(row + 1);
            assertThat(line).startsWith(String.join(",", trees.truth.get(row).subList(0, 4)) + ",");
            for (int field = 4; field < 9; field++) {
                double truth = trees.number(row, field);
                assertThat(field(line, field + 1))
                        .as(line)
                        .isCloseTo(truth, within(MixedTable.isGap(row, field) ? 0.1 * truth : 0));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "--column wealth=log | 'wealth', which is not a name in the header",
                "--column a=money | one of number, log, count, binary, category, label",
                "--column a | NAME=KIND",
                "--column a=log --column a=count | two kinds",
                "--column a=log | r2.*a.* above 0",
                "--column b=count | r3.*b.* negative",
                "--column c=count | r1.*c.* whole",
                "--column a=binary | r3.*a.* 0 and 1",
                "--column sex=binary | row 'r4', column 'sex' is 'x'",
                "--column sex=number | line 2.*'sex'.* not a number",
                "--column c=log --plain | cannot go with a plain"
            })
    void aKindThatCannotHoldIsRefusedWithItsPlace(String options, String cause) throws IOException {
        write("t.csv", "id,sex,a,b,c\nr1,f,1,2,1.5\nr2,m,0,3,2\nr3,f,7,-1,3\nr4,x,1,5,4\nr5,m,1,4,9\n");

        Run refused = run("fit @t.csv --filled @f.csv --factors @factors " + options);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).containsPattern(cause);
        assertThat(files()).containsExactly("t.csv");
    }

    @Test
    void textPassesThroughWhereKindsAreNotServed() throws IOException {
        write("t.csv", trees.text());

        assertThat(run("fit @t.csv --plain --rank 3 --filled @f.csv --model @m.npz --json")
                        .json())
                .containsEntry("/columns/1/kind", "label");

        assertThat(read("f.csv").get(2)).startsWith("t1,,");
        assertThat(run("inspect @m.npz @t.csv --json").json()).containsKey("/verdict");
    }

    @Test
    void inspectReadsTheDataAsTheFitDid() throws IOException {
        write("t.csv", trees.text());
        String labels = " --column species=label --column pruned=label --column plot=label";
        run("fit @t.csv --model @numbers.npz --loss squared" + labels).succeeded();
        run("fit @t.csv --model @mixed.npz").succeeded();

        assertThat(run("inspect @numbers.npz @t.csv --json" + labels).json()).containsKey("/verdict");
        assertThat(run("inspect @mixed.npz @t.csv").err()).contains("no one objective");
    }

    @Test
    void levelsArePrintedByName() throws IOException {
        write("t.csv", trees.text());
        write("cells.csv", "row,col\nt1,species\n");
        String species = trees.truth.get(1).get(1);
        run("fit @t.csv --model @m.npz --estimate @e.csv").succeeded();

        assertThat(read("e.csv").get(2)).startsWith("t1," + species + ",");
        assertThat(run("predict @m.npz @cells.csv --interval 0.9").lines())
                .endsWith("t1,species," + species + ",,,true");
        assertThat(run("best @m.npz t1 --except @t.csv").lines())
                .containsExactly("row,col,prediction", "t1,species," + species);
    }

    @Test
    void categoriesAreScoredApartFromNumbers() throws IOException {
        write("t.csv", trees.text());
        String wrong = trees.truth.get(10).get(1).equals("oak") ? "elm" : "oak";
        write(
                "test.csv",
                "row,col,value\nt1,species," + trees.truth.get(1).get(1) + "\nt10,species," + wrong + "\nt0,height,"
                        + (trees.number(0, 4) + 100) + "\n");

        Run run = run("fit @t.csv --test @test.csv --json");

        assertThat(run.json())
                .containsEntry("/test/cells", "3")
                .containsEntry("/test/categoryCells", "2")
                .containsEntry("/test/wrong", "0.5");
        assertThat(run.number("/test/rmse")).isCloseTo(100, within(1.0));
        assertThat(run("fit @t.csv --test @test.csv").out()).contains("50.0% wrong of 2");
    }

    @Test
    void weightsAndAWarmStartServeAMixedTable() throws IOException {
        write("t.csv", trees.text());
        write(
                "w.csv",
                IntStream.range(0, MixedTable.ROWS)
                        .mapToObj(row -> "t" + row + (row == 0 ? ",0" : ",1") + ",1".repeat(7))
                        .collect(Collectors.joining("\n", MixedTable.HEADER + "\n", "\n")));
        double all = run("fit @t.csv --model @m.npz --json").number("/measurements");

        assertThat(run("fit @t.csv --weights @w.csv --start @m.npz --filled @f.csv --json")
                        .number("/measurements"))
                .isEqualTo(all - 1);
        assertThat(read("f.csv").get(2)).startsWith("t1," + trees.truth.get(1).get(1) + ",");
    }

    @Test
    void cleaningReplacesOnlyTheOutliers() throws IOException {
        trees.truth.get(9).set(4, "2500");
        write("t.csv", trees.text());

        run("fit @t.csv --filled @f.csv --cleaned @c.csv --outliers @o.csv").succeeded();

        List<String> filled = read("f.csv");
        List<String> cleaned = read("c.csv");
        assertThat(field(filled.get(10), 5)).isEqualTo(2500);
        assertThat(field(cleaned.get(10), 5)).isCloseTo(new MixedTable().number(9, 4), within(1.0));
        List<String> flagged = read("o.csv").stream()
                .map(line -> line.substring(0, line.indexOf(',') + 1))
                .toList();
        cleaned.removeAll(filled);
        assertThat(cleaned).allMatch(line -> flagged.stream().anyMatch(line::startsWith));
    }

    @Test
    void signsAreFilledOnTheirOwnScale() throws IOException {
        write(
                "t.csv",
                IntStream.range(0, 20)
                        .mapToObj(row -> IntStream.range(0, 12)
                                .mapToObj(col -> row == 0 && col < 2 ? "NA" : (row + col) % 2 == 0 ? "1" : "-1")
                                .collect(Collectors.joining(",")))
                        .collect(Collectors.joining("\n")));

        run("fit @t.csv --no-header --filled @f.csv --estimate @chance.csv").succeeded();

        assertThat(field("f.csv", 1, 1)).isPositive().isCloseTo(2 * field("chance.csv", 1, 1) - 1, within(1e-12));
        assertThat(field("f.csv", 1, 2)).isNegative().isCloseTo(2 * field("chance.csv", 1, 2) - 1, within(1e-12));

        write("test.csv", "row,col,value\n1,2,-1\n");
        Run declared = run("fit @t.csv --no-header --column 2=binary --filled @f.csv --test @test.csv --json");
        assertThat(declared.number("/test/mae")).isCloseTo(field("f.csv", 1, 2) + 1, within(1e-12));
    }

    @Test
    void aColumnWithoutValuesGetsNoMeanOfOtherUnits() throws IOException {
        write("t.csv", trees.text().replace("\n", ",\n").replaceFirst("\n", "width\n"));

        run("fit @t.csv --filled @f.csv").succeeded();

        assertThat(read("f.csv").subList(1, MixedTable.ROWS)).allMatch(line -> line.endsWith(","));
    }

    @ParameterizedTest
    @CsvSource({
        "''",
        "--plain --rank 3",
        "--column species=label --column pruned=label --column plot=label --column mass=label --column age=label"
    })
    void theFactorsRebuildTheEstimate(String options) throws IOException {
        write("t.csv", trees.text());

        run("fit @t.csv --factors @factors --estimate @e.csv " + options).succeeded();

        assertThat(read("factors/rows.csv").get(0))
                .startsWith("id,factor1,")
                .endsWith(",offset")
                .isEqualTo(read("factors/cols.csv").get(0));
        for (int row = 1; row <= MixedTable.ROWS; row++) {
            String ofRow = read("factors/rows.csv").get(row);
            assertThat(entry(ofRow, "height")).isCloseTo(field("e.csv", row + 1, 5), within(1e-9));
            if (options.isEmpty()) {
                String level = read("e.csv").get(row).split(",", -1)[1];
                for (String other : List.of("oak", "elm", "ash")) {
                    assertThat(entry(ofRow, "species=" + other)).isLessThanOrEqualTo(entry(ofRow, "species=" + level));
                }
            }
        }
    }

    @Test
    void factorsNeverReplaceAnInput() throws IOException {
        write("rows.csv", TABLE);

        assertThat(run("fit @rows.csv --factors @.").err()).contains("also an input");
        assertThat(run("fit @rows.csv --factors @rows.csv").err()).contains("name a folder");
    }

    @Test
    void theReportGivesEachColumnItsOwnScale() throws IOException {
        trees.truth.get(9).set(4, "2500");
        write("t.csv", trees.text().replace("oak", "<b>oak"));

        run("fit @t.csv --report @r.html").succeeded();

        assertThat(Files.readString(folder.resolve("r.html")))
                .containsPattern("species</td><td>category</td><td>3 levels</td><td[^>]*>\\d+% wrong")
                .contains(
                        "height</td><td>number</td><td>from 0",
                        "Each column has its own scale",
                        "in typical errors",
                        "Column height")
                .doesNotContain("<b>");
    }

    private double entry(String row, String colId) throws IOException {
        String col = read("factors/cols.csv").stream()
                .filter(line -> line.startsWith(colId + ","))
                .findFirst()
                .orElseThrow();
        int offset = row.split(",", -1).length;
        return IntStream.range(2, offset)
                        .mapToDouble(c -> field(row, c) * field(col, c))
                        .sum()
                + field(row, offset)
                + field(col, offset);
    }
}
