package org.rankfit.internal.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.spi.Kernels;

/** Eigen and Svd on matrices that are built from known values and random orthonormal vectors. */
class DecompositionsTest {

    private static final Kernels KERNELS = new ScalarKernels();

    /** Errors are shares of the matrix's scale. */
    private static final double ROUNDING = 1e-13;

    /** What is left of a singular value that went through a Gram matrix. */
    private static final double GRAM_ROUNDING = 1e-7;

    enum Spectrum {
        SPREAD,
        EQUAL,
        CLUSTERED,
        GRADED,
        STEEP,
        DEFICIENT,
        ZERO;

        double value(int c, int size) {
            return switch (this) {
                case SPREAD -> 1 - 0.9 * c / size;
                case EQUAL -> 1;
                case CLUSTERED -> (c < size / 2 ? 1 : 0.5) - 1e-14 * c;
                case GRADED -> Math.pow(1e-18, (double) c / size);
                case STEEP -> Math.pow(1e-300, (double) c / size);
                case DEFICIENT -> c <= size / 3 ? 1.0 / (1 + c) : 0;
                case ZERO -> 0;
            };
        }
    }

    /** With few {@code mirrors} the vectors are near the axes, so that the entries are graded as the values are. */
    record Recipe(int size, int extraRows, Spectrum spectrum, double scale, int mirrors, long seed) {

        double[] values() {
            return IntStream.range(0, size)
                    .mapToDouble(c -> spectrum.value(c, size))
                    .toArray();
        }

        /** Orthonormal columns: the axes, reflected in random planes. */
        Factor vectors(int rows, SplittableRandom random) {
            Factor vectors = Factor.zeros(rows, size);
            IntStream.range(0, size).forEach(c -> vectors.set(c, c, 1));
            for (int i = 0; i < mirrors; i++) {
                Factor normal = Factor.random(rows, 1, random);
                Factor along = normal.times(normal.transposeTimes(vectors, KERNELS), KERNELS);
                vectors.add(-2 / normal.dot(normal, KERNELS), along, KERNELS);
            }
            return vectors;
        }
    }

    @Provide
    Arbitrary<Recipe> recipes() {
        return Combinators.combine(
                        Arbitraries.integers().between(1, 24),
                        Arbitraries.of(0, 1, 20),
                        Arbitraries.of(Spectrum.class),
                        Arbitraries.of(1.0, 1e150, 1e-150),
                        Arbitraries.of(0, 1, 12, 12),
                        Arbitraries.longs())
                .as(Recipe::new)
                .withoutEdgeCases();
    }

    @Property(tries = 400, seed = "1")
    void eigenFindsTheValuesAndOrthonormalVectors(@ForAll("recipes") Recipe recipe, @ForAll boolean indefinite) {
        Factor vectors = recipe.vectors(recipe.size, new SplittableRandom(recipe.seed));
        double[] values = recipe.values();
        Arrays.setAll(values, c -> indefinite && c % 2 == 1 ? -values[c] : values[c]);
        Factor matrix = product(vectors, values, vectors);
        Factor upper = scaled(matrix, recipe.scale);
        IntStream.range(0, recipe.size).forEach(row -> IntStream.range(0, row).forEach(c -> upper.set(row, c, 0)));

        Eigen eigen = Eigen.of(upper);

        double[] found = scaled(eigen.values(), 1 / recipe.scale);
        assertValues(found, values, ROUNDING);
        assertOrthonormal(eigen.vectors(), recipe.size, ROUNDING);
        assertClose(product(eigen.vectors(), found, eigen.vectors()), matrix, ROUNDING);
    }

    @Property(tries = 400, seed = "2")
    void aPreciseSvdResolvesValuesDownToRounding(@ForAll("recipes") Recipe recipe) {
        Product truth = new Product(recipe);
        Svd svd = Svd.ofProductPrecisely(truth.left(), truth.right());
        truth.check(svd, ROUNDING, ROUNDING);
    }

