package org.rankfit.internal.neighbours;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.internal.kernels.Workers;

class NeighboursTest {

    private static final Machine SERIAL = Machine.serial(new ScalarKernels());
    private static final double NOISE = 0.1;
    private static final int[] FIVE = {0, 1, 2, 3, 4};
    private static final Table CURVED = Table.draw(500, FIVE, 1, NeighboursTest::curve);
    private static final Neighbours MODEL = CURVED.learn(SERIAL).orElseThrow();

    @Test
    void aCurvedTableGainsInOldAndNewRowsAsMuchAsItSays() {
        Table fresh = Table.draw(4000, FIVE, 2, NeighboursTest::curve);
        for (int col = 0; col < 4; col++) {
            assertThat(CURVED.errorFactor(MODEL, col)).isLessThan(bestFactor(CURVED, col) + 0.15);
            assertThat(fresh.errorFactor(MODEL, col))
                    .isLessThan(bestFactor(fresh, col) + 0.15)
                    .isCloseTo(MODEL.errorFactors()[col], within(0.15));
        }
    }

    @Test
    void measuredCellsAndAColumnOfNoiseAreLeftAlone() {
        assertThat(MODEL.errorFactors()[4]).isEqualTo(1);
        double[][] corrections = CURVED.corrections(MODEL);
        for (int row = 0; row < corrections.length; row++) {
            for (int col = 0; col < FIVE.length; col++) {
                if (col == 4 || !Double.isNaN(CURVED.values[row][col])) {
                    assertThat(corrections[row][col]).isZero();
                }
            }
        }
    }

    @Test
    void aLinearTableIsLeftAlone() {
        int[] group = IntStream.range(0, 8).toArray();
        for (int seed = 0; seed < 8; seed++) {
            Table table = Table.draw(seed == 0 ? 2000 : 150, group, seed, random -> {
                double factor = random.nextGaussian();
                return Arrays.stream(group)
                        .mapToDouble(col -> 0.8 * factor + 0.6 * random.nextGaussian())
                        .toArray();
            });
            // The exact posterior mean, given the row's other cells.
            for (int row = 0; row < table.values.length; row++) {
                double[] cells = table.values[row];
                for (int col : group) {
                    double[] others = Arrays.stream(group)
                            .filter(other -> other != col && !Double.isNaN(cells[other]))
                            .mapToDouble(other -> cells[other])
                            .toArray();
                    table.linear[row][col] = 0.64 * Arrays.stream(others).sum() / (0.36 + 0.64 * others.length);
                }
            }
            assertThat(table.learn(SERIAL)).isEmpty();
        }
    }

    @Test
    void aCategoryIsFilledFromOtherColumnsAndNotFromItself() {
        Table table = Table.draw(600, new int[] {7, 0, 1, 7, 3, 3}, 3, random -> {
            double x = random.nextGaussian();
            double y = random.nextGaussian();
            double quadrant = Math.signum(x * y);
            double coin = random.nextBoolean() ? 1 : -1;
            return new double[] {quadrant, x, y, -quadrant, coin, -coin};
        });
        Neighbours model = table.learn(SERIAL).orElseThrow();
        assertThat(table.errorFactor(model, 0)).isLessThan(0.75);
        assertThat(model.errorFactors()[4]).isGreaterThan(0.97);
        for (double[] corrections : table.corrections(model)) {
            assertThat(corrections[0]).isCloseTo(-corrections[3], within(1e-6));
        }
    }

    @Test
    void threadsChangeNoBit() {
        try (Workers workers = new Workers(3)) {
            Neighbours shared =
                    CURVED.learn(new Machine(SERIAL.kernels(), workers)).orElseThrow();
            assertThat(CURVED.corrections(shared)).isDeepEqualTo(CURVED.corrections(MODEL));
        }
    }

