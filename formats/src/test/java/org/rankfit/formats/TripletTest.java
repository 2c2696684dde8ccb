package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankfit.formats.Samples.DEFAULTS;
import static org.rankfit.formats.Samples.grid;
import static org.rankfit.formats.Samples.read;
import static org.rankfit.formats.Samples.show;

import java.util.List;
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

    @Test
    void faultsNameTheirLine() {
        assertThatThrownBy(() -> read("row,col,value\na,x,1\n,y,2"))
                .hasMessageContaining("line 3: the row id is empty");
        assertThatThrownBy(() -> read("row,col,value\na,x,1\nb,y")).hasMessageContaining("line 3: it has 2 fields");
        assertThatThrownBy(() -> read("row,col,value\na,x,1\nb,y,2,5\nc,x,3"))
                .hasMessageContaining("line 3: it has 4 fields");
        assertThatThrownBy(() -> read("row,col,value\na,x,1,5\nb,y,2,5"))
                .hasMessageContaining("line 1: the header has 3 fields");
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
