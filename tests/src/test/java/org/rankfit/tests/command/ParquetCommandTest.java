package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;

class ParquetCommandTest extends Workspace {

    @Test
    void parquetGivesWhatCsvGives() {
        assertThat(results("parquet")).isEqualTo(results("csv"));
    }

    private List<String> results(String extension) {
        List<String> printed = Stream.of(
                        "simulate --rows 30 --cols 20 --rank 2 --noise outliers --oversampling 4 --data @d.EXT --truth @t.EXT",
                        "fit @d.EXT --rank 2 --test @t.EXT --model @m.npz --filled @f.EXT --estimate @e.EXT --sparse @s.EXT"
                                + " --outliers @o.EXT --json",
                        "transform @m.npz @f.EXT --estimate @again.EXT",
                        "predict @m.npz @o.EXT",
                        "best @m.npz --except @d.EXT")
                .map(line -> {
                    Run run = run(line.replace("EXT", extension)).succeeded();
                    return line.startsWith("fit")
                            ? "" + run.number("/test/rmse")
                            : line.matches("(predict|best).*") ? run.out() : "";
                })
                .toList();
        Stream<String> written = Stream.of("d", "t", "f", "e", "s", "o", "again")
                .map(name -> {
                    Measurements data =
                            Readers.measurements(folder.resolve(name + "." + extension), ReadOptions.defaults());
                    return data.rowLabels() + " " + data.colLabels() + " " + Arrays.toString(data.values());
                });
        return Stream.concat(printed.stream(), written).toList();
    }

    @Test
    void weightsMayBeParquet() throws IOException {
        write("w.csv", "1,1,0\n1,1,1\n1,1,1\n");
        run("fit @w.csv --layout table --filled @w.parquet" + EXACT).succeeded();
        write("t.csv", "1,2,400\n2,4,8\n3,6,\n");
        run("fit @t.csv --weights @w.parquet --filled @f.csv" + EXACT).succeeded();
        assertThat(field("f.csv", 3, 3)).isBetween(11.99, 12.01);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPrivatePartMakesPrivateOutputs() throws IOException {
        Files.createDirectory(folder.resolve("parts"));
        write("t.csv", TABLE);
        run("fit @t.csv --filled @parts/0.parquet" + EXACT).succeeded();
        Files.setPosixFilePermissions(folder.resolve("parts/0.parquet"), PosixFilePermissions.fromString("rw-------"));
        run("fit @parts --layout table --model @m.npz" + EXACT).succeeded();
        assertThat(Files.getPosixFilePermissions(folder.resolve("m.npz")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void textLoadsNoneOfParquetsLibraries() throws IOException, InterruptedException {
        write("t.csv", TABLE);
        Run run = runProcess("-verbose:class", "", "fit @t.csv --filled @f.csv --outliers @o.csv" + EXACT);
        assertThat(run.succeeded().out())
                .contains("org.rankfit.formats.Readers")
                .doesNotContain("apache.parquet", "io.airlift", "org.slf4j");
    }
}
