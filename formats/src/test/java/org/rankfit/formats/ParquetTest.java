package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.rankfit.formats.Samples.DEFAULTS;
import static org.rankfit.formats.Samples.show;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
    /** The script there says how other programs wrote these files. */
    private static final Path SAMPLES = Path.of("src", "test", "resources", "parquet");

    @TempDir
    Path folder;

    private static Path sample(String name) {
        return SAMPLES.resolve(name + ".parquet");
    }

    private static Measurements read(Path file) {
        return Readers.measurements(file, DEFAULTS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pandas-snappy.parquet",
                "pandas-multiindex.parquet",
                "fastparquet-lz4.parquet",
                "arrow-v2.parquet",
                "polars-zstd.parquet",
                "duckdb-plain.parquet",
                "duckdb-parts",
                "spark-lz4.parquet"
            })
    void everyProgramsTripletsAreTheSame(String name) {
        Path file = SAMPLES.resolve(name);
        assertThat(show(read(file))).isEqualTo("[ann, bo b/é, cy] [1, 2] 4.5 3 / ? -0.25 / 2 ?");
        Cells cells = Readers.cells(file, DEFAULTS);
        assertThat(cells.count()).isEqualTo(5);
        assertThat(cells.row(3) + " " + cells.col(3)).isEqualTo("bo b/é 2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"index-default|[1, 2, 3]", "index-named|[205, 101, 150]", "index-range|[10, 20, 30]"})
    void pandasIndexLabelsTheRows(String name, String labels) {
        assertThat(show(read(sample(name)))).isEqualTo(labels + " [a, b] 1.5 4 / ? 5 / 3 ?");
    }

    @Test
    void everyTypeKeepsItsValue() {
        List<String> fields = Source.read(
                sample("types"),
                source -> ParquetRows.read(
                        source, DEFAULTS, sheet -> sheet.sample.get(0).texts()));
        assertThat(fields.stream().map(Labels::unescape))
                .containsExactly(
                        "2024-01-31",
                        "2024-01-31T10:30:00.250",
                        "2024-01-31T10:30:00.250Z",
                        "10:30:00.250",
                        "00000000-0000-0000-0000-0000000000ff",
                        "'=1",
                        "18446744073709551615",
                        "4294967295",
                        "-9007199254740993",
                        "-12345678901234567890.125",
                        "0.1",
                        "1.5",
                        "",
                        "",
                        "true");
        assertThat(show(read(sample("spark-int96")))).isEqualTo("[1969-12-31T10:30:00.250] [2024-01-31] 1.5");
    }

    @ParameterizedTest
    @CsvSource({"nested,column 'tags' is nested", "binary,column 'photo' holds neither", "brotli,compressed with BROTLI"
    })
    void whatIsNotServedIsRefusedByName(String name, String cause) {
        assertThatThrownBy(() -> read(sample(name)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aFileThatIsCutAnywhereSaysSo() throws IOException {
        byte[] whole = Files.readAllBytes(sample("duckdb-plain"));
        for (int length = 5; length < whole.length; length++) {
            Path cut = Files.write(folder.resolve("cut.parquet"), Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> read(cut)).hasMessageContainingAll("cut.parquet", "cut short");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"arrow-v2", "polars-zstd", "spark-lz4", "pandas-multiindex", "types"})
    void damageGivesOnlyInputErrors(String name) throws IOException {
        byte[] whole = Files.readAllBytes(sample(name));
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 200; trial++) {
            byte[] bytes = whole.clone();
            bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            Path file = Files.write(folder.resolve("bad.parquet"), bytes);
            Throwable failure = catchThrowable(() -> read(file));
            if (failure != null) {
                assertThat(failure).isInstanceOf(InputException.class);
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void aChangedValueFailsItsChecksum() throws IOException {
        byte[] bytes = Files.readAllBytes(triplets("a.parquet", "ann", "x"));
        bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("ann")] = 'A';
        Path file = Files.write(folder.resolve("a.parquet"), bytes);
        assertThatThrownBy(() -> read(file)).hasMessageContaining("damaged in column 'row'");
    }

    @Test
    void limitsAreCheckedFromTheFooter() throws IOException {
        Path tall = withFooter(
                footer -> footer.setNum_rows(1L << 32).getRow_groups().get(0).setNum_rows(1L << 32));
        assertThatThrownBy(() -> read(tall)).hasMessageContaining("4,294,967,296 rows and 3 columns");
        Path swollen = withFooter(footer ->
                footer.getRow_groups().get(0).getColumns().get(0).getMeta_data().setTotal_uncompressed_size(1L << 30));
        assertThatThrownBy(() -> read(swollen)).hasMessageContaining("expands to more than");
    }

    @Test
    void aFolderIsOneTable() throws IOException {
        triplets("part-10.parquet", "c", "x");
        triplets("part-2.parquet", "b", "x");
        Writers.rows(folder.resolve("part-0.parquet"), List.of(OutputColumn.numbers("none")), out -> {});
        Writers.rows(
                folder.resolve("part-11.parquet"),
                List.of(
                        OutputColumn.numbers("value"),
                        new OutputColumn("col", List.of("y")),
                        new OutputColumn("row", List.of("d"))),
                out -> out.number(7).label("y").label("d").endRow());
        Files.writeString(folder.resolve("_SUCCESS"), "");
        Files.writeString(folder.resolve(".part-2.parquet.crc"), "crc");
        assertThat(show(read(folder))).isEqualTo("[b, c, d] [x, y] 1 ? / 1 ? / ? 7");
        assertThatThrownBy(() -> Outputs.besides(folder).matrix(folder.resolve("part-2.parquet")))
                .hasMessageContaining("also an input");

        Path last = Files.copy(sample("polars-zstd"), folder.resolve("part-12.parquet"));
        assertThatThrownBy(() -> read(folder)).hasMessageContainingAll("part-12.parquet", "lacks the column 'row'");
        Files.writeString(last, "");
        assertThatThrownBy(() -> read(folder)).hasMessageContainingAll("part-12.parquet", "cut short");
        Files.writeString(last, "a,b");
        assertThatThrownBy(() -> read(folder)).hasMessageContaining("'part-12.parquet' in it is not a Parquet file");
        Files.createDirectory(folder.resolve("_delta_log"));
        assertThatThrownBy(() -> read(folder)).hasMessageContaining("out of date");
    }

    @Test
    void aNullIdIsRefusedWithItsRow() {
        Path file = triplets("a.parquet", "", "x");
        assertThatThrownBy(() -> read(file)).hasMessageContaining("line 1: the row id is empty");
    }

    @Test
    void noRowIsANoteOrLeftOut() {
        Path file = folder.resolve("a.parquet");
        List<OutputColumn> columns =
                List.of(new OutputColumn("who", List.of("a")), OutputColumn.numbers("1"), OutputColumn.numbers("2"));
        Writers.rows(
                file,
                columns,
                out -> out.label("# a")
                        .number(1)
                        .number(2)
                        .endRow()
                        .label("Source: b")
                        .label("")
                        .label("")
                        .endRow());
        assertThat(show(read(file))).isEqualTo("[# a, Source: b] [1, 2] 1 2 / ? ?");
        Writers.rows(
                file,
                columns.subList(1, 3),
                out -> out.number(1).number(2).endRow().label("").label("").endRow());
        assertThat(show(read(file))).isEqualTo("[1, 2] [1, 2] 1 2 / ? ?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5,2\n3,1e-300\n",
                "a,1,2\nb,3,4\n",
                ",x,y\n007,1,2\n7,3,4\n",
                "id,x,x\n9007199254740993,1,2\n-4,3,4\n",
                "PAR1,x,y\n=a,1,2\n''=b,3,4\n",
                "when,x,y\n2024-01-31,1,2\n0001-01-01,3,4\n",
                "when,x,y\n2024-01-31,1,2\n1960-01-01T10:00:00.250,3,4\n",
                "when,x,y\n2024-01-31T00:00:00Z,1,2\n2024-02-01T10:00:00Z,3,4\n",
                "when,x,y\n2024-01-31T00:00,1,2\n2024-02-01T10:00:00,3,4\n"
            })
    void aTableComesBackAsItWasWritten(String text) {
        Measurements data = Samples.read(text);
        Path file = folder.resolve("a.parquet");
        Writers.filled(file, data, row -> new double[data.cols()]);
        assertThat(show(read(file))).isEqualTo(show(data));
        assertThat(read(file).hasUnnamedColumns()).isEqualTo(data.hasUnnamedColumns());
    }

    @Test
    void manyGroupsOfRowsKeepEveryBit() {
        double[] values =
                new Random(1).doubles(300_000).map(value -> Math.tan(3 * value)).toArray();
        Path file = folder.resolve("a.parquet");
        Writers.vector(file, values);
        assertThat(Readers.vector(file, DEFAULTS)).isEqualTo(values);
    }

    private Path triplets(String name, String row, String col) {
        Path file = folder.resolve(name);
        Writers.rows(
                file,
                List.of(
                        new OutputColumn("row", List.of(row)),
                        new OutputColumn("col", List.of(col)),
                        OutputColumn.numbers("value")),
                out -> out.label(row).label(col).number(1).endRow());
        return file;
    }

    private Path withFooter(Consumer<FileMetaData> change) throws IOException {
        byte[] bytes = Files.readAllBytes(sample("duckdb-plain"));
        ByteBuffer tail = ByteBuffer.wrap(Arrays.copyOfRange(bytes, bytes.length - 8, bytes.length))
                .order(ByteOrder.LITTLE_ENDIAN);
        int start = bytes.length - 8 - tail.getInt(0);
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, tail.getInt(0)));
        change.accept(footer);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, start);
        Util.writeFileMetaData(footer, out);
        out.write(tail.putInt(0, out.size() - start).array());
        return Files.write(folder.resolve("changed.parquet"), out.toByteArray());
    }
}
