package org.rankfit.tests.objective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.Backend;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.LogisticLoss;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.internal.loss.ProbitLoss;

class LikelihoodTailsTest {

    private final Machine machine = Machine.serial(Backend.auto().kernels());

    /** The values of −log Φ and its slope are from the asymptotic series of Mills's ratio. */
    @ParameterizedTest
    @CsvSource({"-40, 804.6084420137538, -40.02496884720726", "-1e6, 500000000014.7344, -1000000.000001", "50, 0, 0"})
    void probitHoldsFarIntoTheTails(double entry, double value, double slope) {
        check(new ProbitLoss(machine, new double[] {1}, 1), entry, value, slope);
    }

    @ParameterizedTest
    @CsvSource({"-1e6, 1e6, -1", "40, 4.248354255291589e-18, -4.248354255291589e-18", "1e300, 0, 0"})
    void logisticHoldsFarIntoTheTails(double entry, double value, double slope) {
        check(new LogisticLoss(machine, new double[] {1}), entry, value, slope);
    }

    private static void check(LossTerm loss, double entry, double value, double slope) {
        double[] entries = {entry};
        double[] out = new double[1];
        assertThat(loss.evaluate(entries, out)).isCloseTo(value, within(1e-12 * value + 1e-280));
        assertThat(out[0]).isCloseTo(slope, within(-1e-12 * slope + 1e-280));
        loss.curvature(entries, out);
        assertThat(out[0]).isBetween(0.0, 1.0);
    }
}
