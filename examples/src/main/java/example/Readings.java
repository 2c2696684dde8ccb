package example;

import java.util.Random;
import java.util.stream.IntStream;

/** Made-up readings of 60 sensors over 40 hours: a matrix of rank 2, half of it seen, with noise and one bad value. */
final class Readings {

    static final int SENSORS = 60;
    static final int HOURS = 40;

    private static final double NOISE = 0.05;
    private static final double FAULT = 25;

    private final Random random = new Random(1);
    private final double[] sine = random.doubles(SENSORS, -2, 2).toArray();
    private final double[] cosine = random.doubles(SENSORS, -2, 2).toArray();
    private final int[] seen = IntStream.range(0, SENSORS * HOURS)
            .filter(cell -> random.nextBoolean())
            .toArray();

    int[] sensorOfEach() {
        return IntStream.of(seen).map(cell -> cell / HOURS).toArray();
    }

    int[] hourOfEach() {
        return IntStream.of(seen).map(cell -> cell % HOURS).toArray();
    }

    /** Measures the same cells anew. The first value is the bad one. */
    double[] measure() {
        double[] values = IntStream.of(seen)
                .mapToDouble(cell -> truth(cell / HOURS, cell % HOURS) + NOISE * random.nextGaussian())
                .toArray();
        values[0] += FAULT;
        return values;
    }

    double truth(int sensor, int hour) {
        double angle = 2 * Math.PI * hour / 24;
        return sine[sensor] * Math.sin(angle) + cosine[sensor] * Math.cos(angle);
    }
}
