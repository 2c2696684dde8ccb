package org.rankfit.bench.jmh;

import static jdk.incubator.vector.VectorOperators.ADD;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Loops that wait for nothing but the FMA units, or nothing but the memory. */
final class VectorLoops implements Limits.Loops {

    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

    /** Two units that take four or five cycles each need ten independent chains to stay full. */
    private static final int CHAINS = 10;

    /** One core reads faster from several places at once, since each has a prefetch stream of its own. */
    private static final int STREAMS = 4;

    @Override
    public double multiplyAndAddDoubles(int count) {
        DoubleVector half = DoubleVector.broadcast(DOUBLES, 0.5);
        DoubleVector a = half.add(1);
        DoubleVector b = half.add(2);
        DoubleVector c = half.add(3);
        DoubleVector d = half.add(4);
        DoubleVector e = half.add(5);
        DoubleVector f = half.add(6);
        DoubleVector g = half.add(7);
        DoubleVector h = half.add(8);
        DoubleVector i = half.add(9);
        DoubleVector j = half.add(10);
        for (int step = count / (CHAINS * DOUBLES.length()); step > 0; step--) {
            a = half.fma(half, a);
            b = half.fma(half, b);
            c = half.fma(half, c);
            d = half.fma(half, d);
            e = half.fma(half, e);
            f = half.fma(half, f);
            g = half.fma(half, g);
            h = half.fma(half, h);
            i = half.fma(half, i);
            j = half.fma(half, j);
        }
        return a.fma(b, c).fma(d, e).fma(f, g).fma(h, i).add(j).reduceLanes(ADD);
    }

    /** A loop that was generic in the precision would make objects of its vectors. */
    @Override
    public double multiplyAndAddFloats(int count) {
        FloatVector half = FloatVector.broadcast(FLOATS, 0.5f);
        FloatVector a = half.add(1);
        FloatVector b = half.add(2);
        FloatVector c = half.add(3);
        FloatVector d = half.add(4);
        FloatVector e = half.add(5);
        FloatVector f = half.add(6);
        FloatVector g = half.add(7);
        FloatVector h = half.add(8);
        FloatVector i = half.add(9);
        FloatVector j = half.add(10);
        for (int step = count / (CHAINS * FLOATS.length()); step > 0; step--) {
            a = half.fma(half, a);
            b = half.fma(half, b);
            c = half.fma(half, c);
            d = half.fma(half, d);
            e = half.fma(half, e);
            f = half.fma(half, f);
            g = half.fma(half, g);
            h = half.fma(half, h);
            i = half.fma(half, i);
            j = half.fma(half, j);
        }
        return a.fma(b, c).fma(d, e).fma(f, g).fma(h, i).add(j).reduceLanes(ADD);
    }

    @Override
    public double sum(float[] values, int from, int length) {
        int stride = FLOATS.loopBound(length / STREAMS);
        FloatVector a = FloatVector.zero(FLOATS);
        FloatVector b = a;
        FloatVector c = a;
        FloatVector d = a;
        for (int i = from; i < from + stride; i += FLOATS.length()) {
            a = a.add(FloatVector.fromArray(FLOATS, values, i));
            b = b.add(FloatVector.fromArray(FLOATS, values, i + stride));
            c = c.add(FloatVector.fromArray(FLOATS, values, i + 2 * stride));
            d = d.add(FloatVector.fromArray(FLOATS, values, i + 3 * stride));
        }
        double sum = a.add(b).add(c.add(d)).reduceLanes(ADD);
        for (int i = STREAMS * stride; i < length; i++) {
            sum += values[from + i];
        }
        return sum;
    }
}
