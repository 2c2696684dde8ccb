package org.rankfit.internal.likelihood;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.rankfit.internal.partitions.Totals;

/** What the noise learns where a handful of cells are all the evidence. */
class SmallEvidenceTest {

    /** In a table that its model all but interpolates, the errors are doubt and leave the noise hardly any freedom. */
    @Test
    void oneNoisyLineMovesTheLevelNoFurtherThanItsOwnStep() {
        NoiseScales.Sums sums = new NoiseScales.Sums(30);
        for (int line = 0; line < 30; line++) {
            sums.set(line, new float[] {0.01f, 0.01f, line == 0 ? 500 : -500}, 0);
        }
        NoiseFactors factors = new NoiseFactors(30, 30);
        factors.observe(sums);
        Totals totals = factors.totals();
        factors.step(totals);
        assertThat(factors.level(15, totals)).isBetween(0.0, 2.0);
    }

    @Test
    void aLoneLargeErrorDoesNotVouchForItsOwnRejectionButSeveralAlikeDo() {
        assertThat(soundness(1)).isGreaterThan(0.5f);
        assertThat(soundness(8)).isLessThan(0.1f);
    }

    /** Returns the chance that the first cell is sound, where so many of 150 lie five deviations out at one value. */
    private static float soundness(int alike) {
        Batch cells = new Batch(150);
        Arrays.fill(cells.noise, 0.09f);
        Arrays.fill(cells.value, 0, alike, 1.5f);
        Arrays.fill(cells.surprise, 0, alike, 5);
        GrossErrors gross = new GrossErrors();
        for (int step = 0; step < 30; step++) {
            gross.learn(cells);
        }
        float[] sound = new float[1];
        gross.soundness(cells, new float[] {1 / 0.3f}, sound, 0, 1);
        return sound[0];
    }
}
