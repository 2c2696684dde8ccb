package org.rankfit.internal.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.rankfit.Backend;
import org.rankfit.internal.kernels.Machine;

class CholeskyTest {

    private static final Machine MACHINE = Machine.serial(Backend.auto().kernels());

    /** The sizes span one to four strips. A large diagonal makes the random matrix definite. */
    @Property(tries = 30, seed = "1")
    void undoesAProduct(@ForAll @IntRange(min = 1, max = 100) int size, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] solution = random.doubles(size, -1, 1).toArray();
        double[] product = Arrays.stream(solution).map(x -> (size + 1) * x).toArray();
        Cholesky matrix = new Cholesky(size);
        for (int col = 0; col < size; col++) {
            for (int row = 0; row <= col; row++) {
                double entry = random.nextDouble(-1, 1);
                matrix.set(row, col, entry);
                product[row] += entry * solution[col];
                product[col] += row < col ? entry * solution[row] : 0;
            }
        }
        Cholesky factor = new Cholesky(size);
        assertThat(factor.factorise(matrix, i -> size + 1, MACHINE)).isTrue();
        factor.solve(product);
        assertThat(product).containsExactly(solution, within(1e-12));
    }

    @Test
    void reportsAnIndefiniteMatrix() {
        Cholesky matrix = new Cholesky(40);
        matrix.set(3, 39, 2);
        assertThat(new Cholesky(40).factorise(matrix, i -> 1, MACHINE)).isFalse();
    }
}
