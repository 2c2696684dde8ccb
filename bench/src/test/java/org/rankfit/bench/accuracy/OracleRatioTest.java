package org.rankfit.bench.accuracy;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds what {@code bench/run auto --seeds 3} prints. */
@Tag("accuracy")
class OracleRatioTest {

    private static final double MEAN = 1.04;
    private static final double WORST = 1.35;

    @Test
    void completionWithNoOptionsIsNearAnOracleThatKnowsRankAndNoise() {
        List<DefaultFits> all = DefaultFits.of(Setting.COMPLETION, List.of(1L, 2L, 3L));
        double mean = DefaultFits.meanRatio(all);
        System.out.printf(Locale.ROOT, "Over the oracle: mean %.3f, worst %.2f%n", mean, DefaultFits.worstRatio(all));
        assertSoftly(softly -> {
            softly.assertThat(mean).as("the mean").isBetween(0.0, MEAN);
            for (DefaultFits fits : all) {
                softly.assertThat(fits.ratio())
                        .as("%s, %s noise, ranks %s", fits.setting(), fits.noise(), fits.ranks())
                        .isBetween(0.0, WORST);
            }
        });
    }
}
