package org.rankfit.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankfit.tests.manual.Page.Block;

/** Runs every command of the manual, and checks what the pages say of the results. */
class ManualCommandsTest {

    @ParameterizedTest
    @MethodSource("org.rankfit.tests.manual.Page#manual")
    void aPagesCommandsDoWhatItSays(Page page, @TempDir Path folder) throws IOException, InterruptedException {
        Terminal terminal = new Terminal(folder);
        for (Block block : page.blocks("sh")) {
            run(block, terminal);
        }
        switch (page.name()) {
            case "docs/tables.md" -> checkTables(terminal);
            case "docs/recommenders.md" -> checkRecommenders(terminal);
            case "docs/sensing.md" -> checkSensing(terminal);
            default -> {}
        }
    }

    @ParameterizedTest
    @MethodSource("org.rankfit.tests.manual.Page#manual")
    void noCommandHidesInAnotherKindOfBlock(Page page) {
        assertThat(page.prose()).doesNotContain("```");
        assertThat(page.prose().lines().filter(line -> line.matches(" {4,}(\\S*rankfit|\\S+/run|mvn|java) .*")))
                .isEmpty();
        assertThat(page.blocks()).extracting(Block::language).isSubsetOf("sh", "text", "java", "xml", "c");
    }

    @Test
    void aCommandThatNothingRunsIsNotCovered() throws IOException {
        for (String command : List.of("mvn deploy", ".ci/run format nothing", "rankfit info | sort")) {
            assertThat(Terminal.canRun(command) || RunElsewhere.covers(command))
                    .as(command)
                    .isFalse();
        }
    }

    private static void run(Block block, Terminal terminal) throws IOException, InterruptedException {
        StringBuilder printed = new StringBuilder();
        for (String command : block.commands()) {
            if (Terminal.canRun(command)) {
                printed.append(terminal.run(command));
            } else {
                assertThat(RunElsewhere.covers(command))
                        .as("RunElsewhere names what runs '%s'", command)
                        .isTrue();
            }
        }
        if (!printed.isEmpty()) {
            for (String line : block.output()) {
                assertThat(withoutFigures(printed.toString())).contains(withoutFigures(line));
            }
        }
    }

    /** Figures, and so the widths of columns, differ a little between machines. A page may cut them short by "…". */
    private static String withoutFigures(String text) {
        return text.replace("…", "")
                .replaceAll("-?\\d[\\d.]*(E-?\\d+)?", "0")
                .replaceAll(" +", " ")
                .strip();
    }

    private static void checkTables(Terminal terminal) throws IOException {
        assertThat(terminal.output(1))
                .contains("kept as labels: column 'postcode'")
                .containsPattern("repairs +count")
                .containsPattern("garden +binary")
                .containsPattern("stars +number +1 to 5");
        List<String> filled = terminal.read("filled.csv");
        assertThat(filled).hasSize(241).noneMatch(line -> line.contains(",,") || line.endsWith(","));
        assertThat(filled.get(2)).isEqualTo("F002,02315,hills,gas,78.8,3,38,137000,147,1,1,3");
        assertThat(field(filled.get(17), 5)).isEqualTo(720);
        assertThat(field(terminal.read("cleaned.csv").get(17), 5)).isBetween(62.0, 82.0);
        assertThat(terminal.read("outliers.csv").get(1)).startsWith("F017,area,720,");
        assertThat(terminal.read("whole.csv").subList(1, 241))
                .allMatch(line -> line.matches("([^,]+,){5}\\d,.*,[01],[^,]+"));
        assertThat(terminal.read("new.csv")).hasSize(4).noneMatch(line -> line.contains(",,"));
        // The prices were made with noise of 6%.
        assertThat(terminal.read("ranges.csv"))
                .filteredOn(line -> line.startsWith("F242,price,"))
                .singleElement()
                .satisfies(line -> assertThat(field(line, 5) / field(line, 4)).isBetween(1.1, 4.0));
    }

    private static void checkRecommenders(Terminal terminal) {
        assertThat(terminal.output(2).lines().skip(1)).hasSize(3).allMatch(line -> line.startsWith("ann,jazz-"));
        assertThat(terminal.output(3).lines().skip(1))
                .hasSize(3)
                .allMatch(line -> line.matches("zoe,metal-(?!02|07|11).*"));
        assertThat(terminal.output(4).lines().skip(1)).hasSize(3).allMatch(line -> line.startsWith("folk-03,folk-"));
        assertThat(terminal.output(6)).contains("ann,jazz-20,").doesNotContain("folk-20", "metal-20");
    }

    private static void checkSensing(Terminal terminal) {
        assertThat(terminal.output(1)).contains("390 measurements");
        assertThat(terminal.output(2)).contains("Rank 2 fit");
        assertThat(testRmse(terminal.output(2))).isLessThan(0.1);
        assertThat(testRmse(terminal.output(3))).isGreaterThan(1);
    }

    private static double testRmse(String summary) {
        return Pattern.compile("Test: RMSE (\\S+)")
                .matcher(summary)
                .results()
                .mapToDouble(match -> Double.parseDouble(match.group(1)))
                .findFirst()
                .orElseThrow();
    }

    /** Counts from 1. */
    private static double field(String line, int field) {
        return Double.parseDouble(line.split(",", -1)[field - 1]);
    }
}
