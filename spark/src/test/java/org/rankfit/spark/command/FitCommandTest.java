package org.rankfit.spark.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.Fit;
import org.rankfit.spark.Cases;
import org.rankfit.spark.RankfitModel;

class FitCommandTest {
    @TempDir
    static Path folder;

    private record Run(int status, String out, String err) {
        JsonNode json() throws IOException {
            assertThat(status).as(err).isZero();
            return new ObjectMapper().readTree(out);
        }
    }

    @BeforeAll
    static void writeFiles() throws IOException {
        Dataset<Row> cells = Cases.spark()
                .range(900)
                .selectExpr(
                        "sin(id % 30) * cos(id div 30) + 0.1 * rand(1) as rating",
                        "id % 30 as userId", "id div 30 as movieId");
        cells.write().parquet(at("parts"));
        try (Stream<Path> parts = Files.list(folder.resolve("parts"))) {
            byte[] whole =
                    Files.readAllBytes(parts.filter(part -> part.toString().endsWith(".parquet"))
                            .findAny()
                            .orElseThrow());
            Files.write(folder.resolve("cut.parquet"), Arrays.copyOf(whole, whole.length / 2));
            Files.createDirectory(folder.resolve("halves"));
            Files.write(folder.resolve("halves/a.parquet"), whole);
            Files.write(folder.resolve("halves/b.parquet"), Arrays.copyOf(whole, whole.length / 2));
        }
        Files.writeString(folder.resolve("test.csv"), "3;4;1\n03;4;2\n5;6;NA\n");
        Files.writeString(folder.resolve("word.csv"), "row,col,value\n1,1,2\n1,2,good\n");
        Files.writeString(folder.resolve("noid.csv"), "row,col,value\n1,1,2\n,2,3\n");
        Files.writeString(folder.resolve("short.csv"), "row,col,value\n1,1,2\n1,2\n");
        Files.writeString(folder.resolve("pairs.csv"), "user,item\na,x\na,y\nb,x\nc,z\nd,x\nd,y\n");
        Files.writeString(folder.resolve("wanted.csv"), "user,item\nb,y\nb,unheard\n");
        Files.writeString(folder.resolve("empty.csv"), "");
    }

    @Test
    void scoresAndSavesAModelThatTheLibraryOpens() throws IOException {
        JsonNode json = fit(
                        at("parts"), "--test", at("test.csv"), "--json", "--model", at("m.npz"), "--save", at("saved"))
                .json();
        Fit fit = Fit.load(folder.resolve("m.npz"));

        assertThat(json.fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder(
                        ("rows cols measurements rank effectiveRank loss backend converged iterations objective trainRmse"
                                        + " noiseScale outliers time trials choices input warnings seconds test")
                                .split(" "));
        assertThat(json.at("/choices/0").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("name", "asked", "used", "reason");
        assertThat(fit.predict("3", "4")).isCloseTo(Math.sin(3) * Math.cos(4) + 0.05, within(0.05));
        assertThat(json.at("/test/mae").asDouble())
                .isCloseTo((3 - fit.predict("3", "4") - fit.predict("03", "4")) / 2, within(1e-9));
        assertThat(json.at("/test/cells").asInt()).isEqualTo(2);
        assertThat(json.at("/test/unknown").asInt()).isEqualTo(1);
        assertThat(RankfitModel.load(at("saved")).summary().measurements()).isEqualTo(900);
    }

    @Test
    void ranksHeldOutClicks() throws IOException {
        JsonNode test = fit(at("pairs.csv"), "--implicit", "--test", at("wanted.csv"), "--json")
                .json()
                .get("test");

        assertThat(test.get("ndcg10").asDouble()).isCloseTo(1 / (1 + Math.log(2) / Math.log(3)), within(1e-12));
        assertThat(test.get("precision10").asDouble()).isEqualTo(0.1);
        assertThat(test.get("recall10").asDouble()).isEqualTo(0.5);
        assertThat(test.get("unknown").asInt()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            cut.parquet |                     | cut.parquet cannot be read; it may be cut off
            halves      |                     | b.parquet cannot be read; it may be cut off
            word.csv    |                     | word.csv: the value 'good' is no number
            noid.csv    |                     | the column 'row' is null in 1 row
            short.csv   |                     | short.csv cannot be read
            pairs.csv   |                     | For pairs of ids alone, give --implicit
            empty.csv   |                     | empty.csv is empty
            absent.csv  |                     | absent.csv does not exist
            parts       | --columns=a,b,c     | has no column 'a'
            parts       | --nonnegative       | --nonnegative is not served on Spark
            parts       | --model=no/such.npz | is no writable folder
            """)
    void badInputGetsOneSentence(String data, String option, String message) {
        Run run = option == null ? fit(at(data)) : fit(at(data), option);

        assertThat(run.err).startsWith("rankfit: ").contains(message).doesNotContain("\tat ");
        assertThat(run.status).isEqualTo(2);
    }

    private static String at(String name) {
        return folder.resolve(name).toString();
    }

    private static Run fit(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.concat(Stream.of("fit"), Stream.of(args)).toArray(String[]::new));
        return new Run(status, out.toString(), err.toString());
    }
}
