package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class TimeCommandTest extends Workspace {
    /** The 600 hours from here take in the end of summer time. */
    private static final LocalDateTime START = LocalDateTime.of(2024, 10, 14, 0, 0);

    private static final DateTimeFormatter GERMAN = DateTimeFormatter.ofPattern("dd.MM.uuuu HH:mm", Locale.ROOT);

    @Test
    void aSensorFileIsFilledForecastAndCarriedOn() throws IOException {
        String repeated = "27.10.2024 02:00,";
        write("t.csv", table(0, 600, TimeCommandTest::hour).replaceFirst("(" + repeated + ".*\n)", "$1$1"));
        Run fit = run("fit @t.csv --model @m.npz --filled @f.csv --json");
        assertThat(fit.json())
                .containsEntry("/time/side", "rows")
                .containsEntry("/time/step", "PT1H")
                .containsEntry("/time/periods/0", "24");
        assertThat(field("f.csv", 2 + 6, 2)).isCloseTo(wave(6, 0), within(0.4));

        List<String> lines = run("forecast @m.npz --steps 7 --interval 0.9").lines();
        assertThat(lines).hasSize(1 + 7 * 3).startsWith("row,col,prediction,lower,upper,known");
        assertThat(lines.get(19)).startsWith("08.11.2024 06:00,a,");
        assertThat(field(lines.get(19), 3))
                .isCloseTo(wave(606, 0), within(0.4))
                .isBetween(field(lines.get(19), 4), field(lines.get(19), 5));

        write("later.csv", table(600, 610, TimeCommandTest::hour));
        assertThat(run("transform @m.npz @later.csv --filled @g.csv")
                        .succeeded()
                        .err())
                .isEmpty();
        assertThat(field("g.csv", 2 + 6, 2)).isCloseTo(wave(606, 0), within(0.4));
        assertThat(run("transform @m.npz @t.csv --filled @g.csv").succeeded().err())
                .contains("not after the model's last moment");
    }

    @Test
    void aSideWithoutTimesIsEvenStepsOnlyIfAsked() throws IOException {
        write("t.csv", table(0, 100, step -> "shot " + (char) ('a' + step / 26) + (char) ('a' + step % 26)));
        run("fit @t.csv --model @m.npz").succeeded();
        refused("forecast @m.npz --steps 1", "without time", "--time rows");
        refused("fit @t.csv --period 24", "no side's labels are dates");
        refused("fit @t.csv --time rows --period 168", "period of 168 steps", "100 steps");
        run("fit @t.csv --time rows --period 24 --model @m.npz").succeeded();
        assertThat(run("forecast @m.npz --steps 1").lines().get(1)).startsWith("+1,a,");
    }

    @Test
    void datesThatCannotServeAreNamed() throws IOException {
        write("twice.csv", table(0, 60, step -> hour(step == 31 ? 30 : step)));
        assertThat(run("fit @twice.csv --model @m.npz").succeeded().err()).contains("'15.10.2024 06:00' is repeated");
        refused("forecast @m.npz --steps 1", "without time", "is repeated");
        refused("fit @twice.csv --time rows", "is repeated");
        write("either.csv", table(1, 13, step -> String.format(Locale.ROOT, "03/%02d/2024", step)));
        refused("fit @either.csv --time rows", "ambiguous");
    }

    private void refused(String commandLine, String... words) {
        Run run = run(commandLine);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(words);
    }

    private static String hour(int step) {
        return GERMAN.format(START.plusHours(step));
    }

    private static double wave(int step, int col) {
        return 10 + 3 * Math.sin(2 * Math.PI * step / 24 + col);
    }

    /** Every twentieth row is blank. */
    private static String table(int from, int to, IntFunction<String> label) {
        Random random = new Random(from);
        StringBuilder text = new StringBuilder("time,a,b,c\n");
        for (int step = from; step < to; step++) {
            text.append(label.apply(step));
            for (int col = 0; col < 3; col++) {
                text.append(',').append(step % 20 == 6 ? "" : wave(step, col) + 0.1 * random.nextGaussian());
            }
            text.append('\n');
        }
        return text.toString();
    }
}
