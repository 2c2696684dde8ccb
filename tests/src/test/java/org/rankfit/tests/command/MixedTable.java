package org.rankfit.tests.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A made-up table of trees, whose species and size decide all its columns. */
final class MixedTable {

    static final String HEADER = "tree,species,pruned,plot,height,girth,mass,age,depth";
    static final int ROWS = 90;

    private static final List<String> SPECIES = List.of("oak", "elm", "ash");

    /** Each row's fields, without gaps. */
    final List<List<String>> truth = new ArrayList<>();

    MixedTable() {
        Random random = new Random(3);
        for (int row = 0; row < ROWS; row++) {
            int species = random.nextInt(SPECIES.size());
            double size = random.nextGaussian();
            List<String> fields = new ArrayList<>(
                    List.of("t" + row, SPECIES.get(species), species == 0 ? "yes" : "no", "" + (10 + 10 * species)));
            DoubleStream.of(
                            20 + 5 * species + size,
                            3 + species % 2 + 0.2 * size,
                            9000 - 2000 * species + 500 * size,
                            150 + 10 * size,
                            7 - 2 * (species % 2) - 0.3 * size)
                    .forEach(value -> fields.add(
                            String.format(Locale.ROOT, "%.4f", value * (1 + 0.004 * random.nextGaussian()))));
            truth.add(fields);
        }
    }

    /** Row r has its gap in field r mod 9, if that is not the id. */
    static boolean isGap(int row, int field) {
        return field > 0 && row % 9 == field;
    }

    String text() {
        return IntStream.range(0, ROWS)
                .mapToObj(row -> IntStream.range(0, 9)
                        .mapToObj(
                                field -> isGap(row, field) ? "" : truth.get(row).get(field))
                        .collect(Collectors.joining(",")))
                .collect(Collectors.joining("\n", HEADER + "\n", "\n"));
    }

    double number(int row, int field) {
        return Double.parseDouble(truth.get(row).get(field));
    }
}
