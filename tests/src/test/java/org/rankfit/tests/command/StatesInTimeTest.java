package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Outcomes and categories that only the hour can tell, since every tenth row is blank. */
class StatesInTimeTest extends Workspace {
    private static final List<String> SHIFTS = List.of("night", "early", "late");

    @Test
    void aCategoryAndAnOutcomeAreFilledForecastAndCarriedOn() throws IOException {
        Random random = new Random(1);
        IntFunction<String> row = hour -> random.nextGaussian() + "," + isOpen(hour, 9) + "," + shift(hour);
        write("t.csv", table("noise,open,shift", 0, 480, row));
        run("fit @t.csv --model @m.npz").succeeded();

        StringBuilder gaps = new StringBuilder("row,col\n");
        for (int hour = 3; hour < 480; hour += 10) {
            gaps.append(label(hour)).append(",shift\n");
        }
        write("gaps.csv", gaps.toString());
        List<String> fills = run("predict @m.npz @gaps.csv").lines();
        for (int gap = 3; gap < 48; gap++) {
            assertThat(fills.get(1 + gap)).contains("," + shift(3 + 10 * gap) + ",");
        }

        List<String> forecast = run("forecast @m.npz --steps 24 --interval 0.9").lines();
        for (int hour = 0; hour < 24; hour++) {
            assertThat(Math.rint(field(forecast.get(2 + 3 * hour), 3))).isEqualTo(isOpen(hour, 9));
            assertThat(forecast.get(3 + 3 * hour)).endsWith(",shift," + shift(hour) + ",,,true");
        }

        write("later.csv", table("noise,open,shift", 480, 500, row));
        run("transform @m.npz @later.csv --filled @g.csv").succeeded();
        assertThat(field("g.csv", 2 + 13, 3)).isGreaterThan(0.8);
        assertThat(read("g.csv").get(1 + 13)).endsWith(",early");
    }

    @Test
    void aTableOfOutcomesAloneUsesTime() throws IOException {
        write(
                "t.csv",
                table("a,b,c", 0, 480, hour -> isOpen(hour, 2) + "," + isOpen(hour, 9) + "," + isOpen(hour, 14)));
        run("fit @t.csv --model @m.npz").succeeded();
        List<String> forecast = run("forecast @m.npz --steps 24 --interval 0.9").lines();
        for (int hour = 0; hour < 24; hour++) {
            assertThat(Math.rint(field(forecast.get(1 + 3 * hour), 3))).isEqualTo(isOpen(hour, 2));
        }
    }

    private static int isOpen(int hour, int from) {
        return hour % 24 >= from && hour % 24 < from + 8 ? 1 : 0;
    }

    private static String shift(int hour) {
        return SHIFTS.get(hour % 24 / 8);
    }

    private static String label(int hour) {
        return LocalDateTime.of(2024, 1, 1, 0, 0).plusHours(hour).toString();
    }

    private static String table(String names, int from, int to, IntFunction<String> row) {
        StringBuilder text = new StringBuilder("time," + names + "\n");
        for (int hour = from; hour < to; hour++) {
            text.append(label(hour) + "," + (hour % 10 == 3 ? ",," : row.apply(hour)) + "\n");
        }
        return text.toString();
    }
}
