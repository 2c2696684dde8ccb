package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankfit.formats.Samples.DEFAULTS;
import static org.rankfit.formats.Samples.grid;
import static org.rankfit.formats.Samples.read;
import static org.rankfit.formats.Samples.show;

import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TripletTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "row,col,value\n10,7,3\n2,5,1.5\n2,7,0\n",
                "Value;Col;Row\n3;7;10\n1,5;5;2\n0;7;2\n;5;10\n",
                "A title\n\nrow,col,value,\n10,7,3,\n,,,\n2,5,1.5,\n2,7,0,\n",
                ",row,col,value\n0,10,7,3\n1,2,5,1.5\n2,2,7,0\n",
                "userId,movieId,rating,timestamp\n10,7,3,964982703\n2,5,1.5,964982703\n2,7,0,964982703\n",
                "10::7::3::978300760\n2::5::1.5::978300760\n2::7::0::978300760\n",
                "10\t7\t3\t978300760\n2\t5\t1.5\t978300760\n2\t7\t0\t978300760\n",
                "10 7 3\n2 5 1.5\n2 7 0\n",
                "# row col value\n1.0e+01 7.0e+00 3.0e+00\n2.0e+00 5.0e+00 1.5e+00\n2.0e+00 7.0e+00 0.0e+00\n"
            })
    void readsTheSameTripletsHoweverTheyWereSaved(String text) {
        assertThat(grid(read(text))).isEqualTo("1.5 0 / ? 3");
    }

    @Test
    void idsAreText() {
        assertThat(show(read("row,col,value\n007,x,1\n7,NA,2"))).isEqualTo("[007, 7] [x, NA] 1 ? / ? 2");
    }

    @Test
    void idsThatLookAlikeStayApartWithAWarning() {
        Measurements data = read("row,col,value\nAnn,x,1\nann,y,2");
        assertThat(data.rows()).isEqualTo(2);
        assertThat(data.warnings()).singleElement().asString().contains("'Ann' and 'ann' look alike");
    }

    @Test
    void aRepeatedCellIsTwoMeasurementsWithAWarning() {
        Measurements data = read("a,x,1\n\na,x,5\na,y,3\nb,x,3");
        assertThat(data.values()).containsExactly(1, 5, 3, 3);
        assertThat(data.warnings()).singleElement().asString().contains("row 'a', column 'x' on lines 1 and 3");
    }

    @Test
    void anAmbiguousFileNamesTheOptionThatSettlesIt() {
        String text = "p,q,r\n1,1,5\n1,2,6\n2,1,7";
        assertThatThrownBy(() -> read(text)).hasMessageContaining("--layout table or --layout triplets");
        assertThat(grid(read(text, DEFAULTS.withLayout("table")))).isEqualTo("1 1 5 / 1 2 6 / 2 1 7");
        assertThat(grid(read(text, DEFAULTS.withLayout("triplets")))).isEqualTo("5 6 / 7 ?");
        assertThat(grid(read(text, DEFAULTS.withColumns(List.of("q", "1", "R")))))
                .isEqualTo("5 7 / 6 ?");
    }

    /** Returns most of the 80 cells of a 10 x 8 matrix, each with a further field. */
    private static String longFile(String header, IntFunction<String> further) {
        return IntStream.range(0, 80)
                .filter(cell -> cell % 7 < 5 || cell % 28 == 5)
                .mapToObj(cell ->
                        (101 + cell / 8) + "," + cell % 8 + "," + (1 + cell * cell % 5) + "," + further.apply(cell))
                .collect(Collectors.joining("\n", header + "\n", ""));
    }

    @Test
    void aFourthColumnOfFlagsOrTimesIsPassedOver() {
        for (IntFunction<String> further : List.<IntFunction<String>>of(
                cell -> cell % 3 == 0 ? "P" : "V", cell -> "2024-01-" + (10 + cell % 9), cell -> "P,kg,lab,a")) {
            String header = "day,site,level" + ",more".repeat(further.apply(0).split(",", -1).length);
            Measurements data = read(longFile(header, further));
            assertThat(List.of(data.rows(), data.cols())).containsExactly(10, 8);
        }
    }

    @Test
    void aFourthColumnOfNumbersNamesTheOptionThatSettlesIt() {
        String text = longFile("viewer,film,stars,year", cell -> "" + (2015 + cell % 5));
        assertThatThrownBy(() -> read(text)).hasMessageContainingAll("--layout", "--columns");
        assertThatThrownBy(() -> read("viewer,film,stars,year\n1,7,5,2019\n1,8,3,2015\n2,7,4,2016"))
                .hasMessageContaining("--columns");
        assertThat(read(text, DEFAULTS.withLayout("triplets")).cols()).isEqualTo(8);
    }

    @Test
    void aLineOfTotalsIsPointedOut() {
        String ratings = "user,item,rating\nann,101,3\nann,102,4\nbob,101,2\n";
        assertThat(read(ratings).warnings()).isEmpty();
        assertThat(read(ratings + "Total,304,9").warnings())
                .singleElement()
                .asString()
                .contains("'Total' was read as data");
    }

    @Test
    void aLongFileWithTotalsOrInAnotherOrderIsNotTakenForATable() {
        List<String> lines =
                IntStream.range(0, 12).mapToObj(i -> "d" + i / 3 + ",s" + i % 3).toList();
        assertThatThrownBy(() -> read("day,site,level\n" + String.join(",1.5\n", lines) + ",2\nTotal,,18.5"))
                .hasMessageContaining("line 14: the column id is empty");
        assertThatThrownBy(() -> read("level,day,site\n1.5," + String.join("\n2.5,", lines)))
                .hasMessageContaining("--columns");
    }

    @Test
    void firstColumnsThatRepeatByChanceAreNoIds() {
        Random random = new Random(1);
        for (String first : List.of("", "kind ")) {
            String text = IntStream.range(0, 200)
                    .mapToObj(row ->
                            first + random.nextInt(30) + "," + random.nextInt(30) + "," + random.nextInt(9) + ",1.5")
                    .collect(Collectors.joining("\n", "a,b,c,d\n", ""));
            assertThat(read(text).rows()).isEqualTo(200);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2021-12-31|2022-01-05|2022-02-01",
                "2022/9/30|2022/10/2|2022/10/11",
                "31.12.2021|05.01.2022|01.02.2022",
                "12/31/2021|1/5/2022|2/1/2022",
                "12/31/99|1/5/00|2/1/00",
                "31-Dec-21|5-Jan-22|1-Feb-22",
                "31 December 2021|5 Jan 2022|1 May 2022",
                "Dec 31, 2021|Jan 5, 2022|Feb 1, 2022",
                "2022-01-05|2022-01-05T09:30|2022-01-05 10:00:00.5",
                "2022-01-05T10:00:00+02:00|2022-01-05T09:00:00Z|2022-01-05T08:00:00-05:00",
                "1/25/2022 12:30 AM|1/25/2022 11:00 AM|1/25/2022 1:00 PM",
                "13/03/2004 09.00.00|13/03/2004 18.00.00|14/03/2004 01.00.00",
                "2021-12|2022-01|2022-02",
                "2021M12|2022M01|2022M02",
                "Dec 2021|Jan 2022|Feb 2022",
                "Q4 2021|Q1 2022|Q2 2022",
                "2021-W53|2022-W01|2022-W10",
                "9:30|10:00|13:15"
            })
    void datesComeInTheirOrder(String inOrder) {
        List<String> dates = List.of(inOrder.split("\\|", -1));
        String lines = IntStream.of(2, 0, 1)
                .mapToObj(i -> dates.get(i) + ";" + dates.get(i) + ";" + i)
                .collect(Collectors.joining("\n"));
        assertThat(show(read("row;col;value\n" + lines))).isEqualTo(dates + " " + dates + " 0 ? ? / ? 1 ? / ? ? 2");
    }

    @Test
    void datesWithTwoOrdersKeepTheFilesOwn() {
        Measurements data = read("row,col,value\n03/01/2022,x,1\n01/02/2022,x,2\n02/03/2022,x,3");
        assertThat(data.rowLabels()).containsExactly("03/01/2022", "01/02/2022", "02/03/2022");
        assertThat(data.warnings()).singleElement().asString().contains("the day or the month");
    }

    @Test
    void faultsNameTheirLine() {
        assertThatThrownBy(() -> read("row,col,value\na,x,1\n,y,2"))
                .hasMessageContaining("line 3: the row id is empty");
        assertThatThrownBy(() -> read("row,col,value\na,x,1\nb,y")).hasMessageContaining("line 3: it has 2 fields");
        assertThatThrownBy(() -> read("row,col,value\na,x,1\nb,y,2,5\nc,x,3"))
                .hasMessageContaining("line 3: it has 4 fields");
        assertThatThrownBy(() -> read("row,col,value\na,x,1,5\nb,y,2,5"))
                .hasMessageContaining("line 2: it has 4 fields");
        assertThatThrownBy(() -> read("row,col,value\na,x,oops\nb,y,2"))
                .hasMessageContaining("line 2: in column 'value'");
    }

    @Test
    void aSymmetricMatrixSharesItsIds() {
        assertThat(show(read("row,col,value\na,b,1\nb,c,2").withSharedIds()))
                .isEqualTo("[a, b, c] [a, b, c] ? 1 ? / ? ? 2 / ? ? ?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "007,New York\nb,x",
                "row,col\n007,New York\nb,x",
                "col;value;row\nNew York;1;007\nx;2;b",
                "007\tNew York\t1\nb\tx\t2"
            })
    void readsTheCellsToPredict(String text) {
        Cells cells = Samples.withText(text, file -> Readers.cells(file, DEFAULTS));
        assertThat(cells.count()).isEqualTo(2);
        assertThat(List.of(cells.row(0), cells.col(0), cells.row(1), cells.col(1)))
                .containsExactly("007", "New York", "b", "x");
    }
}
