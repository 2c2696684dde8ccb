package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.rankfit.Backend;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Simulation;
import org.rankfit.spi.Matrix;

/** Fits with no options, in JVMs whose heaps have nothing to spare. */
class SmallHeapTest {

    /** A fiftieth of 10^8 cells in 6 GB. */
    @Test
    void manyOutliersFitInTheHeapThatTheSweepNeeds() throws IOException, InterruptedException {
        double found = lastNumber(
                ChildJvm.run(ManyOutliers.class, ChildJvm.ADD_VECTORS, "-Xmx123m", "-Xmn2m", "-XX:+UseSerialGC"));
        assertThat(found).isCloseTo(0.2, within(0.02));
    }

    @Test
    void nativeSensingMatricesMayBeLargerThanTheHeap() throws IOException, InterruptedException {
        assertThat(lastNumber(ChildJvm.run(LargeOperator.class, "-Xmx10m"))).isCloseTo(3 * 12, within(1e-6));
    }

    private static double lastNumber(String output) {
        return Double.parseDouble(output.lines().reduce("", (earlier, later) -> later));
    }

    /** Prints the share of the cells that are listed as outliers. */
    static final class ManyOutliers {
        public static void main(String[] arguments) {
            Simulation simulation = Simulation.completion(3000, 3000, 3, 2e6 / (3 * 5997), Noise.OUTLIERS, 0.1, 1);
            Fit fit = Recovery.builder().build().fit(simulation.problem());
            long listed = fit.outliers().stream()
                    .filter(outlier -> outlier.value() == simulation.values()[outlier.measurement()]
                            && outlier.row() == simulation.rowIndex()[outlier.measurement()]
                            && Math.abs(fit.predict(outlier.row(), outlier.col()) - outlier.expected()) < 0.1)
                    .count();
            System.out.println(listed / 2e6);
        }
    }

    /** Prints an entry of the matrix (row + 1)(col − 7), from 20 MB of sensing matrices. */
    static final class LargeOperator {
        private static final int SIDE = 50;

        public static void main(String[] arguments) {
            Backend backend = Backend.named("native");
            SplittableRandom random = new SplittableRandom(1);
            double[] values = new double[1000];
            double[] one = new double[SIDE * SIDE];
            try (Matrix matrices = backend.kernels().newMatrix(values.length, one.length)) {
                for (int i = 0; i < values.length; i++) {
                    Arrays.setAll(one, cell -> random.nextGaussian());
                    matrices.setRow(i, one);
                    for (int cell = 0; cell < one.length; cell++) {
                        int row = cell / SIDE;
                        values[i] += one[cell] * (row + 1) * (cell % SIDE - 7);
                    }
                }
                Fit fit =
                        Recovery.builder().backend(backend).build().fit(Problem.sensing(SIDE, SIDE, matrices, values));
                System.out.println(fit.predict(2, 19));
            }
        }
    }
}
