package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankfit.formats.Samples.DEFAULTS;
import static org.rankfit.formats.Samples.grid;
import static org.rankfit.formats.Samples.read;
import static org.rankfit.formats.Samples.show;

import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,x,y,z\na,1.5,2,4\nb,-2,,8\n",
                "\ufeffid,x,y,z\r\na,1.5,2,4\r\n\r\nb,-2,NA,8",
                "id,x,y,z\ra,1.5,2,4\rb,\u22122,#N/A,8\r",
                "id;x;y;z\na;1,5;2;4\nb;-2;?;8\n",
                "sep=;\nid;x;y;z\na;1.5;2;4\nb;-2;nan;8\n",
                "id\tx\ty\tz\na\t1,5\t2\t4\nb\t-2\t\t8\n",
                "id  x \t y  z\n a  1.5  2  4\n b  -2  NaN  8 \n",
                "\"x\" \"y\" \"z\"\n\"a\" 1,5 2 4\n\"b\" -2 NA 8\n",
                "\"\",\"x\",\"y\",\"z\"\n\"a\",1.5,2,4\n\"b\",-2,NA,8\n",
                ",id,x,y,z\n0,a,1.5,2.0,4e0\n1,b,-2,,8\n",
                "id, \"x\", y, z\n\"a\", 1.5, 2, 4\nb , -2, , 8\n",
                "id,x,y,z\na,\"1,5\",2,4\nb,-2,,8\n",
                "id,x,y,z,\na,1.5,2,4,\n,,,,\nb,-2,,8,\n,,,,\n",
                "id,x,y,z\na,1.5,2,4,\nb,-2,,8,\n",
                "Sales in 2024,,,\nRows,2,,\n,,,\nid,x,y,z\na,1.5,2,4\nb,-2,,8\n",
                "A title\nExported,2024-01-05\n\nid,x,y,z\na,1.5,2,4\nb,-2,,8\nSource: a survey\n",
                ",Group,Group,Other\nid,x,y,z\na,1.5,2,4\nb,-2,,8\n",
                "```csv\nid,x,y,z\na,1.5,2,4\nb,-2,,8\n```\n",
                "# made by a script\n# id x y z\na 1.5 2 4\n# halfway\nb -2 nan 8\n",
                "id,region,x,y,z,notes\na,north,1.5,2,4,fine\nb,north,-2,,8,\n",
                "id,x,y,z\n,-,-,-\na,1.5,2,4\nb,-2,,8\n",
                "x,y,z,id\n1.5,2,4,a\n-2,,8,b\n",
                ",value,value,value\ncol,x,y,z\nid,,,\na,1.5,2,4\nb,-2,,8\n",
                "id,x,y,z\na,1.5,2,4\nThe rest of 2024\nb,-2,,8\n",
                "id,x,y,z\na,1.5,2,4\nb,-2,***,8\n",
                "id,x,y,z\na,1.5,2,4\nb,-2,#DIV/0!,8\n",
                "id;x;y;z\na;1,5;2;4\nb;-2;#WERT!;8\n",
                "id,x,y,z\na,1.5*,2 [p],4(e)\nb,-2,[x],8\n",
                "id\tx\ty\tz\na\t1.5 b\t2 bep\t4 \nb\t-2 p\t: c\t8\n",
                "id;x;y;z\na;1,5 e;2;4\nb;-2;:;8\n",
                "id;x;y;z\na;1.5;2;4;;\nb;-2;;8;;\n;;;;;;\n;;;;;;\n",
                "id,x,y,z,,\na,1.5,2,4\nb,-2,,8,,\n",
                "id,,x,y,z\na,,1.5,2,4\nb,,-2,,8\n",
                ",id,x,y,z\n,a,1.5,2,4\n,b,-2,,8\n",
                "id,x,y,z\na,1.5,2,4\nb,-2,,8\n,,,\nSource: a survey,,,\nNote: rounded, and may not add up.\n",
                "id,x,y,z\na,1.5,2,4\nb,-2,,8\n* provisional,,,\nrevised,,,\n",
                "id,x,y,z\na,1.5,2,4\nb,-2,,8\nSource: the survey, 2020\n",
                "id,x,y,z\na,1.5,2,4\nb,-2,,8\nAll figures are rounded.,,,\n",
                "id,x,y,z\na,1.5,2,4\nb,-2,,8\n\nSpecial value,,,\n:,not available,,\n1,Break in series,,\n",
                "id;x;y;z\na;1,5;2;4\nb;-2;;8\nRounded, so sums differ\nSource: A, B\nSee also C, D\nBy E, F\n"
            })
    void readsOneTableHoweverItWasSaved(String text) {
        assertThat(show(read(text))).isEqualTo("[a, b] [x, y, z] 1.5 2 4 / -2 ? 8");
    }

    static Stream<Arguments> structures() {
        return Stream.of(
                Arguments.of("1,2,4\n2,4,8\n3,6,?", "[1, 2, 3] [1, 2, 3] 1 2 4 / 2 4 8 / 3 6 ?"),
                Arguments.of("1,2,\n2,4,\n3,,", "[1, 2, 3] [1, 2, 3] 1 2 ? / 2 4 ? / 3 ? ?"),
                Arguments.of("0,0,0\n0,0,0\n0,0,", "[1, 2, 3] [1, 2, 3] 0 0 0 / 0 0 0 / 0 0 ?"),
                Arguments.of(",2,3\n2,4,6\n3,6,9", "[1, 2, 3] [1, 2, 3] ? 2 3 / 2 4 6 / 3 6 9"),
                Arguments.of("?,?,?\n2,4,6\n,,\n3,6,9", "[1, 2, 3, 4] [1, 2, 3] ? ? ? / 2 4 6 / ? ? ? / 3 6 9"),
                Arguments.of("Exported,2024\n\nn x\na 12\nb 18\nc 9", "[a, b, c] [x] 12 / 18 / 9"),
                Arguments.of("5,?,?", "[1] [1, 2, 3] 5 ? ?"),
                Arguments.of("1,-2,3\n-2,4,?", "[1, 2] [1, 2, 3] 1 -2 3 / -2 4 ?"),
                Arguments.of("a,1,2,4\nb,2,4,8", "[a, b] [1, 2, 3] 1 2 4 / 2 4 8"),
                Arguments.of("a,,,\nb,2,4,8", "[a, b] [1, 2, 3] ? ? ? / 2 4 8"),
                Arguments.of(
                        "land,1952,1957\nNA,28,30\nFR,67,68\nES,64,66",
                        "[NA, FR, ES] [1952, 1957] 28 30 / 67 68 / 64 66"),
                Arguments.of("1952,1957\n28,30\n67,68", "[1, 2] [1952, 1957] 28 30 / 67 68"),
                Arguments.of(",0,1\n0,5,6\n1,7,8", "[0, 1] [0, 1] 5 6 / 7 8"),
                Arguments.of(",0,1,2\n0,5,,\n1,,,\n2,,8,", "[0, 1, 2] [0, 1, 2] 5 ? ? / ? ? ? / ? 8 ?"),
                Arguments.of("0,1,2\n0.5,1.5,\n2.5,3,1", "[1, 2] [0, 1, 2] 0.5 1.5 ? / 2.5 3 1"),
                Arguments.of("a,b,c,d\nx,1,,\ny,2,3,", "[x, y] [b, c, d] 1 ? ? / 2 3 ?"),
                Arguments.of("p,q\n10,1.5\n20,2", "[1, 2] [p, q] 10 1.5 / 20 2"),
                Arguments.of("Team 1\t2\t3.5\nTeam 2\t4\t5", "[Team 1, Team 2] [1, 2] 2 3.5 / 4 5"),
                Arguments.of("a,\"1,234.5\",2.5\nb,\"2,000\",3", "[a, b] [1, 2] 1234.5 2.5 / 2000 3"),
                Arguments.of("a;1.234,5;2,5\nb;2 000;3", "[a, b] [1, 2] 1234.5 2.5 / 2000 3"),
                Arguments.of(
                        "Date;Time;x;y\n10/03/2004;18.00.00;2,6;1\n10/03/2004;19.00.00;2;3",
                        "[18.00.00, 19.00.00] [x, y] 2.6 1 / 2 3"),
                Arguments.of("n,x,y\na,1.5,2\nSouth Africa,,\nSource: UN,,", "[a, South Africa] [x, y] 1.5 2 / ? ?"),
                Arguments.of("n,x,y\na,1.5,2\nAge: old,,\nb,3,4", "[a, Age: old, b] [x, y] 1.5 2 / ? ? / 3 4"),
                Arguments.of("class,x,y\n7 a,1.5,2\n7 b,3,4", "[7 a, 7 b] [x, y] 1.5 2 / 3 4"),
                Arguments.of("n,x,x\na,1.5,2\na,3.5,4", "[a, a (2)] [x, x (2)] 1.5 2 / 3.5 4"));
    }

    @ParameterizedTest
    @MethodSource("structures")
    void findsHeadersAndLabels(String text, String expected) {
        assertThat(show(read(text))).isEqualTo(expected);
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("1,2,4\n2,4,8\n3,6,Inf", "line 3: in column 3, 'Inf' is infinite"),
                Arguments.of("1,2,4\n2,-1e999,8\n3,6,", "line 2: in column 2, '-1e999' is infinite"),
                Arguments.of("n,x,y\na,1.5,2\nb,2f,3\nc,4,5", "line 3: in column 'x', '2f' is not a number"),
                Arguments.of("a,1.5,oops,2\nb,2,3,4\nc,4,5,6", "line 1: in column 3, 'oops' is not a number"),
                Arguments.of("n,x,y\na,1.5,2%\nb,2,3%", "line 2: in column 'y', '2%' is not a number"),
                Arguments.of("n,x,y\n,kg,m\na,1.5,2\nb,2,3", "line 2: in column 'x', 'kg' is not a number"),
                Arguments.of("a;1,5;2,5\nb;2.5;3,5", "line 2: in column 2, '2.5' does not fit the decimal mark"),
                Arguments.of("a\t1,234\t2\nb\t3\t4", "give --decimal comma or --decimal point"),
                Arguments.of("1,2,3,4\n1,2,3,4\n1,2,3", "line 3: it has 3 fields where other lines have 4"),
                Arguments.of("1,2,3\n1,2,3,4\n1,2,3,4", "line 1: it has 3 fields"),
                Arguments.of("1,2,4,5\n2,4,8,9,1\n3,6,,7", "line 2: it has 5 fields where other lines have 4"),
                Arguments.of("1,2,4\n2,4", "line 2: it has 2 fields where other lines have 3"),
                Arguments.of("1,2,4\n2,4,8,5", "line 2: it has 4 fields where other lines have 3"),
                Arguments.of("a,b,c\n1,2,4\n2,4,8,9", "line 3: it has 4 fields where other lines have 3"),
                Arguments.of("row,col,value\na,x,1\nb,y,2,5", "line 3: it has 4 fields where other lines have 3"),
                Arguments.of(
                        "1.5,2,4\n2;4;8\n3.5,6,1\n5,6,7", "line 2: '2;4;8' looks like data with another delimiter"),
                Arguments.of("a,1.5,2\nb,2,4\nc 3 6\nd,5,6", "line 3: 'c 3 6' looks like data"),
                Arguments.of("1.5,2\n1,2,3\n1,2\n1,2", "line 2: it has 3 fields"),
                Arguments.of("a,1,2\n\"b,1,2\nc,1,2", "line 2: a quote is not closed"),
                Arguments.of("n,x,y\na,1.5,2\nb,5 k,3\nc,4,5", "line 3: in column 'x', '5 k' is not a number"),
                Arguments.of("n,x,y\na,1.5,2\nb,5 bn,3\nc,4,5", "line 3: in column 'x', '5 bn' is not a number"),
                Arguments.of("n,x,y\na,1.5,2\nc,4,5\nb,oops,", "line 4: in column 'x', 'oops' is not a number"),
                Arguments.of("n,x,y\na,1.5,2\nNote: one, two\nc,4,5", "line 3: it has 2 fields"),
                Arguments.of("a,b,c\n", "no rows of numbers"),
                Arguments.of("?,?\n?,?", "in its 2 x 2 matrix, every cell is a gap"),
                Arguments.of("\n\n", "it is empty"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void namesThePlaceAndCauseOfAFault(String text, String message) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(InputException.class).hasMessageContaining(message);
    }

    @Test
    void optionsSettleWhatTheFileLeavesOpen() {
        String numbered = "key,p,q\n7,1.5,2\n8,3,4";
        assertThat(grid(read(numbered))).isEqualTo("7 1.5 2 / 8 3 4");
        assertThat(show(read(numbered, DEFAULTS.withLabelColumns(1)))).isEqualTo("[7, 8] [p, q] 1.5 2 / 3 4");
        assertThat(show(read("5,3\n1,2", DEFAULTS.withHeader(true)))).isEqualTo("[1] [5, 3] 1 2");
        assertThat(grid(read("2000,2001\n1,2", DEFAULTS.withHeader(false)))).isEqualTo("2000 2001 / 1 2");
        assertThat(grid(read("1,234\t2", DEFAULTS.withDecimal("point")))).isEqualTo("1234 2");
        assertThat(grid(read("1,234\t2", DEFAULTS.withDecimal("comma")))).isEqualTo("1.234 2");
        assertThat(grid(read("1  3\n4 5 6", DEFAULTS.withDelimiter("space")))).isEqualTo("1 ? 3 / 4 5 6");
        assertThatThrownBy(() -> read("7 \"7\r\n8\n1,2\n3,Inf", DEFAULTS.withSkipLines(2)))
                .hasMessageContaining("line 4");
    }

    @Test
    void flagsAndNotesThatWereLeftOutAreNamed() {
        assertThat(read("n,x,y\na,1.5,2\nb,3 p,4\nSource: UN,,").warnings())
                .satisfiesExactly(
                        flags -> assertThat(flags).contains("'3 p' on line 3"),
                        notes -> assertThat(notes).contains("'Source: UN' on line 4"));
    }

    @Test
    void aFractionFarDownSettlesTheDecimalMark() {
        String wholeNumbers = "1;-2\n".repeat(5000);
        assertThat(read(wholeNumbers + "2,5;3").values()).endsWith(2.5, 3);
        assertThatThrownBy(() -> read(wholeNumbers + "2,5;1.234")).hasMessageContaining("line 5001");
    }

    @Test
    void otherEncodingsAreNamedNotGuessed() {
        byte[] latin = "n,x\nCôte,1\n".getBytes(StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> Samples.withFile(".csv", latin, file -> Readers.measurements(file, DEFAULTS)))
                .hasMessageContaining("--encoding");
        Measurements read = Samples.withFile(
                ".csv", latin, file -> Readers.measurements(file, DEFAULTS.withEncoding("windows-1252")));
        assertThat(read.rowLabels()).containsExactly("Côte");
    }

    @Test
    void refusesALineBeyondTheLimits() {
        assertThatThrownBy(() -> read("1,".repeat(Limits.COLUMNS + 1))).hasMessageContaining("a line may hold at most");
        assertThatThrownBy(() -> read("1".repeat(Limits.LINE_LENGTH + 1)))
                .hasMessageContaining("a line may hold at most");
    }

    @Test
    void readsAVectorWithoutGaps() {
        double[] vector = Samples.withText(",y\n0,1.5\n1,-2\n", file -> Readers.vector(file, DEFAULTS));
        assertThat(vector).containsExactly(1.5, -2);
        assertThatThrownBy(() -> Samples.withText("y\n1\nNA\n3", file -> Readers.vector(file, DEFAULTS)))
                .hasMessageContaining("measurement 2");
        assertThatThrownBy(() -> Samples.withText("1,5\n2,5", file -> Readers.vector(file, DEFAULTS)))
                .hasMessageContaining("--decimal comma");
    }
}
