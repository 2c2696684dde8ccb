package org.rankfit.internal.neighbours;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LocalFitTest {

    private static final int COLS = 6;
    private static final int[] TARGETS = {1, 3};

    /** Every other donor is a neighbour, so no step in the metric changes who they are. */
    private static final int ROWS = Donors.NEAREST + 1;

    @Property(tries = 10, seed = "1")
    void gradientMatchesFiniteDifferences(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Donors donors = donors(random);
        double[] logs = random.doubles(Metric.FIRST_WEIGHT + COLS, -2, 0).toArray();
        double[] pulls = {0.7, -1.3};
        double[] gradient = fit(donors, logs).gradient(pulls);
        double step = 1e-5;
        for (int i = 0; i < logs.length; i++) {
            double[] moved = logs.clone();
            moved[i] += step;
            double above = SmallCholesky.dot(pulls, fit(donors, moved).bend, pulls.length);
            moved[i] -= 2 * step;
            double below = SmallCholesky.dot(pulls, fit(donors, moved).bend, pulls.length);
            assertThat(gradient[i]).isCloseTo((above - below) / (2 * step), within(1e-7));
        }
    }

    @Property(tries = 10, seed = "1")
    void aLeftOutCellHasNoSayInItsEstimate(@ForAll long seed) {
        Donors donors = donors(new SplittableRandom(seed));
        double[] logs = Metric.even(COLS).logs();
        LocalFit before = fit(donors, logs);
        donors.values[TARGETS[0]][0] += 5;
        LocalFit after = fit(new Donors(donors.values, donors.doubts), logs);
        assertThat(after.plane).containsExactly(before.plane, within(1e-9));
        assertThat(after.bend).containsExactly(before.bend, within(1e-9));
    }

    private static LocalFit fit(Donors donors, double[] logs) {
        return new LocalFit(donors, TARGETS, new Metric(logs.clone()), donors.row(0), 0);
    }

    /** The even columns have gaps, and the first row lacks only the first of them. */
    private static Donors donors(SplittableRandom random) {
        float[][] values = new float[COLS][ROWS];
        float[][] doubts = new float[COLS][ROWS];
        for (int col = 0; col < COLS; col++) {
            for (int row = 0; row < ROWS; row++) {
                values[col][row] = (float) random.nextDouble(-1, 1);
                boolean gap = row == 0 ? col == 0 : col % 2 == 0 && random.nextInt(3) == 0;
                doubts[col][row] = gap ? 0.4f : 0;
            }
        }
        return new Donors(values, doubts);
    }
}