    @Test
    void theOrderOfRowsAndColumnsHasNoSay() {
        Table turned = new Table(reversed(CURVED.truth), reversed(CURVED.values), reversed(CURVED.linear), FIVE);
        double[][] expected = CURVED.corrections(MODEL);
        double[][] actual = reversed(turned.corrections(turned.learn(SERIAL).orElseThrow()));
        for (int row = 0; row < expected.length; row++) {
            assertThat(actual[row]).containsExactly(expected[row], within(1e-3));
        }
    }

    @Test
    void aLongTableGivesAModelOfBoundedSize() {
        Table table = Table.draw(20_000, FIVE, 4, NeighboursTest::curve);
        Neighbours model = table.learn(SERIAL).orElseThrow();
        assertThat(model.toArrays().get("values")).hasSizeLessThan(5000 * FIVE.length);
        assertThat(CURVED.errorFactor(model, 0)).isLessThan(bestFactor(CURVED, 0) + 0.1);
    }

    @Test
    void arraysGiveBackTheSameModel() {
        Neighbours rebuilt = Neighbours.fromArrays(MODEL.toArrays());
        assertThat(CURVED.corrections(rebuilt)).isDeepEqualTo(CURVED.corrections(MODEL));
        assertThat(rebuilt.errorFactors()).isEqualTo(MODEL.errorFactors());
    }

    @Test
    void damagedArraysAreRefusedByName() {
        for (String name : MODEL.toArrays().keySet()) {
            assertRefused(name, array -> new double[0]);
            assertRefused(
                    name, array -> Arrays.stream(array).map(x -> Double.NaN).toArray());
            if (!name.equals("group")) {
                assertRefused(name, array -> Arrays.copyOf(array, array.length - 1));
            }
        }
        assertRefused("group", array -> Arrays.stream(array).map(x -> x + 0.5).toArray());
        assertRefused("doubts", array -> Arrays.stream(array).map(x -> 1).toArray());
    }

    @Test
    void constantEmptyRareAndRepeatedColumnsDoNoHarm() {
        Table table = Table.draw(400, IntStream.range(0, 9).toArray(), 5, random -> {
            double[] row = Arrays.copyOf(curve(random), 9);
            row[6] = Double.NaN;
            row[7] = random.nextInt(40) == 0 ? row[1] : Double.NaN;
            row[8] = row[0];
            return row;
        });
        Neighbours model =
                Neighbours.fromArrays(table.learn(SERIAL).orElseThrow().toArrays());
        assertThat(Arrays.copyOfRange(model.errorFactors(), 5, 8)).containsOnly(1);
        assertThat(table.errorFactor(model, 2)).isLessThan(0.6);
        assertThat(Arrays.stream(flat(table.corrections(model)))).allMatch(Double::isFinite);
    }

    @Test
    void tablesWithNothingToLearnGiveNoModel() {
        assertThat(Table.draw(0, FIVE, 6, NeighboursTest::curve).learn(SERIAL)).isEmpty();
        assertThat(Table.draw(20, FIVE, 6, NeighboursTest::curve).learn(SERIAL)).isEmpty();
        assertThat(Table.draw(200, new int[5], 6, NeighboursTest::curve).learn(SERIAL))
                .isEmpty();
        assertThat(Table.draw(200, FIVE, 6, random -> new double[5]).learn(SERIAL))
                .isEmpty();
    }

    @Test
    void anEmptyOrFarRowGetsNoCorrection() {
        double[] row = new double[5];
        Arrays.fill(row, Double.NaN);
        assertThat(MODEL.corrections(row, new double[5])).containsOnly(0);
        row[0] = 1e200;
        assertThat(MODEL.corrections(row, new double[5])).containsOnly(0);
    }

