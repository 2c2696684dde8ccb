package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the commands of docs/tables.md, and checks what the page says of their results. */
class TablesPageTest extends Workspace {

    @Test
    void thePagesCommandsDoWhatItSays() throws IOException {
        List<Run> runs = Pattern.compile("(?m)^rankfit (.*)$")
                .matcher(Files.readString(Path.of("../docs/tables.md")))
                .results()
                .map(line -> line.group(1)
                        .replaceAll(" ([\\w-]+\\.(csv|npz|html))", " @$1")
                        .replace("examples/", "../examples/"))
                .map(line -> run(line).succeeded())
                .toList();

        assertThat(runs).hasSize(3);
        assertThat(runs.get(0).out())
                .contains("kept as labels: column 'postcode'")
                .containsPattern("district +category")
                .containsPattern("price +log")
                .containsPattern("repairs +count")
                .containsPattern("garden +binary")
                .containsPattern("stars +number +1 to 5");
        assertThat(read("filled.csv").get(2)).isEqualTo("F002,02315,hills,gas,78.8,3,38,137000,147,1,1,3");
        assertThat(read("filled.csv")).hasSize(241).noneMatch(line -> line.contains(",,") || line.endsWith(","));
        assertThat(field("filled.csv", 18, 5)).isEqualTo(720);
        assertThat(field("cleaned.csv", 18, 5)).isBetween(62.0, 82.0);
        assertThat(read("outliers.csv").get(1)).startsWith("F017,area,720,");
        assertThat(read("whole.csv").subList(1, 241)).allMatch(line -> line.matches("([^,]+,){5}\\d,.*,[01],[^,]+"));
        assertThat(read("new.csv")).hasSize(4).noneMatch(line -> line.contains(",,"));
        // The prices were made with noise of 6%.
        assertThat(read("ranges.csv"))
                .filteredOn(line -> line.startsWith("F242,price,"))
                .singleElement()
                .satisfies(line -> assertThat(field(line, 5) / field(line, 4)).isBetween(1.1, 4.0));
    }
}
