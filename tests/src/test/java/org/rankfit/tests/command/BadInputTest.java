package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad input gives status 2 and a sentence with the cause and the place, and leaves every file as it was. */
class BadInputTest extends Workspace {

    private static final String OUTPUTS = " --json --model @old.npz --estimate @new.csv --outliers @odd.csv";

    @BeforeEach
    void writeInputs() throws IOException {
        write("t.csv", TABLE);
        write("infinite.csv", "1,2,4\n2,4,8\n3,6,Inf\n");
        write("ragged.csv", "1,2,4,5\n2,4,8,9,1\n3,6,,7\n4,8,1,2\n");
        write("word.csv", "row,col,value\na,x,1\nb,x,two\n");
        write("wide.csv", "1,-2,3\n-2,4,\n");
        write("empty.csv", "");
        write("short.csv", "1\n2\n3\n");
        write("cells.csv", "row,col\n0,0\n");
        write("old.npz", "an older model");
        Files.createDirectory(folder.resolve("folder.csv"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @absent.csv --rank 1                        | absent.csv
            @folder.csv --rank 1                        | folder.csv
            @empty.csv --rank 1                         | empty.csv
            @infinite.csv --rank 1                      | infinite.csv.*line 3
            @ragged.csv --rank 1                        | ragged.csv.*line 2
            @word.csv --rank 1                          | word.csv.*line 3.*two
            @t.csv --rank 5                             | rank.*3
            @t.csv --rank 0                             | rank.*0
            @t.csv --rank 1.5                           | --rank.*whole number
            @wide.csv --rank 1 --psd                    | square
            @t.csv --rank 1 --loss kernel --bandwidth 0 | bandwidth.*positive
            @t.csv --rank 1 --bandwidth -1              | bandwidth
            @t.csv --rank 1 --bandwidth NaN             | --bandwidth.*NaN
            @t.csv --rank 1 --loss squared --bandwidth 1 | bandwidth
            @t.csv --rank 1 --ridge -1                  | ridge.*-1
            @t.csv --rank 1 --ridge 2f                  | --ridge.*2f
            @t.csv --rank 1 --loss hubert               | hubert.*huber,
            @t.csv --rank 1 --solver newton             | newton.*lbfgs
            @t.csv --rank 1 --backend abacus            | abacus.*scalar
            @t.csv --rank 1 --start spectrum            | spectrum.*spectral.*model file
            @t.csv --rank 1 --start @short.csv          | short.csv
            @t.csv --rank 1 --threads 0                 | threads.*0
            @t.csv --rank 1 --max-iterations -1         | iterations.*-1
            @t.csv --rank 1 --tolerance -1              | tolerance.*-1
            @t.csv --rank 1 --layout wide               | triplets.*wide
            @t.csv --rank 1 --ranks 2                   | Did you mean --rank
            @t.csv --rank 1 --test @word.csv            | word.csv.*line 3
            - --rank 1 --test -                         | standard input
            @t.csv --rank 1 --filled @t.csv             | t.csv.*input
            @t.csv --rank 1 --filled @new.csv           | new.csv
            @t.csv --rank 1 --filled @absent/out.csv    | absent
            @t.csv --rank 1 --filled @folder.csv        | folder.csv
            @t.csv --rank 1 --filled @out.doc           | out.doc.*csv
            @short.csv --rank 1 --operator @t.csv       | t.csv.*npy
            """)
    void fitRefuses(String arguments, String message) throws IOException {
        assertRefused("fit " + arguments + OUTPUTS, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fix @t.csv                                           | Did you mean fit
            fit                                                  | DATA
            predict @absent.npz @cells.csv                       | absent.npz
            predict @old.npz @cells.csv                          | old.npz
            simulate --rows 9 --cols 9 --data @new.csv           | oversampling.*up to 1.24
            simulate --rank 301 --data @new.csv                  | rank.*300
            simulate --noise pink --data @new.csv                | pink.*gaussian
            simulate --level -1 --data @new.csv                  | level.*-1
            simulate --psd --data @new.csv                       | --psd.*--operator
            simulate --data @new.csv --truth @absent/truth.npy   | absent
            simulate --data @new.npy --operator @a.csv           | a.csv.*npy
            """)
    void otherCommandsRefuse(String commandLine, String message) throws IOException {
        assertRefused(commandLine, message);
    }

    @Test
    void sensingRefusesWhatDoesNotMatchItsOperator() throws IOException {
        run("simulate --rows 4 --rank 1 --data @y.npy --operator @a.npy").succeeded();
        Files.write(folder.resolve("cut.npy"), Arrays.copyOf(bytes("a.npy"), 1000));
        assertRefused("fit @short.csv --rank 1 --operator @a.npy" + OUTPUTS, "short.csv.*3.*a.npy.*70");
        assertRefused("fit @y.npy --rank 1 --operator @cut.npy" + OUTPUTS, "cut.npy");
        assertRefused("fit @y.npy --rank 1 --operator @y.npy" + OUTPUTS, "y.npy");
        assertRefused("fit @y.npy --rank 1 --operator @a.npy --filled @new.csv", "--filled.*--estimate");
        assertRefused("fit @y.npy --rank 1 --operator @a.npy --layout table", "--layout");
    }

    @Test
    void runningOutOfHeapGivesTheMend() throws Exception {
        Run run = runProcess("-Xmx32m", "", "simulate --rows 1000000 --data @new.csv");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(1).contains("out of memory", "JAVA_OPTS=-Xmx");
        assertThat(files()).doesNotContain("new.csv");
    }

    @Test
    void aBackendThatCannotLoadGivesTheMend() throws Exception {
        Run run = runProcess("-Xmx64m", "", "fit @t.csv --rank 1 --backend vector");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("--add-modules jdk.incubator.vector");
    }

    private void assertRefused(String commandLine, String message) throws IOException {
        List<String> before = files();
        Run run = run(commandLine);
        assertThat(run.status()).as(run.err()).isEqualTo(2);
        assertThat(run.err()).startsWith("rankfit: ").containsPattern(message).doesNotContain("Exception", "\tat ");
        assertThat(run.out()).isEmpty();
        assertThat(files()).isEqualTo(before);
        assertThat(read("old.npz")).containsExactly("an older model");
        assertThat(Files.readString(folder.resolve("t.csv"))).isEqualTo(TABLE);
    }
}
