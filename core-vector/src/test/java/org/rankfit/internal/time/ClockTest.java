package org.rankfit.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClockTest {
    @Test
    void theStepIsFoundThoughMostLinesAreMissing() {
        Clock clock = Clock.of(new double[] {0, 10, 30, 60, 80, 90, 120, 140});
        assertThat(clock.tick()).isEqualTo(10);
        assertThat(clock.steps()).containsExactly(0, 1, 3, 6, 8, 9, 12, 14);
    }

    @Test
    void linesMayBeUnsortedUnevenMissingOrRepeated() {
        Clock clock = Clock.of(new double[] {30, 0, 10.4, 20, 60, 70, 70, 80});
        assertThat(clock.steps()).containsExactly(3, 0, 1, 2, 6, 7, 7, 8);
        assertThat(clock.later(new double[] {110, 90})).containsExactly(2, 0);
    }

    @Test
    void weekendsAreNoStepsButAHolidayIs() {
        Clock clock = Clock.of(IntStream.range(0, 40)
                .filter(day -> day % 7 < 5 && day != 16)
                .asDoubleStream()
                .toArray());
        assertThat(clock.length()).isEqualTo(30);
        assertThat(clock.next(6)).containsExactly(42, 43, 44, 45, 46, 49);
        assertThat(clock.later(new double[] {42, 49})).containsExactly(0, 5);
    }

    @Test
    void aStrayTimeDoesNotStretchTheSteps() {
        assertThat(Clock.of(new double[] {-1e15, 1, 2, 3, 4, 5}).length()).isLessThan(30);
    }
}
