package org.rankfit.tests.design;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ManualTest {

    /** The examples are compiled and run by .ci/run. */
    @Test
    void theLibrarysSnippetsComeFromTheExample() throws IOException {
        String manual = Files.readString(Path.of("../docs/library.md"));
        String example = Files.readString(Path.of("../examples/src/main/java/example/Tour.java"))
                + Files.readString(Path.of("../examples/files/src/main/java/example/FillTable.java"))
                + Files.readString(Path.of("../examples/pom.xml"));
        assertThat(Pattern.compile("```(?:java|xml)\n(.*?)```", Pattern.DOTALL)
                        .matcher(manual)
                        .results())
                .isNotEmpty()
                .allSatisfy(snippet -> assertThat(example).containsIgnoringWhitespaces(snippet.group(1)));
    }
}