    @Property(tries = 400, seed = "3")
    void theSvdOfAProductResolvesValuesDownToTheRootOfRounding(@ForAll("recipes") Recipe recipe) {
        Product truth = new Product(recipe);
        truth.check(Svd.ofProduct(truth.left(), truth.right(), KERNELS), ROUNDING, GRAM_ROUNDING);
    }

    @Property(tries = 400, seed = "4")
    void soDoesThatOfATallMatrix(@ForAll("recipes") Recipe recipe) {
        Product truth = new Product(recipe);
        truth.check(Svd.ofTall(scaled(truth.matrix, recipe.scale), KERNELS), ROUNDING, GRAM_ROUNDING);
    }

    /** A matrix U diag(values) Vᵀ, and two factors of it whose columns are mixed. */
    private static final class Product {
        final Recipe recipe;
        final Factor u;
        final Factor v;
        final Factor mix;
        final Factor matrix;

        Product(Recipe recipe) {
            this.recipe = recipe;
            SplittableRandom random = new SplittableRandom(recipe.seed);
            u = recipe.vectors(recipe.size + recipe.extraRows, random);
            v = recipe.vectors(recipe.size, random);
            mix = recipe.vectors(recipe.size, random);
            matrix = product(u, recipe.values(), v);
        }

        Factor left() {
            return scaled(product(u, recipe.values(), mix), recipe.scale);
        }

        Factor right() {
            double[] ones = new double[recipe.size];
            Arrays.fill(ones, 1);
            return product(v, ones, mix);
        }

        /** Vectors are promised only for the values that stand well clear of the resolution. */
        void check(Svd svd, double ofProduct, double resolution) {
            double[] found = scaled(svd.values(), 1 / recipe.scale);
            assertClose(product(svd.left(), found, svd.right()), matrix, ofProduct);
            // No value that went through a Gram matrix lies below the root of the least normal double.
            double floor = resolution == GRAM_ROUNDING ? 2 * Math.sqrt(Double.MIN_NORMAL) / recipe.scale : 0;
            assertValues(found, recipe.values(), resolution + floor);
            int clear = (int) Arrays.stream(recipe.values())
                    .filter(value -> value > 1e4 * resolution + floor)
                    .count();
            assertOrthonormal(svd.left(), clear, resolution);
            assertOrthonormal(svd.right(), clear, resolution);
        }
    }

    private static Factor product(Factor left, double[] values, Factor right) {
        Factor product = Factor.zeros(left.rows(), right.rows());
        for (int row = 0; row < left.rows(); row++) {
            for (int col = 0; col < right.rows(); col++) {
                double sum = 0;
                for (int c = 0; c < values.length; c++) {
                    sum += left.get(row, c) * values[c] * right.get(col, c);
                }
                product.set(row, col, sum);
            }
        }
        return product;
    }

    private static Factor scaled(Factor matrix, double scale) {
        return Factor.of(scaled(matrix.values(), scale), matrix.rows(), matrix.rank());
    }

    private static double[] scaled(double[] values, double scale) {
        return Arrays.stream(values).map(value -> value * scale).toArray();
    }

    private static void assertValues(double[] found, double[] values, double tolerance) {
        double[] falling = Arrays.stream(values)
                .boxed()
                .sorted(Comparator.reverseOrder())
                .mapToDouble(value -> value)
                .toArray();
        assertThat(found).containsExactly(falling, within(tolerance));
    }

    private static void assertOrthonormal(Factor vectors, int count, double tolerance) {
        Factor gram = vectors.gram(KERNELS);
        for (int a = 0; a < count; a++) {
            for (int b = 0; b < count; b++) {
                assertThat(gram.get(a, b)).isCloseTo(a == b ? 1 : 0, within(tolerance));
            }
        }
    }

    private static void assertClose(Factor actual, Factor expected, double tolerance) {
        assertThat(actual.values()).containsExactly(expected.values(), within(tolerance));
    }
}
