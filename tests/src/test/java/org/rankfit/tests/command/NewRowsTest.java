package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code transform} with a model of a mixed table. */
class NewRowsTest extends Workspace {

    /** An elm of the mean size. */
    private static final String ELM = "elm,no,20,25,4,7000,150,5";

    @BeforeEach
    void fit() throws IOException {
        write("t.csv", new MixedTable().text());
        run("fit @t.csv --model @m.npz --factors @old").succeeded();
    }

    @Test
    void newRowsGetAllThatOldRowsGet() throws IOException {
        write(
                "n.csv",
                MixedTable.HEADER + "\nu1," + ELM.replace("elm", "").replace("7000", "") + "\nu2,"
                        + ELM.replace("25", "250") + "\n");

        run("transform @m.npz @n.csv --filled @f.csv --cleaned @c.csv --outliers @o.csv --intervals @i.csv --factors @new")
                .succeeded();

        assertThat(read("f.csv").get(1)).startsWith("u1,elm,no,20,25,4,");
        assertThat(field("f.csv", 2, 7)).isCloseTo(7000, within(200.0));
        assertThat(field("f.csv", 3, 5)).isEqualTo(250);
        assertThat(field("c.csv", 3, 5)).isCloseTo(25, within(1.0));
        assertThat(read("c.csv").get(2)).endsWith(",4,7000,150,5");
        assertThat(read("o.csv")).hasSize(2).last().asString().startsWith("u2,height,250,");
        assertThat(read("i.csv")).hasSize(3).startsWith("row,col,prediction,lower,upper", "u1,species,elm,,");
        assertThat(field("i.csv", 3, 4)).isBetween(6000.0, 7000.0);
        assertThat(field("i.csv", 3, 5)).isBetween(7000.0, 8000.0);
        assertThat(read("new/cols.csv")).isEqualTo(read("old/cols.csv"));
        String row = read("new/rows.csv").get(1);
        String mass = read("new/cols.csv").stream()
                .filter(line -> line.startsWith("mass,"))
                .findFirst()
                .orElseThrow();
        int offset = row.split(",", -1).length;
        assertThat(IntStream.range(2, offset)
                                .mapToDouble(c -> field(row, c) * field(mass, c))
                                .sum()
                        + field(row, offset)
                        + field(mass, offset))
                .isCloseTo(field("f.csv", 2, 7), within(1e-6));
    }

    @Test
    void anUnseenLevelIsAGap() throws IOException {
        write("n.csv", MixedTable.HEADER + "\nu1," + ELM.replace("elm", "yew") + "\n");

        assertThat(run("transform @m.npz @n.csv --filled @f.csv").succeeded().err())
                .contains("'species'", "'yew'", "gap");

        assertThat(read("f.csv")).endsWith("u1," + ELM);
    }

    @Test
    void rowsWithoutAHeaderGetLevelsByName() throws IOException {
        write("n.csv", "u1," + ELM.replace("elm", "") + "\nu2," + ELM.replace("elm", "") + "\n");

        run("transform @m.npz @n.csv --no-header --filled @f.csv").succeeded();

        assertThat(read("f.csv")).containsExactly("u1," + ELM, "u2," + ELM);
    }

    @Test
    void aColumnThatTheModelLacksKeepsItsValuesAndItsGaps() throws IOException {
        write("n.csv", MixedTable.HEADER + ",width\nu1," + ELM + ",3.5\nu2," + ELM + ",\n");

        assertThat(run("transform @m.npz @n.csv --filled @f.csv --cleaned @c.csv")
                        .succeeded()
                        .err())
                .contains("stay empty");

        assertThat(read("f.csv")).isEqualTo(read("n.csv")).isEqualTo(read("c.csv"));
    }

    @Test
    void threadsAndASmallHeapChangeNothing() throws Exception {
        String names = IntStream.range(0, 2000).mapToObj(col -> ",extra" + col).collect(Collectors.joining());
        String rows = new MixedTable().text().substring(MixedTable.HEADER.length() + 1);
        write("n.csv", MixedTable.HEADER + names + "\n" + rows.replace("\n", ",".repeat(2000) + "\n"));

        run("transform @m.npz @n.csv --cleaned @one.csv --threads 1").succeeded();
        run("transform @m.npz @n.csv --cleaned @two.csv --threads 2").succeeded();
        // This heap holds the estimates of only some rows this wide, so the second output starts again.
        runProcess("-Xmx48m", "", "transform @m.npz @n.csv --filled @f.csv --cleaned @small.csv")
                .succeeded();

        assertThat(bytes("two.csv")).isEqualTo(bytes("one.csv"));
        assertThat(read("small.csv")).hasSameSizeAs(read("one.csv")).zipSatisfy(read("one.csv"), (small, one) -> {
            if (!one.startsWith(MixedTable.HEADER)) {
                // That process has the scalar backend, which rounds otherwise.
                assertThat(field(small, 5)).isCloseTo(field(one, 5), within(1e-3));
            }
        });
    }

    @Test
    void parquetTakesLevelsBesideNumbers() throws IOException {
        write("n.csv", MixedTable.HEADER + "\nu1," + ELM.replace("elm", "").replace("7000", "") + "\n");

        run("transform @m.npz @n.csv --filled @f.parquet --intervals @i.parquet")
                .succeeded();
        run("transform @m.npz @f.parquet --filled @f.csv").succeeded();

        assertThat(read("f.csv").get(1)).startsWith("u1,elm,no,20,25,4,");
        assertThat(run("predict @m.npz @i.parquet").lines()).hasSize(3);
    }
}
