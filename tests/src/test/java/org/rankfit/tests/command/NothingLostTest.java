package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class NothingLostTest extends Installation {

    @Test
    void aFileBehindStandardInputIsAnInput() throws Exception {
        Run run = sh("rankfit fit - --outliers t.csv" + EXACT + " < t.csv");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("t.csv", "also an input");
        assertThat(folder.resolve("t.csv")).hasContent(TABLE);

        assertThat(sh("chmod 600 t.csv; rankfit fit - --model m.npz" + EXACT + " < t.csv; ls -l m.npz")
                        .out())
                .contains("-rw-------");
    }

    @Test
    void aFullDiskBehindStandardOutputIsNamed() throws Exception {
        run("fit @t.csv --model @m.npz" + EXACT).succeeded();
        for (String command : List.of("info", "best m.npz", "--help")) {
            Run run = sh("rankfit " + command + " > /dev/full");
            assertThat(run.status()).as(command).isEqualTo(1);
            assertThat(run.err())
                    .containsOnlyOnce("standard output: No space left on device")
                    .doesNotContain("Exception");
        }
    }

    /** The run waits for a reader of its second output, a pipe, while its first is a draft. */
    @Test
    @Timeout(120)
    void theDraftsOfAKilledRunGoAndThoseOfALiveRunStay() throws Exception {
        sh("mkfifo pipe.csv").succeeded();
        Process waiting = shell("exec rankfit fit t.csv --model m.npz --filled pipe.csv" + EXACT)
                .start();
        try {
            while (drafts().stream()
                    .noneMatch(name -> Files.exists(folder.resolve(name).resolve("draft-m.npz")))) {
                assertThat(waiting.isAlive()).isTrue();
                Thread.sleep(20);
            }
            run("fit @t.csv --filled @f.csv" + EXACT).succeeded();
            assertThat(drafts()).hasSize(1);
        } finally {
            waiting.destroyForcibly().waitFor();
        }
        assertThat(drafts()).hasSize(1);
        sh("rankfit fit t.csv --filled f.csv" + EXACT).succeeded();
        assertThat(drafts()).isEmpty();
    }

    private List<String> drafts() throws IOException {
        return files().stream().filter(name -> name.startsWith(".")).toList();
    }
}
