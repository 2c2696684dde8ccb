package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Codes for gaps and columns of labels, from a file to the filled file. */
class GapCodesTest extends Workspace {
    private static final String CODED = "a,zip,b,c\n1,02134,2,4\n2,10001,@,8\n3,00501,6,#\n5,60601,10,20\n";

    @Test
    void aCodeIsFilledAndTheSummarySaysSo() throws IOException {
        write("t.csv", CODED.replaceAll("[@#]", "-999"));
        assertThat(run("fit @t.csv --filled @f.csv --json" + EXACT).json().get("/warnings/0"))
                .contains("-999", "gap");
        assertFilled();
        assertThat(run("fit @t.csv --keep-codes --json" + EXACT).number("/measurements"))
                .isEqualTo(12);
    }

    @Test
    void missingNamesOthers() throws IOException {
        write("t.csv", CODED.replace("@", "-1").replace("#", "n.d."));
        run("fit @t.csv --missing -1 --missing n.d. --filled @f.csv" + EXACT).succeeded();
        assertFilled();
    }

    private void assertFilled() throws IOException {
        assertThat(read("f.csv").get(1)).isEqualTo("1,02134,2,4");
        assertThat(field("f.csv", 3, 3)).isCloseTo(4, within(1e-4));
        assertThat(field("f.csv", 4, 4)).isCloseTo(12, within(1e-4));
    }
}
