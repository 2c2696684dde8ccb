package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankfit.formats.Samples.DEFAULTS;
import static org.rankfit.formats.Samples.show;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest {
    private static final String HEADER = row(text("n"), text("x"), text("y"));

    private final Map<String, String> parts = new HashMap<>();
    private String relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private String settings = "";
    private String merges = "";
    private ReadOptions options = DEFAULTS;

    private static String text(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    private static String row(Object... cells) {
        StringBuilder row = new StringBuilder("<row>");
        for (Object cell : cells) {
            row.append(cell instanceof Number ? "<c><v>" + cell + "</v></c>" : cell);
        }
        return row + "</row>";
    }

    /** Makes this format style 1, and a built-in date style 2. */
    private void style(String format) {
        parts.put(
                "xl/styles.xml",
                "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='" + format + "'/></numFmts>"
                        + "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>"
                        + "<cellXfs><xf numFmtId='0'/><xf numFmtId='164'/><xf numFmtId='14'/></cellXfs></styleSheet>");
    }

    private String link(String type, String id, String target) {
        return "<Relationship Type='" + relations + "/" + type + "' Id='" + id + "' Target='" + target + "'/>";
    }

    /** Reads a workbook of a sheet of notes and then these rows. */
    private Measurements read(String... rows) throws IOException {
        parts.put(
                "_rels/.rels", "<Relationships>" + link("officeDocument", "w", "xl/workbook.xml") + "</Relationships>");
        parts.put(
                "xl/_rels/workbook.xml.rels",
                "<Relationships>" + link("worksheet", "a", "/xl/Data.xml") + link("worksheet", "b", "notes.xml")
                        + link("styles", "c", "styles.xml") + link("sharedStrings", "d", "strings.xml")
                        + "</Relationships>");
        parts.put(
                "xl/workbook.xml",
                "<workbook xmlns:r='" + relations + "'>" + settings
                        + "<sheets><sheet name='Notes' sheetId='2' r:id='b'/>"
                        + "<sheet name='Data' sheetId='1' r:id='a'/></sheets></workbook>");
        parts.put("xl/notes.xml", "<worksheet><sheetData>" + row(text("Read me")) + "</sheetData></worksheet>");
        parts.put(
                "xl/data.xml",
                "<worksheet><sheetData>" + String.join("", rows) + "</sheetData>" + merges + "</worksheet>");
        Map<String, byte[]> bytes = new HashMap<>();
        parts.forEach((name, xml) -> bytes.put(name, xml.getBytes(StandardCharsets.UTF_8)));
        return Samples.withFile(".xlsx", Samples.zip(bytes), file -> Readers.measurements(file, options));
    }

    @ParameterizedTest
    @ValueSource(strings = {".", ","})
    void theFirstSheetOfNumbersIsReadLikeText(String mark) throws IOException {
        style("0.0");
        Measurements sheet = read("""
                <row r='1'><c r='B1' t='inlineStr'><is><t>A title</t></is></c></row>
                <row r='3'><c r='C3'><v>2001</v></c><c r='D3'><v>2002</v></c></row>
                <row r='4'><c r='B4' s='2'><v>45292</v></c><c r='C4'><v>1.5</v></c><c r='D4'><f>1+1</f><v>2</v></c></row>
                <row r='5'><c r='B5' s='2'><v>45293</v></c><c r='C5' t='inlineStr'><is><t>0%s3E-1</t></is></c></row>
                <row r='7'><c r='B7' t='inlineStr'><is><t>Rounded figures</t></is></c></row>
                """.formatted(mark));
        assertThat(show(sheet)).isEqualTo("[2024-01-01, 2024-01-02] [2001, 2002] 1.5 2 / 0.03 ?");
    }

    @Test
    void theStrictDialectIsReadWithoutStyles() throws IOException {
        relations = "http://purl.oclc.org/ooxml/officeDocument/relationships";
        parts.put(
                "xl/strings.xml",
                "<sst><si><t/></si><si><r><t>a</t></r><r><t>_x0026_b</t></r><rPh><t>guide</t></rPh></si></sst>");
        assertThat(show(read(HEADER, row("<c t='s'><v>1</v></c>", 1.5, "<c t='b'><v>1</v></c>"))))
                .isEqualTo("[a&b] [x, y] 1.5 1");
    }

    @Test
    void aBlankRowKeepsItsPlace() throws IOException {
        assertThat(show(read(
                        row(1.5, 2), row(3, 4), "<row r='4'><c><v>5</v></c></row>", "<row r='9'><c s='1'/></row>")))
                .isEqualTo("[1, 2, 3, 4] [1, 2] 1.5 2 / 3 4 / ? ? / 5 ?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<c t='str'><f>IF(1=1,\"\",0)</f><v></v></c>",
                "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>",
                "<c t='e'><v>#GETTING_DATA</v></c>"
            })
    void emptyResultsAndErrorsAreGaps(String cell) throws IOException {
        assertThat(show(read(HEADER, row(text("a"), cell, 2)))).isEqualTo("[a] [x, y] ? 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<v/>", "<v>0</v>"})
    void aFormulaThatWasNeverCalculatedIsRefused(String result) {
        settings = "<calcPr fullCalcOnLoad='1'/>";
        assertThatThrownBy(() -> read(HEADER, row(text("a"), 1, "<c><f>3*2.5</f>" + result + "</c>")))
                .hasMessageContaining("line 2: column 3 holds a formula that was never calculated");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            yyyy-mm-dd            | <c s='1'><f>DATE(2023,3,15)</f><v>45000</v></c> | 2023-03-15
            [$-409]d/m/yy h:mm;@  | <c s='1'><v>45000.416666666664</v></c>          | 2023-03-15T10:00
            h:mm:ss.00            | <c s='1'><v>0.75</v></c>                        | 18:00
            General               | <c t='d'><v>2023-03-15T00:00:00.000Z</v></c>    | 2023-03-15
            General               | <c t='d'><v>2023-03-15T10:00:00</v></c>         | 2023-03-15T10:00
            00000                 | <c s='1'><v>2134</v></c>                        | 02134
            General               | <c s='1'><v>1234567890123456789</v></c>         | 1234567890123456789
            """)
    void datesAndCodesAreLabels(String format, String cell, String label) throws IOException {
        style(format);
        assertThat(show(read(HEADER, row(cell, 1.5, 2)))).isEqualTo("[" + label + "] [x, y] 1.5 2");
    }

    @Test
    void daysMayCountFrom1904() throws IOException {
        style("0");
        settings = "<workbookPr date1904='true'/>";
        assertThat(read(HEADER, row("<c s='2'><v>43538</v></c>", 1.5, 2)).rowLabels())
                .containsExactly("2023-03-15");
    }

    @ParameterizedTest
    @ValueSource(strings = {"#,##0.00\\ _D_M", "0.0 \"days\"", "[$CHF-807] #,##0;[Red]-#,##0", "0.00 DM", "[h]:mm"})
    void lettersInAFormatOfNumbersMakeNoDate(String format) throws IOException {
        style(format);
        assertThat(show(read(HEADER, row(text("a"), "<c s='1'><v>4.5</v></c>", 2))))
                .isEqualTo("[a] [x, y] 4.5 2");
    }

    @Test
    void aMergedLabelBelongsToEachOfItsRows() throws IOException {
        merges = "<mergeCells><mergeCell ref='A2:A3'/><mergeCell ref='A4:A5'/></mergeCells>";
        options = DEFAULTS.withLayout("table");
        Measurements data = read(
                HEADER,
                row(text("North"), text("rye"), 1),
                row("<c/>", text("oat"), 2),
                row(text("South"), text("rye"), 3),
                row("<c/>", text("oat"), 4));
        assertThat(data.rowLabels()).containsExactly("North / rye", "North / oat", "South / rye", "South / oat");
    }

    @Test
    void aStrayCellFarAwayIsRefused() {
        assertThatThrownBy(() -> read(row(1, 2), "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row>"))
                .hasMessageContaining("1048576 rows and 16384 columns");
    }
}
