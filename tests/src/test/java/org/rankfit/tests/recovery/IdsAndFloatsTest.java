package org.rankfit.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;

/** Problems from data as an application holds them. */
class IdsAndFloatsTest {

    /** No double tells this from the number below it. */
    private static final long LARGE = 9007199254740993L;

    private final Recovery recovery = Recovery.builder().build();

    @Test
    void aFitIsAskedByTheIdsThatWentIn(@TempDir Path folder) throws IOException {
        Problem problem = Problem.builder()
                .add("ann", "film 7", 1)
                .add("ann", LARGE, 2)
                .add("ann", LARGE - 1, 4)
                .add(42L, "film 7", 2)
                .add("42", LARGE, 4)
                .add(42L, LARGE - 1, 8)
                .add(-5, "film 7", 3)
                .add(-5, LARGE, 6)
                .build();
        recovery.fit(problem).save(folder.resolve("model.npz"));
        Fit fit = Fit.load(folder.resolve("model.npz"));

        assertThat(fit.rowLabels()).containsExactly("ann", "42", "-5");
        assertThat(fit.predict(-5, LARGE - 1))
                .isCloseTo(12, within(1e-8))
                .isEqualTo(fit.predict("-5", "9007199254740992"))
                .isEqualTo(fit.predict(fit.rowIndex(-5), fit.colIndex(LARGE - 1)));
        assertThat(fit.predict("ann", LARGE)).isCloseTo(2, within(1e-8));
        assertThat(fit.predict(42L, "film 7")).isCloseTo(2, within(1e-8));
        assertThat(fit.rowIndex("042")).isEqualTo(-1);
        assertThat(fit.predict(7L, LARGE)).isCloseTo((2 + 4 + 6) / 3.0, within(1e-8));
    }

    @Test
    void aBuilderGoesOnAfterARefusalOrABuild() {
        Problem.Builder builder = Problem.builder();
        assertThatIllegalArgumentException().isThrownBy(builder::build).withMessage("there are no measurements");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.add("ann", 7, Double.NaN))
                .withMessageContaining("row ann, column 7");
        Problem first = builder.add(1, 1, 5).build();
        IntStream.range(0, 100).forEach(i -> builder.add(i % 10, i / 10, i));

        assertThat(new int[] {first.rows(), first.cols(), first.measurements()}).containsExactly(1, 1, 1);
        assertThat(builder.build().rows()).isEqualTo(10);
        assertThat(builder.build().measurements()).isEqualTo(101);
    }

    @Test
    void floatsGiveTheFitOfTheSameDoubles() throws IOException {
        Simulation cells = Examples.completion(Noise.OUTLIERS);
        float[] floats = new float[cells.values().length];
        IntStream.range(0, floats.length).forEach(i -> floats[i] = (float) cells.values()[i]);
        double[] doubles =
                IntStream.range(0, floats.length).mapToDouble(i -> floats[i]).toArray();

        assertThat(Examples.saved(recovery.fit(Problem.completion(90, 70, cells.rowIndex(), cells.colIndex(), floats))))
                .isEqualTo(Examples.saved(
                        recovery.fit(Problem.completion(90, 70, cells.rowIndex(), cells.colIndex(), doubles))));
        floats[3] = Float.NaN;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Problem.completion(90, 70, cells.rowIndex(), cells.colIndex(), floats))
                .withMessageContaining("values[3] is NaN");
    }

    /** A problem holds 20 bytes for each cell, and a widened copy on the way would make that 28. */
    @Test
    void floatsAreCopiedOnce() {
        int count = 1_000_000;
        int[] rows = IntStream.range(0, count).map(i -> i / 1000).toArray();
        int[] cols = IntStream.range(0, count).map(i -> i % 1000).toArray();
        float[] values = new float[count];
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        assertThat(Problem.completion(1000, 1000, rows, cols, values).measurements())
                .isEqualTo(count);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(26L * count);
    }
}
