package org.rankfit.internal.kernels;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The two vector widths of the linear algebra, and their sums over lanes.
 *
 * <p>Lanes are added in a written order, because {@code reduceLanes} may change its order once compiled. Each width has
 * its own sum, so that the compiler sees one vector class at each call and keeps the vector in a register.
 */
final class VectorWidths {

    /**
     * The processor's widest vector, if this Java compiles two widths side by side. Java 17 makes objects of the vectors
     * of both once it has met both, and then runs many times slower, so there all are as wide as {@link #NARROW}.
     */
    static final VectorSpecies<Double> WIDEST = withBits(
            Math.min(Runtime.version().feature() < 25 ? 256 : 512, DoubleVector.SPECIES_PREFERRED.vectorBitSize()));

    /** For long rows: the widest. The property lets tests run widths that their machine lacks. */
    static final VectorSpecies<Double> WIDE =
            withBits(Integer.getInteger("org.rankfit.test.vectorBits", WIDEST.vectorBitSize()));

    /** For the rows of factors, which are padded to a multiple of four: at most four lanes. */
    static final VectorSpecies<Double> NARROW = WIDE.length() > 4 ? DoubleVector.SPECIES_256 : WIDE;

    private VectorWidths() {}

    private static VectorSpecies<Double> withBits(int bits) {
        return VectorSpecies.of(double.class, VectorShape.forBitSize(bits));
    }

    static double sumWide(DoubleVector vector) {
        double sum = vector.lane(0) + vector.lane(1);
        if (WIDE.length() > 2) {
            sum += vector.lane(2) + vector.lane(3);
        }
        if (WIDE.length() > 4) {
            sum += (vector.lane(4) + vector.lane(5)) + (vector.lane(6) + vector.lane(7));
        }
        return sum;
    }

    static double sumNarrow(DoubleVector vector) {
        double sum = vector.lane(0) + vector.lane(1);
        return NARROW.length() > 2 ? sum + (vector.lane(2) + vector.lane(3)) : sum;
    }
}
