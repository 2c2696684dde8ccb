package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankfit.formats.Samples.DEFAULTS;
import static org.rankfit.formats.Samples.read;
import static org.rankfit.formats.Samples.show;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Which columns of a table are labels, categories and numbers, and how each is written back. */
class ColumnsTest {
    private static final ReadOptions MIXED = DEFAULTS.withCategories(true);
    private static final String TREES = """
            name,kind,a,soil,b
            t1,oak,1.5,wet,2
            t2,,2.5,dry,3
            t3,elm,,dry,4
            t4,oak,4.5,NA,5
            t5,elm,5.5,wet,6
            """;

    private static String lines(String header, IntFunction<String> line) {
        return IntStream.range(0, 12).mapToObj(line).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    private static String filled(Measurements data, double... estimate) {
        return new String(
                Samples.written(".csv", file -> Writers.filled(file, data, row -> estimate)), StandardCharsets.UTF_8);
    }

    private static Arguments column(String name, IntFunction<Object> field) {
        return Arguments.of(name, field);
    }

    static Stream<Arguments> labels() {
        return Stream.of(
                column("place", row -> "0" + (2134 + 271 * (row * 5 % 12))),
                column("zip", row -> row == 3 ? "" : 90210 - 17 * (row % 5)),
                column("postcode", row -> (1012 + row) + " AB"),
                column("order", row -> 1234567890123456789L + 1_000_003L * (row * 5 % 12)),
                column("userId", row -> 7 + row * 5 % 12),
                column("notes", row -> ""),
                column("obs", row -> row + 1),
                column("Jahr", row -> 2020 - 5 * row),
                column("year", row -> 2007 + row / 5),
                column("logged", row -> 1_700_000_000 + 600 * row + (row > 9 ? 9_000_000 : 0)),
                column("created_at", row -> (1_700_000_000 + row * 5 % 12) + ".250"),
                column("date", row -> 20240128 + row + (row > 3 ? 69 : 0)));
    }

    @ParameterizedTest
    @MethodSource("labels")
    void labelsComeBackAsWrittenWhereverTheyStand(String name, IntFunction<Object> field) {
        for (String shape : List.of("@,a,b,c", "a,@,b,c", "a,b,c,@")) {
            String text = lines(
                    shape.replace("@", name),
                    row -> shape.replace("a", row * row + ".5")
                            .replace("b", row % 5 + ".25")
                            .replace("c", "-" + (1 + row % 3))
                            .replace("@", "" + field.apply(row)));
            Measurements data = read(text);
            assertThat(data.colLabels()).containsExactly("a", "b", "c");
            assertThat(filled(data, 0, 0, 0)).isEqualTo(text);
        }
    }

    static Stream<Arguments> measurements() {
        return Stream.of(
                column("time", row -> 30 + row * 5 % 12),
                column("year", row -> row == 3 ? "" : 1970 + row * 5 % 12),
                column("ID", row -> row == 3 ? "" : 40 + row % 5),
                column("time_ns", row -> row == 3 ? "" : 20_000_000 * (1 + row % 5)),
                column("has_phone", row -> row == 3 ? "" : row % 2),
                column("China", row -> 1_300_000_000 + 70_001 * row * row),
                column("weight", row -> 1800 + row * row),
                column("typed", row -> row == 3 ? "05" : row));
    }

    @ParameterizedTest
    @MethodSource("measurements")
    void numbersThatOnlyResembleLabelsAreFitted(String name, IntFunction<Object> field) {
        String text = lines(name + ",a,b", row -> field.apply(row) + "," + row * row + ".5," + row % 5);
        assertThat(read(text).colLabels()).containsExactly(name, "a", "b");
    }

    @Test
    void aFormThatTheColumnsShareIsNoLabel() {
        assertThat(read(lines("a,b,c,d", row -> (row + 1) + "," + 2 * (row + 1) + ",0.5,"))
                        .cols())
                .isEqualTo(4);
        assertThat(read(lines("a,b", row -> "0" + row % 7 + ",00" + row % 5)).cols())
                .isEqualTo(2);
    }

    @Test
    void theShortestRunOfLabelsThatTellsRowsApartIsTheirId() {
        String crops = "region,crop,soil,a,b\nNorth,rye,wet,1,\nNorth,oat,dry,2,3\nSouth,rye,dry,,4\nSouth,oat,wet,4,5";
        assertThat(show(read(crops, MIXED)))
                .isEqualTo("[North / rye, North / oat, South / rye, South / oat] [soil, a, b]"
                        + " 1 1 ? / 0 2 3 / 0 ? 4 / 1 4 5");
        assertThat(read("land,year,a,b\nFR,2001,1,\nFR,2002,,3\nES,2001,2,4").rowLabels())
                .containsExactly("FR / 2001", "FR / 2002", "ES / 2001");
    }

    @Test
    void aYearThatTheIdDoesNotNeedIsFitted() {
        assertThat(read("film,year,a,b\nx,2001,1,\ny,1999,,3\nz,2001,2,4").colLabels())
                .containsExactly("year", "a", "b");
    }

    @Test
    void textWithFewLevelsIsACategory() {
        Measurements data = read(TREES, MIXED);
        assertThat(show(data))
                .isEqualTo(
                        "[t1, t2, t3, t4, t5] [kind, a, soil, b] 1 1.5 1 2 / ? 2.5 0 3 / 0 ? 0 4 / 1 4.5 ? 5 / 0 5.5 1 6");
        assertThat(IntStream.range(0, 4).mapToObj(data::levels))
                .containsExactly(List.of("elm", "oak"), List.of(), List.of("dry", "wet"), List.of());
        assertThat(data.warnings()).isEmpty();
        assertThat(filled(data, 1, 9, 0, 9))
                .isEqualTo(TREES.replace("t2,", "t2,oak")
                        .replace("elm,,", "elm,9,")
                        .replace("NA", "dry"));
        assertThat(read(TREES).colLabels()).containsExactly("a", "b");
    }

    @Test
    void categoriesAloneMakeATable() {
        assertThat(show(read("pain,zone\nnone,NA\nmild,EU\nnone,EU\nmild,NA\n?,\nmild,EU", MIXED)))
                .isEqualTo("[1, 2, 3, 4, 5, 6] [pain, zone] 1 1 / 0 0 / 1 0 / 0 1 / ? ? / 0 0");
    }

    @Test
    void namesRemarksAndDatesAreLabels() {
        String text = lines(
                "a,b,town,notes,sown",
                row -> row % 5 + ".5,1.5,town " + row % 10 + "," + (row % 2 == 0 ? "ok" : "late") + ",2024-03-0"
                        + (1 + row % 2));
        assertThat(read(text, MIXED).colLabels()).containsExactly("a", "b");
    }

    @Test
    void aGivenRoleOverridesTheGuess() {
        ReadOptions options = DEFAULTS.withRole("year", ColumnRole.NUMERIC)
                .withRole("2", ColumnRole.LABEL)
                .withRole("grade", ColumnRole.CATEGORY);
        Measurements data = read("year,lot,grade\n2001,1.50,10\n2002,2.50,9\n2003,3.50,", options);
        assertThat(show(data)).isEqualTo("[1.50, 2.50, 3.50] [year, grade] 2001 1 / 2002 0 / 2003 ?");
        assertThat(data.levels(1)).containsExactly("9", "10");
    }

    @Test
    void aRoleThatCannotBeHeededIsRefusedWithThePlace() {
        assertThatThrownBy(() -> read(TREES, MIXED.withRole("kin", ColumnRole.LABEL)))
                .hasMessageContaining("--column names 'kin'");
        assertThatThrownBy(() -> read(TREES, MIXED.withRole("soil", ColumnRole.NUMERIC)))
                .hasMessageContaining("line 2: in column 'soil', 'wet' is not a number");
        assertThatThrownBy(() -> read("row,col,value\na,x,1", MIXED.withRole("x", ColumnRole.CATEGORY)))
                .hasMessageContaining("only in a table");
        assertThatThrownBy(() -> read("row,col,value\na,x,1", MIXED.withRole("y", ColumnRole.NUMERIC)))
                .hasMessageContaining("--column names 'y'");
    }

    @Test
    void laterDataAreReadWithTheModelsLevels() {
        Measurements fitted = read(TREES, MIXED);
        ReadOptions known = MIXED.withKnownColumns(fitted.colLabels(), fitted::levels);
        Measurements table = read("name,soil,kind,b\nt6,wet,ash,7\nt7,,oak,8", known);
        assertThat(show(table)).isEqualTo("[t6, t7] [soil, kind, b] 1 ? 7 / ? 1 8");
        assertThat(table.warnings()).singleElement().asString().contains("'kind'", "'ash'", "a gap");
        assertThat(show(read("name,kind,b\nt6,oak,7", known))).isEqualTo("[t6] [kind, b] 1 7");
        Measurements triplets = read("row,col,value\nt6,kind,oak\nt6,a,2.5\nt7,kind,ash", known);
        assertThat(filled(triplets, 0, 9)).isEqualTo(",kind,a\nt6,oak,2.5\nt7,elm,9\n");
        assertThat(triplets.warnings()).singleElement().asString().contains("'ash'");
    }
}
