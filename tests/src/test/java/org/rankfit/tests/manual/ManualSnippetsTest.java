package org.rankfit.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.spi.MatrixFunction;

class ManualSnippetsTest {

    @ParameterizedTest
    @CsvSource({
        "docs/recommenders.md, examples/src/main/java/example/Recommend.java",
        "docs/spark.md, spark/src/test/java/org/rankfit/spark/ConventionsTest.java",
        "docs/sensing.md, tests/src/test/java/org/rankfit/tests/manual/ManualSnippetsTest.java"
    })
    void aPagesJavaComesFromCodeThatIsCompiled(String page, String file) throws IOException {
        String source = Files.readString(Page.ROOT.resolve(file));
        assertThat(new Page(page).blocks("java"))
                .isNotEmpty()
                .allSatisfy(block -> assertThat(source).containsIgnoringWhitespaces(block.code()));
    }

    @Test
    void theSensingPagesFunctionFindsItsTarget() {
        int rows = 3;
        int cols = 3;
        double[] target = {1, 0, 1, 0, 1, 1, 1, 1, 2};

        MatrixFunction logCosh = (matrix, gradient) -> {
            Arrays.setAll(gradient, i -> Math.tanh(matrix[i] - target[i]));
            return IntStream.range(0, matrix.length)
                    .mapToDouble(i -> Math.log(Math.cosh(matrix[i] - target[i])))
                    .sum();
        };
        Fit fit = Recovery.builder().rank(2).build().fit(Problem.minimizing(rows, cols, logCosh));

        assertThat(fit.predictRow(2)).containsExactly(new double[] {1, 1, 2}, within(1e-6));
    }
}