    @Test
    void misshapenInputIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Neighbours.learn(new double[7], new double[7], FIVE, SERIAL, 1))
                .withMessageContaining("whole rows");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> Neighbours.learn(new double[5], new double[] {0, 0, Double.NaN, 0, 0}, FIVE, SERIAL, 1))
                .withMessageContaining("row 0, column 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MODEL.corrections(new double[4], new double[4]))
                .withMessageContaining("each column");
    }

    private static void assertRefused(String name, UnaryOperator<double[]> damage) {
        Map<String, double[]> arrays = new HashMap<>(MODEL.toArrays());
        arrays.put(name, damage.apply(Objects.requireNonNull(arrays.get(name))));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Neighbours.fromArrays(arrays))
                .withMessageContaining(name);
    }

    /** Four uncorrelated waves of one angle, and a column of noise. The best linear estimate of each is zero. */
    private static double[] curve(SplittableRandom random) {
        double[] waves = waves(random.nextDouble(2 * Math.PI));
        return IntStream.range(0, 5)
                .mapToDouble(col -> col < 4 ? waves[col] + NOISE * random.nextGaussian() : random.nextGaussian())
                .toArray();
    }

    private static double[] waves(double angle) {
        return DoubleStream.of(Math.sin(angle), Math.cos(angle), Math.sin(2 * angle), Math.cos(2 * angle))
                .map(wave -> Math.sqrt(2) * wave)
                .toArray();
    }

    /** The error factor of the exact posterior mean. It is far from 0, as a second gap can hide a wave's sign. */
    private static double bestFactor(Table table, int target) {
        return table.errorFactor(target, row -> {
            double sum = 0;
            double total = 0;
            for (int degree = 0; degree < 360; degree++) {
                double[] waves = waves(Math.toRadians(degree));
                double misfit = 0;
                for (int col = 0; col < waves.length; col++) {
                    double value = table.values[row][col];
                    misfit += Double.isNaN(value) ? 0 : Math.pow((value - waves[col]) / NOISE, 2);
                }
                sum += Math.exp(-misfit / 2) * waves[target];
                total += Math.exp(-misfit / 2);
            }
            return sum / total;
        });
    }

    private static double[][] reversed(double[][] table) {
        double[][] reversed = new double[table.length][table[0].length];
        for (int row = 0; row < table.length; row++) {
            for (int col = 0; col < table[row].length; col++) {
                reversed[table.length - 1 - row][table[row].length - 1 - col] = table[row][col];
            }
        }
        return reversed;
    }

    private static double[] flat(double[][] table) {
        return Arrays.stream(table).flatMapToDouble(Arrays::stream).toArray();
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Table(double[][] truth, double[][] values, double[][] linear, int[] group) {

        /** Hides a tenth of each group's cells. The linear estimates are zero. */
        static Table draw(int rows, int[] group, long seed, Function<SplittableRandom, double[]> source) {
            SplittableRandom random = new SplittableRandom(seed);
            Table table = new Table(new double[rows][], new double[rows][], new double[rows][group.length], group);
            for (int row = 0; row < rows; row++) {
                double[] truth = source.apply(random);
                double[] chances = random.doubles(10).toArray();
                table.truth[row] = truth;
                table.values[row] = IntStream.range(0, group.length)
                        .mapToDouble(col -> chances[group[col]] < 0.1 ? Double.NaN : truth[col])
                        .toArray();
            }
            return table;
        }

        Optional<Neighbours> learn(Machine machine) {
            return Neighbours.learn(flat(values), flat(linear), group, machine, 1);
        }

        double[][] corrections(Neighbours model) {
            return IntStream.range(0, values.length)
                    .mapToObj(row -> model.corrections(values[row], linear[row]))
                    .toArray(double[][]::new);
        }

        /** Returns the error at a column's gaps with the corrections, over that without them. */
        double errorFactor(Neighbours model, int col) {
            return errorFactor(col, row -> model.corrections(values[row], linear[row])[col]);
        }

        double errorFactor(int col, IntToDoubleFunction correction) {
            double before = 0;
            double after = 0;
            for (int row = 0; row < values.length; row++) {
                if (Double.isNaN(values[row][col])) {
                    double error = truth[row][col] - linear[row][col];
                    before += error * error;
                    after += Math.pow(error - correction.applyAsDouble(row), 2);
                }
            }
            return Math.sqrt(after / before);
        }
    }
}
